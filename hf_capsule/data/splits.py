"""Finding the tables of a data set's splits."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import CapsuleError
from .columns import Columns
from .sources import format_of
from .tables import TABLE_FORMATS, Row, Table, as_text, read_table

_SPLITS = {"train": "train", "test": "test"} | dict.fromkeys(
    ("validation", "valid", "val", "dev"), "validation"
)
_SPLIT_WORD = re.compile(rf"(?<![a-z])({'|'.join(_SPLITS)})(?![a-z])")


def open_splits(
    data: Any, columns: Columns, wanted: tuple[str, ...], labelled: bool = True
) -> tuple[dict[str, list[Table]], Path | None]:
    """The tables of those `wanted` splits that exist, and their folder, if they have one.

    Data with no splits is given the first wanted name. Unless `labelled`, notes need no labels,
    and a folder of them is read whole.
    """
    wanted = tuple(_SPLITS.get(name, name) for name in wanted)
    folder, parts = _locate(data), {}
    if folder:
        parts = _split_files(folder) or (_split_folders(folder) if labelled else {})
    elif isinstance(data, Mapping) and set(data) <= set(_SPLITS):  # such as a `DatasetDict`
        parts = {_SPLITS[name]: [rows] for name, rows in data.items()}
    parts = parts or {wanted[0]: [folder or data]}
    if wanted[0] not in parts:
        found = " and ".join(parts)
        raise CapsuleError(
            f"There is no {wanted[0]} split, only {found}: use --split, or name a file."
        )

    def read(part: Any) -> Table:
        table = read_table(part, columns)
        of_notes = isinstance(part, Path) and part.is_dir()
        return _with_labels(table, part, columns) if labelled and of_notes else table

    return {name: list(map(read, parts[name])) for name in wanted if name in parts}, folder


def _locate(data: Any) -> Path | None:
    """The folder that `data` names, here or on the hub."""
    if not isinstance(data, str | Path):
        return None
    if Path(data).exists():
        return Path(data) if Path(data).is_dir() else None
    if not is_hub_id(str(data)) or format_of(Path(data).name) in (*TABLE_FORMATS, "txt"):
        return None
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(str(data), repo_type="dataset"))
    except Exception as error:
        message = f"{data} is neither a folder nor a hub data set within reach: check the name."
        raise CapsuleError(message) from error


def is_hub_id(name: str) -> bool:
    """Whether a name that is no path here may be sent to the hub: not if it is a mistyped path."""
    return bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", name)) and not Path(name).parent.exists()


def _split_files(folder: Path) -> dict[str, list[Any]]:
    files = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder).as_posix().lower()
        word = _SPLIT_WORD.search(relative)
        is_table = format_of(path.name) in TABLE_FORMATS and path.stem not in (
            "state",
            "dataset_info",
        )
        if word and is_table and not re.search(r"(^|/)(\.|~\$)", relative):
            files[_SPLITS[word[1]]].append(path)
    for name, paths in files.items():
        if len({re.sub(r"\d+", "", str(path.relative_to(folder))) for path in paths}) > 1:
            raise CapsuleError(f"{paths[0]} and {paths[-1]} could both be {name}: name one file.")
    return dict(files)


def _split_folders(folder: Path) -> dict[str, list[Any]]:
    inside = [path for path in folder.iterdir() if path.is_dir() and not path.name.startswith(".")]
    named = {_SPLITS[path.name.lower()]: [path] for path in inside if path.name.lower() in _SPLITS}
    return named if len(named) == len(inside) else {}


def _with_labels(notes: Table, folder: Path, columns: Columns) -> Table:
    """A folder of notes is labelled by its `labels` table, or else by its subfolders' names."""
    path = next((p for p in folder.glob("labels.*") if format_of(p.name) in TABLE_FORMATS), None)
    if path is None:
        if "/" not in next(iter(notes))["id"]:
            return notes
        by_folder = lambda: (row | {"label": row["id"].rpartition("/")[0]} for row in notes)  # noqa: E731
        return Table(notes.name, [*notes.columns, "label"], by_folder)

    keyed = Columns(text=columns.id or "id", encoding=columns.encoding)
    table = read_table(path, keyed)
    key = str(keyed.find("text", table.columns))

    def rows() -> Iterator[Row]:
        texts = {name: row["text"] for row in notes for name in (row["id"], Path(row["id"]).stem)}
        for row in table:
            if (name := as_text(row[key]).strip()) not in texts:
                raise CapsuleError(f"{path} names {name!r}, which is no note there: mend the id.")
            yield row | {"text": texts[name]}

    return Table(notes.name, [*table.columns, "text"], rows)
