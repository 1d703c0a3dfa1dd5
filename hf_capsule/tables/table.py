"""A stream of rows, whatever it was read from."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyarrow import Schema

Row = dict[str, object]
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass
class Table:
    """Rows that can be read again and again, in constant memory."""

    name: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    schema: "Schema | None" = None  # where the file has one
    from_lines: bool = False
    files: list[Path] = field(default_factory=list)  # which no output may replace

    def __iter__(self) -> Iterator[Row]:
        return self.rows()


def as_text(cell: object) -> str:
    """A cell as it was written; an empty one is ''."""
    return "" if cell is None or cell != cell else str(cell)


def whole_characters(text: str) -> str:
    """Half of a character, which only JSON can hold, becomes the replacement character."""
    return _SURROGATE.sub("\ufffd", text)


def all_keys(rows: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(rows)))


def joined(name: str, tables: Sequence[Table]) -> Table:
    """One table after another. Columns whose names differ only in case are one."""
    if len(tables) == 1:
        return tables[0]
    columns: list[str] = []
    renamings = []
    for table in tables:
        free = {one.casefold(): one for one in columns if one not in table.columns}
        names = {own: free.pop(own.casefold(), own) for own in table.columns}
        columns = all_keys([columns, names.values()])
        renamings.append(names)

    def rows() -> Iterator[Row]:
        for table, names in zip(tables, renamings, strict=True):
            yield from ({names[own]: cell for own, cell in row.items()} for row in table)

    schema = tables[0].schema if all(t.schema == tables[0].schema for t in tables) else None
    return Table(name, columns, rows, schema, files=[f for table in tables for f in table.files])


def in_memory(data: Iterable[object]) -> Table:
    """A data frame, a Series, a `Dataset`, a mapping of columns, or a list of rows or texts."""
    schema = data.features.arrow_schema if hasattr(data, "features") else None
    if hasattr(data, "notna"):
        data = data.astype(object).where(data.notna(), None)  # type: ignore[attr-defined]
        if hasattr(data, "columns"):
            data = data.rename(columns=str).to_dict("records")  # type: ignore[attr-defined]
    elif hasattr(data, "with_format"):
        data = data.with_format(None)
    elif isinstance(data, Mapping):
        data = [dict(zip(data, cells, strict=True)) for cells in zip(*data.values(), strict=True)]
    rows = [row if isinstance(row, Mapping) else {"text": row} for row in data]
    return Table("the data", all_keys(rows), lambda: map(dict, rows), schema)
