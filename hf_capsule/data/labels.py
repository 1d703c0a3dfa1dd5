"""Each row's labels, however a table writes them."""

import json
import logging
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..errors import CapsuleError, quote
from .columns import Columns, plain
from .icd import looks_like_code
from .tables import Row, Table, as_text

logger = logging.getLogger(__name__)

_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")
_YES, _NO = {"1", "1.0", "true", "yes", "y"}, {"0", "0.0", "false", "no", "n", ""}


def read_labels(
    table: Table, rows: Sequence[Row], columns: Columns
) -> tuple[list[list[str]], bool]:
    """The rows' labels, and whether the table's form allows a row several."""
    flags = _flag_columns(table, rows, columns)
    if flags:
        shown = ", ".join(map(quote, flags[:30])) + ", …" * (len(flags) > 30)
        logger.info("The labels are the 0/1 columns %s.", shown)
        return [[name for name in flags if _flag(row.get(name)) in _YES] for row in rows], True

    column = columns.find("label", table.columns, required=True)
    cells = [_listed(row.get(column)) for row in rows]  # type: ignore[arg-type]
    several = plain(column) == "labels" or any(isinstance(cell, list) for cell in cells)
    if names := class_names(table, columns):
        indices = (cell if isinstance(cell, list) else [cell or -1] for cell in cells)
        return [[names[int(i)] for i in row if int(i) >= 0] for row in indices], several

    separator = _separator([cell for cell in cells if isinstance(cell, str)], several, columns)
    parts = (separator.split(cell) if isinstance(cell, str) else cell for cell in cells)
    return [[name.strip() for name in row if name.strip()] for row in parts], several


def class_names(table: Table, columns: Columns) -> list[str]:
    """The names of a `ClassLabel` column, which `datasets` keeps in the file's schema."""
    metadata = (table.schema.metadata or {}) if table.schema is not None else {}
    features = json.loads(metadata.get(b"huggingface", "{}")).get("info", {}).get("features", {})
    if not features or "," in (columns.label or ""):
        return []
    feature = features.get(columns.find("label", table.columns), {})
    return feature.get("feature", feature).get("names", [])


def _flag(cell: Any) -> str:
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


def _listed(cell: Any) -> list[str] | str:
    """A list, whether real or printed as `['a', 'b']`; any other cell as text."""
    if isinstance(cell, str) and (printed := re.fullmatch(r"\s*\[(.*)\]\s*", cell, re.DOTALL)):
        with suppress(ValueError):  # JSON may escape its characters
            return list(map(as_text, json.loads(cell, parse_float=str)))
        return ["".join(item) for item in _LIST_ITEM.findall(printed[1])]
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    return [as_text(item) for item in cell] if isinstance(cell, list | tuple) else as_text(cell)


def _separator(cells: list[str], several: bool, columns: Columns) -> re.Pattern[str]:
    """`;` and `|` always separate labels. A comma may be part of a name, like "Pain, chronic"."""
    if given := columns.label_separator:
        return re.compile("(?!)" if given == "none" else re.escape(given))
    strong, any_mark = re.compile("[;|；]"), re.compile("[;|；,，]")
    names = {name.strip() for cell in set(cells) for name in strong.split(cell)} - {""}
    with_commas = {name for name in names if any_mark.search(name)}
    parts = {part.strip() for name in with_commas for part in any_mark.split(name)} - {""}
    alone = parts & names
    if (
        (several and not any(map(strong.search, cells)))
        or all(map(looks_like_code, parts))
        or len(parts) <= max(len(with_commas), 2 * len(alone))  # the parts recur
    ):
        return any_mark
    if alone:
        raise CapsuleError(
            f"Is {quote(min(with_commas))} one label or several? "
            "Answer with --label-separator none, or with the mark between labels."
        )
    return strong


def spellings(labels: Counter[str]) -> dict[str, str]:
    """Each label's commonest spelling among those that differ only in case."""
    commonest: dict[str, str] = {}
    for label, _ in labels.most_common():
        commonest.setdefault(label.casefold(), label)
    return {label: commonest[label.casefold()] for label in labels}
