"""A table as bare rows of cells, for one that may have no header."""

import csv
from pathlib import Path

from .columns import Columns
from .delimited import SEPARATORS
from .reading import read_table
from .sources import Source
from .table import as_text


def read_cells(path: Path) -> list[list[str]]:
    """Its rows that are not blank, with any header among them."""
    source = Source(path)
    if source.format in ("xlsx", "xlsm"):
        from .excel import all_lines  # openpyxl is slow to import

        rows = all_lines(source)
    elif source.format in ("json", "jsonl", "ndjson", "parquet", "arrow"):
        table = read_table(path, Columns())
        rows = [list(table.columns), *([row.get(name) for name in table.columns] for row in table)]
    else:
        rows = _delimited(source.read_text().splitlines(keepends=True))
    cells = ([_text(cell) for cell in row] for row in rows)
    return [row for row in cells if any(row)]


def _delimited(lines: list[str]) -> list[list[object]]:
    """The separator is the first that nearly every line has. With none, it is the first space."""
    filled = [line for line in lines if line.strip()]
    usual = [m for m in SEPARATORS if sum(m in line for line in filled) > 0.9 * len(filled) - 2]
    if not (usual := [mark for mark in usual if filled and mark in filled[-1]]):
        return [list(line.split(None, 1)) for line in filled]
    separator = min(usual, key=filled[-1].index)
    return list(map(list, csv.reader(lines, delimiter=separator, skipinitialspace=True)))


def _text(cell: object) -> str:
    return ";".join(map(as_text, cell)) if isinstance(cell, list) else as_text(cell).strip()
