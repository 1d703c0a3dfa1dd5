"""Reading MIMIC's tables as PhysioNet gives them: in a stream, and every cell as text."""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..codes.icd import code_system
from ..errors import CapsuleError


@dataclass(frozen=True)
class Release:
    """Where MIMIC-III and MIMIC-IV differ."""

    name: str
    credit: str
    notes: str  # the table
    note_order: tuple[str, ...]  # the columns that `_rank` sorts an admission's notes by
    code: str  # the column


MIMIC3 = Release(
    "MIMIC-III",
    "Johnson et al., MIMIC-III Clinical Database, PhysioNet.",
    "noteevents",
    ("description", "chartdate", "row_id"),
    "icd9_code",
)
MIMIC4 = Release(
    "MIMIC-IV",
    "Johnson et al., MIMIC-IV and MIMIC-IV-Note, PhysioNet.",
    "discharge",
    ("note_type", "charttime", "note_seq"),
    "icd_code",
)


def find_table(sources: Sequence[Path], name: str) -> Path:
    """A table under any of the folders, in either letter case, packed or not."""
    for ending in (".csv", ".csv.gz"):
        for source in sources:
            for path in sorted(source.rglob("*")):
                if path.name.lower() == name + ending and path.is_file():
                    return path
    places = " or ".join(map(str, sources))
    raise CapsuleError(f"There is no {name}.csv or {name}.csv.gz under {places}: check the folder.")


def read_batches(path: Path, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
    """The named columns, whichever case the header has."""
    try:
        with pa.input_stream(path) as stream:
            first_line = stream.read(4096).decode("utf-8-sig", "replace").splitlines()[:1]
        header = [name.lower() for name in next(csv.reader(first_line), [])]
        if missing := [name for name in columns if name not in header]:
            raise CapsuleError(
                f"{path} has no column {missing[0]}: use PhysioNet's file as downloaded."
            )
        yield from pyarrow.csv.open_csv(
            path,
            pyarrow.csv.ReadOptions(column_names=header, skip_rows_after_names=1, block_size=2**22),
            pyarrow.csv.ParseOptions(newlines_in_values=True),
            pyarrow.csv.ConvertOptions(
                include_columns=columns, column_types=dict.fromkeys(columns, pa.string())
            ),
        )
    except (pa.ArrowException, OSError):  # Arrow's message would quote the note
        raise CapsuleError(f"{path} is damaged or cut short: download it again.") from None


def _rows(batch: pa.RecordBatch) -> Iterator[tuple[str, ...]]:
    return zip(*(column.to_pylist() for column in batch.columns), strict=True)


class Notes:
    """Discharge summaries by admission. The texts wait in a nameless file, not in memory."""

    def __init__(
        self, release: Release, path: Path, spool: IO[bytes], dropped: Counter[str]
    ) -> None:
        self._spool = spool
        self._parts: dict[str, list[tuple]] = defaultdict(list)
        self.patients: dict[str, str] = {}  # by admission
        columns = ["subject_id", "hadm_id", "text", *release.note_order]
        for batch in read_batches(path, columns + ["category", "iserror"] * (release is MIMIC3)):
            if release is MIMIC3:
                category = pc.utf8_lower(pc.utf8_trim_whitespace(batch["category"]))
                summaries = batch.filter(pc.equal(category, "discharge summary"))
                dropped["notes that are not discharge summaries"] += len(batch) - len(summaries)
                batch = summaries.filter(pc.invert(pc.starts_with(summaries["iserror"], "1")))
                dropped["summaries marked as errors"] += len(summaries) - len(batch)
            for patient, admission, text, *order in _rows(batch.select(columns)):
                if not admission or not text.strip():
                    dropped["summaries with no admission or no text"] += 1
                    continue
                self.patients[admission] = patient
                self._parts[admission].append(
                    (_rank(*order), spool.tell(), spool.write(text.encode()))
                )

    def text(self, admission: str) -> str:
        """The report, then its addenda."""
        parts = []
        for _, start, size in sorted(self._parts[admission]):
            self._spool.seek(start)
            parts.append(self._spool.read(size).decode())
        return "\n\n".join(parts)


def _rank(kind: str, time: str, number: str) -> tuple[bool, str, str]:
    return kind.strip().lower() in ("addendum", "ad"), time, number.zfill(12)


def read_codes(
    release: Release, path: Path, kind: str, version: int, value: str
) -> Iterator[tuple[str | None, str]]:
    """Each row's spelled code ('' if it has none, None if of the other ICD), and its `value`."""
    versioned = ["icd_version"] * (release is MIMIC4)
    spelled: dict[str, str] = {}
    for batch in read_batches(path, [release.code, value, *versioned]):
        for raw, cell, *edition in _rows(batch):
            if raw not in spelled:
                spelled[raw] = _spell(raw.strip().upper(), kind, version)
            yield spelled[raw] if edition in ([], [str(version)]) else None, sys.intern(cell)


def _spell(code: str, kind: str, version: int) -> str:
    if kind == "diagnoses":
        return code_system(f"icd{version}").spell(code)
    return f"{code[:2]}.{code[2:]}".removesuffix(".") if version == 9 else code
