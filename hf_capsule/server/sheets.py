"""A user's table on its way into the store, and on its way out again with the decisions."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import CapsuleError
from ..model.criteria import MIXED, split_criteria
from ..model.predictor import Predictor
from ..tables.columns import Columns, plain
from ..tables.table import Table, as_text, whole_characters
from ..tables.writers import Layout, check_writable, write_rows
from .store import NewNote, Note, Store

_SECTION = "section"
_OURS = ("text", "label", "labels", "spans", "reviewed", "suggested", "rejected")


class UnclearColumns(CapsuleError):
    def __init__(self, columns: list[str]) -> None:
        super().__init__("Choose the column that holds the texts.")
        self.columns = columns


def reads_criteria(predictor: Predictor) -> bool:
    return MIXED in predictor.config.label2id and not predictor.config.multi_label


def add_sheet(
    store: Store,
    predictor: Predictor,
    name: str,
    table: Table,
    columns: Columns,
    pasted: bool = False,
) -> int:
    """Under a model of criteria, a row that holds several becomes a row for each."""
    if next(iter(table), None) is None:
        raise CapsuleError("The file has no rows: check it.")
    try:
        text_column = columns.find_text(table)
    except CapsuleError:
        raise UnclearColumns(table.columns) from None
    id_column, by_criterion = columns.find("id", table.columns) or "", reads_criteria(predictor)
    adds_section = by_criterion and _SECTION not in table.columns

    def notes() -> Iterator[NewNote]:
        for number, row in enumerate(table, 1):
            text = whole_characters(as_text(row.pop(text_column, None)))
            predictor.reader.check_length(text, number)
            key = whole_characters(as_text(row.get(id_column))) or str(number)
            items = list(split_criteria(text, at_sentences=pasted)) if by_criterion else []
            if len(items) < 2 and not any(section for _, section in items):
                items = [((0, len(text)), None)]
            for span, section in items:
                yield NewNote(
                    key, text[slice(*span)], row | ({_SECTION: section} if adds_section else {})
                )

    names = table.columns + ([_SECTION] if adds_section else [])
    return store.add_sheet(name, names, text_column, predictor.config.multi_label, notes())


def write_sheet(store: Store, sheet: dict[str, Any], path: Path) -> None:
    """Every row, in a form that `train` takes. A row that is not reviewed has no labels."""
    text_column, several = sheet["text_column"], sheet["several"]
    names = {
        name: f"original_{name}" if plain(name) in _OURS else name for name in sheet["columns"]
    }
    names[text_column] = "text"
    added: dict[str, object] = {"labels" if several else "label": str, "reviewed": str}
    added |= {"suggested": str, "rejected": str} | ({"spans": str} if several else {})
    layout = Layout(Table(sheet["name"], list(names.values()), lambda: iter(())), added)
    check_writable(path, layout, sheet["total"])
    with write_rows(path, layout) as write:
        for note in store.notes(sheet["id"]):
            cells = note.cells | {text_column: note.text}
            write([*map(cells.get, names), *_decided(note)[: len(added)]])


def _decided(note: Note) -> list[object]:
    entries, reviewed = note.review["entries"], note.review["reviewed"]
    accepted = [entry for entry in entries if entry["state"] == "accepted"]
    spans = [
        {"start": start, "end": end, "label": entry["label"]}
        for entry in accepted
        if not entry["rule"]  # whose words mean other codes
        for start, end in entry["spans"]
    ]
    touched = any(entry["state"] != "suggested" for entry in entries)
    return [
        (_listed([entry["label"] for entry in accepted]) or "[]") if reviewed else "",
        "yes" if reviewed else "partly" if touched else "no",
        _listed([entry["label"] for entry in entries if entry["score"] is not None]),
        _listed([entry["label"] for entry in entries if entry["state"] == "rejected"]),
        json.dumps(spans, ensure_ascii=False) if spans else "",
    ]


def _listed(labels: list[str]) -> str:
    """As JSON only where a name holds a mark that would part it."""
    is_plain = not any(re.search(r"[;|,；，、\n\[]", label) for label in labels)
    return "; ".join(labels) if is_plain else json.dumps(labels, ensure_ascii=False)
