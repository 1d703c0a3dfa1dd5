"""CHIP-CDN: diagnoses as Chinese doctors wrote them, with their standard names."""

from pathlib import Path

from ..errors import CapsuleError
from ..tables.columns import Columns
from ..tables.reading import read_table
from ..tables.table import as_text
from .corpus import Example
from .holdout import hold_out
from .prepared import About, write_prepared

_FILES = {"train": "*train*.json*", "validation": "*dev*.json*", "test": "*test*.json*"}
_ABOUT = About(
    name="CHIP-CDN",
    summary="Diagnoses as Chinese doctors wrote them, with their standard names in the Beijing "
    "clinical edition of ICD-10.",
    credit="CBLUE (Zhang et al., ACL 2022).",
    terms="For research. Do not distribute a model that was trained on it.",
    language="zh",
)


def prepare(source: Path, output: Path) -> dict[str, int]:
    """From CBLUE's files, or lines of `text` and `labels`. With no dev file, a tenth is held."""
    paths = {split: next(iter(sorted(source.rglob(name))), None) for split, name in _FILES.items()}
    if paths["train"] is None:
        raise CapsuleError(f"{source} holds no train file: point --source at CHIP-CDN's folder.")
    splits = {split: rows for split, path in paths.items() if path and (rows := _read(path))}
    if "train" not in splits:
        raise CapsuleError(f"{paths['train']} has no `normalized_result` or `labels`: check it.")
    if "validation" not in splits:
        splits["train"], splits["validation"] = _tenth_apart(splits["train"])
    labels = sorted({label for rows in splits.values() for row in rows for label in row.labels})
    columns = {
        split: [{name: [getattr(row, name) for row in rows] for name in ("id", "text", "labels")}]
        for split, rows in splits.items()
    }
    return write_prepared(output, columns, labels, _ABOUT)


def _read(path: Path) -> list[Example]:
    """Its labelled rows. CBLUE's test file has none."""
    rows = []
    for number, row in enumerate(read_table(path, Columns()), 1):
        names = row.get("labels") or as_text(row.get("normalized_result")).split("##")
        if labels := list(dict.fromkeys(filter(None, map(as_text, names)))):  # type: ignore[call-overload]
            rows.append(Example(f"{path.stem}-{number}", as_text(row.get("text")), labels))
    return rows


def _tenth_apart(rows: list[Example]) -> tuple[list[Example], list[Example]]:
    """Drawn without regard to the labels, so that it has names that no train row has."""
    held = {row.id for row in hold_out([row._replace(labels=[]) for row in rows], seed=0)[1]}
    return [row for row in rows if row.id not in held], [row for row in rows if row.id in held]
