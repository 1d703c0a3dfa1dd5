"""Labelled texts in one form, from a prepared data set, a hub data set or a user's own files."""

import hashlib
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CapsuleError, suggest
from . import icd
from .columns import Columns
from .labels import class_names, read_labels, spellings
from .prepared import About, read_about
from .splits import open_splits
from .tables import Table, as_text, read_table

MAX_LABELS = 100_000
_VALIDATION_SHARE = 0.1


class Example(NamedTuple):
    id: str
    text: str
    labels: list[str]
    patient: str = ""


@dataclass
class Corpus:
    splits: dict[str, list[Example]]
    labels: list[str]
    multi_label: bool
    about: About
    notes: list[str]  # what was left out or decided on the way, in words for the user

    def digest(self) -> str:
        digest = hashlib.sha256(json.dumps([self.labels, asdict(self.about)]).encode())
        for example in chain(*self.splits.values()):
            digest.update(json.dumps(example).encode())
        return digest.hexdigest()


def load_corpus(
    data: Any,
    columns: Columns | None = None,
    wanted: tuple[str, ...] = ("train", "validation"),
    descriptions: Path | str | None = None,
) -> Corpus:
    """Read the `wanted` splits that `data` has. A single table is the first of them."""
    if isinstance(data, Corpus):
        return deepcopy(data)
    columns = columns or Columns()
    tables, folder = open_splits(data, columns, wanted)
    about = read_about(folder)
    splits: dict[str, list[Example]] = {}
    declared: list[str] = []
    several = False
    for name, parts in tables.items():
        splits[name] = []
        for table in parts:
            examples, listed = _examples(table, columns)
            splits[name] += examples
            several |= listed
            declared = declared or class_names(table, columns)

    if not declared:  # a user's own table, which may give a text one row per label
        merged = {name: _merge_rows(examples) for name, examples in splits.items()}
        if several or any(_is_one_row_per_label(splits[name], merged[name]) for name in splits):
            splits = merged
    everything = [example for examples in splits.values() for example in examples]
    counts = Counter(label for example in everything for label in example.labels)
    system = columns.code_system or about.code_system
    if not system and about == About():  # a prepared data set says what its labels are
        system = icd.detect_system(counts)
    system = None if system == "none" else system
    spelled = spellings(counts + Counter(declared))
    if system and not about.code_system:
        spelled = {label: icd.spell(spelled[label], system) for label in spelled}
    for example in everything:
        example.labels[:] = dict.fromkeys(spelled[label] for label in example.labels)
    labels = list(dict.fromkeys([spelled[name] for name in declared] or sorted(spelled.values())))
    if len(labels) > MAX_LABELS:
        raise CapsuleError(
            f"{len(labels):,} labels is over the limit of {MAX_LABELS:,}: group them."
        )

    # A `labels` column of plain cells, with one name in each, is single-label after all.
    sizes = {len(example.labels) for example in everything}
    multi_label = max(sizes, default=0) > 1 or (several and (bool(declared) or 0 in sizes))
    notes = []
    for name, examples in splits.items():
        splits[name] = [e for e in examples if e.text.strip() and (e.labels or multi_label)]
        if dropped := len(examples) - len(splits[name]):
            notes.append(f"Left out {dropped:,} {name} rows with no text or no label.")
        if not splits[name]:
            raise CapsuleError(f"No {name} row has both a text and a label: check the columns.")

    beside = sorted(folder.glob("label_descriptions.*")) if folder else []
    titles = {label: icd.title(label, system) for label in labels if system and not about.titles}
    titles |= about.titles
    if path := descriptions or next(iter(beside), None):
        titles |= _read_descriptions(path, labels, system)
    described = {label: text for label, text in titles.items() if text}
    return Corpus(
        splits, labels, multi_label, replace(about, code_system=system, titles=described), notes
    )


def _examples(table: Table, columns: Columns) -> tuple[list[Example], bool]:
    rows = list(table)
    if not rows:
        raise CapsuleError(f"{table.name} has no rows: check the file.")
    text = columns.find("text", table.columns, required=True)
    id_, patient = columns.find("id", table.columns), columns.find("patient", table.columns)
    labels, several = read_labels(table, rows, columns)

    def cell(row: Mapping[Any, Any], name: str | None) -> str:
        return as_text(row.get(name))

    examples = [
        Example(cell(row, id_), cell(row, text), names, cell(row, patient).strip())
        for row, names in zip(rows, labels, strict=True)
    ]
    return examples, several


def _merge_rows(examples: list[Example]) -> list[Example]:
    """One example for the rows that share an id and a text. Later rows may omit the text."""
    merged: dict[tuple[str, str, str], Example] = {}
    texts: dict[str, str] = {}
    for example in examples:
        if example.id and example.text.strip():
            texts[example.id] = example.text
        text = texts.get(example.id, example.text)
        key = example.id, example.patient, text
        merged.setdefault(key, example._replace(text=text, labels=[])).labels.extend(example.labels)
    return list(merged.values())


def _is_one_row_per_label(rows: list[Example], merged: list[Example]) -> bool:
    """Without ids, a few repeated texts with different labels are disagreements, not lists."""
    lists = [example for example in merged if len({name.casefold() for name in example.labels}) > 1]
    return len(lists) > (0 if all(example.id for example in rows) else 0.05 * len(merged))


def _read_descriptions(path: Path | str, labels: list[str], system: str | None) -> dict[str, str]:
    columns = Columns(text="description")
    table = read_table(path, columns)
    if "description" not in map(str.lower, table.columns) or len(table.columns) < 2:
        raise CapsuleError(f"{path} needs the columns `label` and `description`.")
    text = str(columns.find("text", table.columns))
    label = columns.find("label", table.columns) or next(c for c in table.columns if c != text)
    given = {}
    for row in table:
        name = as_text(row.get(label)).strip()
        given[(icd.spell(name, system) if system else name).casefold()] = as_text(row.get(text))
    found = {name: given[name.casefold()].strip() for name in labels if name.casefold() in given}
    if not found:
        raise CapsuleError(f"{path} describes none of the labels: {suggest('', labels, 5)}")
    return found


def hold_out(examples: list[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """Set a tenth aside. A patient's rows stay together, as do copies of one text."""
    groups = defaultdict(list)
    for example in examples:
        groups[example.patient or re.sub(r"\s+", " ", example.text)].append(example)
    if len(groups) < 2:
        raise CapsuleError("Training needs at least two different texts or patients: add rows.")
    shuffled = list(groups.values())
    random.Random(seed).shuffle(shuffled)
    remaining = Counter(label for example in examples for label in example.labels)
    kept: list[Example] = []
    held: list[Example] = []
    for group in shuffled:
        taken = Counter(label for example in group for label in example.labels)
        spared = all(remaining[label] > count for label, count in taken.items())
        if spared and len(held) < _VALIDATION_SHARE * len(examples):  # a label keeps its last row
            held += group
            remaining.subtract(taken)
        else:
            kept += group
    if not held or not kept:
        raise CapsuleError("No label has a row to spare for validation: check the label column.")
    return kept, held
