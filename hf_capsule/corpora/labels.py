"""Each row's labels, however a table writes them."""

import json
import logging
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import cast

from ..codes.icd import looks_like_code
from ..errors import CapsuleError, quote
from ..tables.columns import Columns, plain
from ..tables.table import Row, Table, as_text
from .corpus import Marked

logger = logging.getLogger(__name__)

_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")
_ALWAYS = re.compile(r"[;|；、\r\n]")
_COMMA = re.compile(r"[,，]")
_BETWEEN_CODES = re.compile(r"[\s,，/]+")
_YES, _NO = {"1", "1.0", "true", "yes", "y"}, {"0", "0.0", "false", "no", "n", ""}


def read_labels(
    table: Table, rows: Sequence[Row], columns: Columns
) -> tuple[list[list[str] | None], bool]:
    """The rows' labels, None where blank, and whether the table's form allows a row several."""
    if flags := _flag_columns(table, rows, columns):
        shown = ", ".join(map(quote, flags[:30])) + ", …" * (len(flags) > 30)
        logger.info("The labels are the 0/1 columns %s.", shown)
        marks = [{name: _flag(row.get(name)) for name in flags} for row in rows]
        return [
            [name for name in flags if row[name] in _YES] if any(row.values()) else None
            for row in marks
        ], True

    column = columns.find("label", table.columns)
    if column is None:
        raise columns.missing("label", table.columns)
    cells = [_listed(row.get(column)) for row in rows]
    several = plain(column) == "labels" or any(isinstance(cell, list) for cell in cells)
    if names := class_names(table, columns):
        return [_named(cell, names) for cell in cells], several
    split = _splitter([cell for cell in cells if isinstance(cell, str)], several, columns)
    return [
        (_stripped(split(cell)) or None) if isinstance(cell, str) else _stripped(cell)
        for cell in cells
    ], several


def _named(cell: list[str] | str, names: list[str]) -> list[str] | None:
    if isinstance(cell, list):
        return [names[int(index)] for index in cell if int(index) >= 0]
    return [names[int(cell)]] if cell and int(cell) >= 0 else None


def _stripped(names: list[str]) -> list[str]:
    return [name.strip() for name in names if name.strip()]


def class_names(table: Table, columns: Columns) -> list[str]:
    """The names of a `ClassLabel` column, which `datasets` keeps in the file's schema."""
    metadata = (table.schema.metadata or {}) if table.schema is not None else {}
    features = json.loads(metadata.get(b"huggingface", "{}")).get("info", {}).get("features", {})
    if not features or "," in (columns.label or ""):
        return []
    feature = features.get(columns.find("label", table.columns), {})
    return feature.get("feature", feature).get("names", [])


def _flag(cell: object) -> str:
    return as_text(cell).strip().lower()


def _flag_columns(table: Table, rows: Sequence[Row], columns: Columns) -> list[str]:
    """The columns of 0 and 1: those that were named or, with no label column, all there are."""

    def is_flag(name: str) -> bool:
        return all(_flag(row.get(name)) in _YES | _NO for row in rows)

    if columns.label and "," in columns.label and columns.label not in table.columns:
        wanted = (Columns(label=name) for name in columns.label.split(","))
        named = [str(one.find("label", table.columns)) for one in wanted]
        if wrong := [name for name in named if not is_flag(name)]:
            raise CapsuleError(f"The column {wrong[0]!r} holds more than 0 and 1: mend or omit it.")
        return named
    if columns.find("label", table.columns):
        return []
    taken = {columns.find(role, table.columns) for role in ("text", "id", "patient")}
    filled = [name for name in table.columns if any(_flag(row.get(name)) for row in rows)]
    return [name for name in filled if name not in taken and is_flag(name)]


def _listed(cell: object) -> list[str] | str:
    """A list, whether real or printed as `['a', 'b']`; any other cell as text."""
    if isinstance(cell, str) and (printed := re.fullmatch(r"\s*\[(.*)\]\s*", cell, re.DOTALL)):
        with suppress(ValueError):  # JSON may escape its characters
            return list(map(as_text, json.loads(cell, parse_float=str)))
        return ["".join(item) for item in _LIST_ITEM.findall(printed[1])]
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    return [as_text(item) for item in cell] if isinstance(cell, list | tuple) else as_text(cell)


def _splitter(cells: list[str], several: bool, columns: Columns) -> Callable[[str], list[str]]:
    """Some marks always separate labels. A comma or a space may be part of a name."""
    if given := columns.label_separator:
        return lambda cell: [cell] if given == "none" else cell.split(given)
    names = {name for cell in set(cells) for name in _stripped(_ALWAYS.split(cell))}
    at_commas = _commas_separate(names, several and not any(map(_ALWAYS.search, cells)))

    def parts(name: str) -> list[str]:
        words = _stripped(_BETWEEN_CODES.split(name))
        if all(map(looks_like_code, words)):
            return words
        return _COMMA.split(name) if at_commas else [name]

    return lambda cell: [part for name in _ALWAYS.split(cell) for part in parts(name)]


def _commas_separate(names: set[str], plural: bool) -> bool:
    """They do if the parts also stand alone. "Pain, chronic" is a head word and its qualifier."""
    lists = {name: _stripped(_COMMA.split(name)) for name in names if _COMMA.search(name)}
    lists = {name: parts for name, parts in lists.items() if not all(map(looks_like_code, parts))}
    parts = {part for own in lists.values() for part in own}
    qualified = all(own[0][0].isupper() and own[-1][0].islower() for own in lists.values())
    mixed = {own[0] for own in lists.values()} & {p for own in lists.values() for p in own[1:]}
    alone = parts & names
    if not qualified and (plural or mixed or 2 * len(alone) >= len(parts)):
        return True
    if alone:
        raise CapsuleError(
            f"Is {quote(min(lists))} one label or several? "
            "Answer with --label-separator none, or with the mark between labels."
        )
    return False


def read_spans(cell: object, text: str, row: int) -> tuple[Marked, ...]:
    """From a list of `start`, `end` and `label` (or `code`), which may be written as JSON."""
    if isinstance(cell, str | float | None) and not as_text(cell).strip():
        return ()
    try:
        spans = tuple(
            Marked(
                int(one["start"]),
                int(one["end"]),
                str(one.get("label") or one["code"]),
                exact=one.get("exact", True),
            )
            for one in (json.loads(cell) if isinstance(cell, str) else cast(list, cell))
        )
        if all(0 <= span.start < span.end <= len(text) for span in spans):
            return spans
    except (ValueError, TypeError, KeyError):
        pass
    raise CapsuleError(
        f"Row {row:,}'s spans are not a list of `start`, `end` and `label` within its text: "
        "mend them, or rename the column."
    )


def spellings(labels: Counter[str]) -> dict[str, str]:
    """Each label's commonest spelling among those that differ only in case."""
    commonest: dict[str, str] = {}
    for label, _ in labels.most_common():
        commonest.setdefault(label.casefold(), label)
    return {label: commonest[label.casefold()] for label in labels}
