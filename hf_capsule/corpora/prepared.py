"""Prepared data sets: Parquet splits and a card, which `datasets.load_dataset` opens."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..errors import CapsuleError
from ..files import FolderKind, staged_folder
from ..tables.table import Table

ABOUT_FILE = "hf_capsule.json"
FORMAT_VERSION = 1
#: Each row of a restricted data set has this column, so that the mark survives any copy of it.
MARK_COLUMN = "restricted_by"
_FIRST_MIMIC = ["id", "text", "labels", "patient_id"]
DATA_SET = FolderKind(
    "data set", lambda folder: (folder / ABOUT_FILE).exists(), ("README.md", ABOUT_FILE, "data")
)


@dataclass(frozen=True)
class About:
    """What travels from a data set to every model trained on it."""

    name: str = "a private table"
    summary: str = ""
    credit: str = ""
    terms: str = "Not stated. Ask the data's owner before sharing anything trained on it."
    license: str = "other"
    language: str | None = None
    restricted: bool = False
    code_system: str | None = None
    titles: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION

    @property
    def public(self) -> bool:
        """Whether the texts are published, so that their words give nobody away."""
        return bool(self.credit) and not self.restricted


def find_about(files: Iterable[Path]) -> About:
    """What the data set says that these files are splits of, however they were named."""
    splits = (path for file in files for path in (file.absolute(), file.resolve()))
    folders = {path.parent.parent for path in splits if path.match("data/*.parquet")}
    found = [read_about(folder) for folder in sorted(folders) if DATA_SET.is_one(folder)]
    return max(found, key=lambda about: about.restricted, default=About())


def is_marked(table: Table) -> bool:
    """By the column or, as the first release wrote MIMIC without it, by that form's columns."""
    if table.columns == _FIRST_MIMIC and table.schema and "int" in str(table.schema.types[2]):
        return True
    return MARK_COLUMN in table.columns and any(row.get(MARK_COLUMN) for row in table)


def read_about(folder: Path) -> About:
    try:
        saved = json.loads((folder / ABOUT_FILE).read_text(encoding="utf-8"))
        newer = saved["format_version"] > FORMAT_VERSION
        about = About() if newer else About(**saved)
    except (ValueError, TypeError, KeyError):
        raise CapsuleError(f"{folder / ABOUT_FILE} is damaged: prepare the data again.") from None
    if newer:
        raise CapsuleError(f"{folder} was prepared by a newer hf-capsule: upgrade the package.")
    return about


def write_prepared(
    output: Path,
    splits: Mapping[str, Iterable[Mapping[str, Sequence[object]]]],
    labels: list[str],
    about: About,
    notes: Iterable[str] = (),
) -> dict[str, int]:
    """Write splits, given as batches of columns with labels by name; return their sizes."""
    import pyarrow as pa
    import pyarrow.parquet as pq
    from datasets import ClassLabel, Features, List, Value

    classes = ClassLabel(names=labels)
    kinds = {"label": classes, "labels": List(classes)}
    span = {"start": "int32", "end": "int32", "label": "string", "exact": "bool"}
    kinds["spans"] = List({name: Value(kind) for name, kind in span.items()})
    index: dict[object, int] = {name: number for number, name in enumerate(labels)} | {None: -1}
    sizes: dict[str, int] = {}
    with staged_folder(output) as stage:
        (stage / "data").mkdir()
        for split, batches in splits.items():
            writer = None
            for batch in map(dict, batches):
                if not batch["id"]:
                    continue
                if "label" in batch:
                    batch["label"] = [index[name] for name in batch["label"]]
                else:
                    batch["labels"] = [[index[name] for name in row] for row in batch["labels"]]  # type: ignore[attr-defined]
                if about.restricted:
                    batch[MARK_COLUMN] = [about.name] * len(batch["id"])
                schema = Features({c: kinds.get(c, Value("string")) for c in batch}).arrow_schema
                writer = writer or pq.ParquetWriter(stage / "data" / f"{split}.parquet", schema)
                writer.write_table(pa.table(batch, schema))
                sizes[split] = sizes.get(split, 0) + len(batch["id"])
            if writer:
                writer.close()
        saved = json.dumps(asdict(about), ensure_ascii=False, indent=1)
        (stage / ABOUT_FILE).write_text(saved, encoding="utf-8")
        (stage / "README.md").write_text(_card(about, sizes, labels, notes), encoding="utf-8")
    for stale in {"train", "validation", "test"} - set(sizes):  # from a data set written over
        (output / "data" / f"{stale}.parquet").unlink(missing_ok=True)
    return sizes


def _card(about: About, sizes: dict[str, int], labels: list[str], notes: Iterable[str]) -> str:
    from huggingface_hub import DatasetCardData

    files = [{"split": split, "path": f"data/{split}.parquet"} for split in sizes]
    metadata = DatasetCardData(
        pretty_name=about.name,
        language=about.language,
        license=about.license,
        task_categories=["text-classification"],
        tags=["medical", "hf-capsule", *["restricted"] * about.restricted],
        configs=[{"config_name": "default", "data_files": files}],
    )
    rows = "".join(f"| {split} | {size:,} |\n" for split, size in sizes.items())
    return (
        f"---\n{metadata.to_yaml()}\n---\n\n# {about.name}\n\n{about.summary} "
        f"It has {len(labels):,} labels, whose descriptions are in `{ABOUT_FILE}`.\n\n"
        f"| Split | Rows |\n|---|---|\n{rows}\n"
        + "".join(f"- {note}\n" for note in notes)
        + f"\n## Source and terms\n\n{about.credit}\n\n{about.terms}\n"
    )
