"""A corpus from a prepared data set, a hub data set or a user's own files."""

import logging
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..codes import icd
from ..errors import CapsuleError, quote, suggest
from ..model.segmentation import MAX_CHARACTERS
from ..tables.columns import Columns, plain
from ..tables.reading import Data, read_table, some_names
from ..tables.table import Table, as_text
from .corpus import Corpus, Example
from .labels import class_names, read_labels, read_spans, spellings
from .prepared import About, find_about, is_marked
from .splits import open_splits

logger = logging.getLogger(__name__)

MAX_LABELS = 100_000
_BLANK = ""  # stands for an empty label cell, until the row is kept or left out


def load_corpus(
    data: Data | Corpus,
    columns: Columns | None = None,
    wanted: tuple[str, ...] = ("train", "validation"),
    descriptions: Path | str | None = None,
) -> Corpus:
    """Read the `wanted` splits that `data` has. A single table is the first of them."""
    if isinstance(data, Corpus):
        return deepcopy(data)
    columns = columns or Columns()
    tables, folder = open_splits(data, columns, wanted)
    files = [file for table in tables.values() for file in table.files]
    about = find_about(files)
    read = {name: _examples(table, columns) for name, table in tables.items()}
    splits = {name: examples for name, (examples, _) in read.items()}
    several = any(listed for _, listed in read.values())
    declared = class_names(next(iter(tables.values())), columns)

    if not declared:  # a user's own table, which may give a text one row per label
        merged = {name: _merge_rows(examples) for name, examples in splits.items()}
        if several or any(_is_one_row_per_label(splits[name], merged[name]) for name in splits):
            splits = merged
    splits = {name: _usable(examples, name, columns) for name, examples in splits.items()}
    everything = list(chain(*splits.values()))
    uses = Counter(label for example in everything for label in example.labels)
    system = columns.code_system or about.code_system
    if not system and about == About():  # a prepared data set says what its labels are
        system = icd.detect_system(uses)
    system = None if system == "none" else system
    spelled = spellings(uses + Counter(declared))
    if system and not about.code_system:
        _check_codes(uses, system)
        spelled = {label: icd.code_system(system).spell(spelled[label]) for label in spelled}
    for example in everything:
        example.labels[:] = dict.fromkeys(spelled[label] for label in example.labels)
    labels = list(dict.fromkeys([spelled[name] for name in declared] or sorted(spelled.values())))
    if len(labels) > MAX_LABELS:
        raise CapsuleError(
            f"{len(labels):,} labels is over the limit of {MAX_LABELS:,}: group them."
        )

    # A `labels` column of plain cells, with one name in each, is single-label after all.
    multi_label = (several and bool(declared)) or any(len(e.labels) != 1 for e in everything)
    titles = about.titles or {
        label: icd.code_system(system).title(label) or "" for label in labels if system
    }
    beside = sorted(folder.glob("label_descriptions.*")) if folder else []
    if path := descriptions or next(iter(beside), None):
        titles = titles | _read_descriptions(path, labels, system)
    about = replace(
        about,
        code_system=system,
        titles={label: title for label, title in titles.items() if title},
        restricted=about.restricted or any(map(is_marked, tables.values())),
    )
    return Corpus(splits, labels, multi_label, about, files)


def _examples(table: Table, columns: Columns) -> tuple[list[Example], bool]:
    rows = list(table)
    if not rows:
        raise CapsuleError(f"{table.name} has no rows: check the file.")
    text = columns.find_text(table)
    id_, patient = (columns.find(role, table.columns) or "" for role in ("id", "patient"))
    spans = next((name for name in table.columns if plain(name) == "spans"), "")
    labels, several = read_labels(table, rows, columns)
    examples = [
        Example(
            as_text(row.get(id_)),
            as_text(row.get(text)),
            [_BLANK] if names is None else names,
            as_text(row.get(patient)).strip(),
            read_spans(row.get(spans), as_text(row.get(text)), number),
        )
        for number, (row, names) in enumerate(zip(rows, labels, strict=True), 1)
    ]
    for number, example in enumerate(examples, 1):
        if len(example.text) > MAX_CHARACTERS:
            raise CapsuleError(
                f"{table.name}, row {number:,}: over the limit of {MAX_CHARACTERS:,} characters."
            )
    return examples, several


def _usable(examples: list[Example], split: str, columns: Columns) -> list[Example]:
    """Those with a text, and with labels or the user's word that none applies."""
    written = [example for example in examples if example.text.strip()]
    kept = [e for e in written if columns.blank_is_none or set(e.labels) != {_BLANK}]
    if not kept:
        raise CapsuleError(f"No {split} row has both a text and a label: check the columns.")
    if empty := len(examples) - len(written):
        logger.warning("Left out %s %s rows with no text.", f"{empty:,}", split)
    if blank := len(written) - len(kept):
        logger.warning(
            "Left out %s %s rows with no label. If a blank means that none applies, "
            "add --blank-is-none.",
            f"{blank:,}",
            split,
        )
    return [e._replace(labels=[name for name in e.labels if name != _BLANK]) for e in kept]


def _check_codes(uses: Counter[str], system: str) -> None:
    name, strays = icd.SYSTEMS[system].name, icd.strays(uses, system)
    shown = some_names(map(quote, strays))
    if 2 * sum(uses[label] for label in strays) >= uses.total() > 0:
        others = [key for key in icd.SYSTEMS if not icd.strays(strays[:1], key)]
        kind = f" but {icd.SYSTEMS[others[0]].name}" if others else ""
        raise CapsuleError(f"The labels are not {name} codes{kind} ({shown}): check the column.")
    if strays:
        logger.warning("These labels are not %s codes: %s.", name, shown)


def _merge_rows(examples: list[Example]) -> list[Example]:
    """One example for the rows that share an id and a text. Later rows may omit the text."""
    merged: dict[tuple[str, str, str], Example] = {}
    texts: dict[str, str] = {}
    for example in examples:
        if example.id and example.text.strip():
            texts[example.id] = example.text
        text = texts.get(example.id, example.text)
        key = example.id, example.patient, text
        earlier = merged.get(key, example._replace(text=text, labels=[], spans=()))
        merged[key] = earlier._replace(
            labels=earlier.labels + example.labels, spans=earlier.spans + example.spans
        )
    return list(merged.values())


def _is_one_row_per_label(rows: list[Example], merged: list[Example]) -> bool:
    """Without ids, a few repeated texts with different labels are disagreements, not lists."""
    lists = [e for e in merged if len({name.casefold() for name in e.labels} - {_BLANK}) > 1]
    return len(lists) > (0 if all(example.id for example in rows) else 0.05 * len(merged))


def _read_descriptions(path: Path | str, labels: list[str], system: str | None) -> dict[str, str]:
    columns = Columns(text="description")
    table = read_table(path, columns)
    if "description" not in map(str.lower, table.columns) or len(table.columns) < 2:
        raise CapsuleError(f"{path} needs the columns `label` and `description`.")
    text = columns.find_text(table)
    label = columns.find("label", table.columns) or next(c for c in table.columns if c != text)
    given = {}
    for row in table:
        name = as_text(row.get(label)).strip()
        given[(icd.code_system(system).spell(name) if system else name).casefold()] = as_text(
            row.get(text)
        )
    found = {name: given[name.casefold()].strip() for name in labels if name.casefold() in given}
    if not found:
        raise CapsuleError(f"{path} describes none of the labels: {suggest('', labels, 5)}")
    return found
