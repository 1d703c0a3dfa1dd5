"""Finding the tables of a data set's splits."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePath

from ..errors import CapsuleError
from ..remote import download, is_hub_id
from ..tables.columns import Columns
from ..tables.reading import TABLE_FORMATS, Data, describes_data, files_in, read_table, some_names
from ..tables.sources import format_of
from ..tables.table import Row, Table, as_text, joined
from .prepared import ABOUT_FILE

logger = logging.getLogger(__name__)

_SPLITS = {"train": "train", "test": "test"} | dict.fromkeys(
    ("validation", "valid", "val", "dev"), "validation"
)
_SPLIT_WORD = re.compile(rf"(?<![a-z])({'|'.join(_SPLITS)})(?![a-z]| [a-z])")
Parts = Mapping[str, list[Data]]


def open_splits(
    data: Data, columns: Columns, wanted: tuple[str, ...], labelled: bool = True
) -> tuple[dict[str, Table], Path | None]:
    """The table of each `wanted` split that exists, and their folder, if they have one.

    Data with no splits is given the first wanted name. Unless `labelled`, notes need no labels,
    and a folder of them is read whole.
    """
    wanted = tuple(_SPLITS.get(name, name) for name in wanted)
    folder = _locate(data)
    parts: Parts = {}
    if folder:
        parts = _declared(folder, columns.config) or _split_files(folder)
        parts = parts or (_split_folders(folder) if labelled else {})
    elif isinstance(data, Mapping) and set(data) <= set(_SPLITS):  # such as a `DatasetDict`
        parts = {_SPLITS[name]: [rows] for name, rows in data.items()}
    parts = parts or {wanted[0]: [folder or data]}
    if wanted[0] not in parts:
        found = " and ".join(parts)
        raise CapsuleError(
            f"There is no {wanted[0]} split, only {found}: use --split, or name a file."
        )

    def read(part: Data) -> Table:
        table = read_table(part, columns)
        if labelled and isinstance(part, Path) and part.is_dir():
            return _with_labels(table, part, columns) if table.columns == ["id", "text"] else table
        return table

    found_parts = {name: list(map(read, parts[name])) for name in wanted if name in parts}
    return {name: joined(f"the {name} split", own) for name, own in found_parts.items()}, folder


def _locate(data: Data) -> Path | None:
    """The folder that `data` names, here or on the hub."""
    if not isinstance(data, str | Path):
        return None
    if Path(data).exists():
        return Path(data) if Path(data).is_dir() else None
    if not is_hub_id(str(data)) or format_of(Path(data).name) in (*TABLE_FORMATS, "txt"):
        return None
    return download(str(data), "dataset")


def _declared(folder: Path, config: str | None) -> Parts:
    """The files that the `configs` of a data set's card name, as `datasets` resolves them."""
    card = folder / "README.md"
    has_configs = card.is_file() and re.search(rb"(?m)^configs:", card.read_bytes())
    if not has_configs or ((folder / ABOUT_FILE).exists() and not config):
        if config:
            raise CapsuleError(f"The data set declares no configs: leave out --config {config}.")
        return {}
    from datasets.load import dataset_module_factory

    declared = dataset_module_factory(str(folder)).builder_configs_parameters
    configs = {one.name: one for one in declared.builder_configs}
    name = config or declared.default_config_name or (len(configs) == 1 and min(configs))
    if name not in configs:
        raise CapsuleError(
            f"Name one of the data set's configs with --config: {', '.join(configs)}."
        )
    base = folder.resolve() / (configs[name].data_dir or "")
    files = configs[name].data_files.resolve(str(base))
    return {_SPLITS.get(split, split): list(map(Path, paths)) for split, paths in files.items()}


def _split_files(folder: Path) -> Parts:
    files: dict[str, list[PurePath]] = defaultdict(list)
    others: list[PurePath] = []
    for name in files_in(folder):
        word = _SPLIT_WORD.search(name.as_posix().lower())
        if describes_data(name):
            continue
        is_split = word and format_of(name.name) in TABLE_FORMATS
        (files[_SPLITS[word[1]]] if word and is_split else others).append(name)
    for split, names in files.items():
        if len({re.sub(r"\d+", "", str(name)) for name in names}) > 1:
            raise CapsuleError(f"{names[0]} and {names[-1]} could both be {split}: name one file.")
    if files and others:
        logger.warning("Left out the files that belong to no split: %s.", some_names(others))
    return {split: [folder / name for name in names] for split, names in files.items()}


def _split_folders(folder: Path) -> Parts:
    tops = {name.parts[0] for name in files_in(folder) if not describes_data(name)}
    if not all(top.lower() in _SPLITS for top in tops):
        return {}
    return {_SPLITS[top.lower()]: [folder / top] for top in tops}


def _with_labels(notes: Table, folder: Path, columns: Columns) -> Table:
    """A folder of notes is labelled by its `labels` table, or else by its subfolders' names."""
    path = next((p for p in folder.glob("labels.*") if format_of(p.name) in TABLE_FORMATS), None)
    if path is None:

        def by_folder() -> Iterator[Row]:
            return (row | {"label": str(row["id"]).rpartition("/")[0]} for row in notes)

        nested = any(file.parent != folder for file in notes.files)
        return (
            replace(notes, columns=[*notes.columns, "label"], rows=by_folder) if nested else notes
        )

    keyed = Columns(text=columns.id or "id", encoding=columns.encoding)
    table = read_table(path, keyed)
    key = keyed.find_text(table)

    def rows() -> Iterator[Row]:
        by_id = {str(row["id"]): row for row in notes}
        named = {Path(id_).stem: row for id_, row in by_id.items()} | by_id
        unlisted = dict(by_id)
        for row in table:
            if (name := as_text(row[key]).strip()) not in named:
                raise CapsuleError(f"{path} names {name!r}, which is no note there: mend the id.")
            unlisted.pop(str(named[name]["id"]), None)
            yield row | {"text": named[name]["text"]}
        yield from unlisted.values()

    return replace(notes, columns=[*table.columns, "text"], rows=rows)
