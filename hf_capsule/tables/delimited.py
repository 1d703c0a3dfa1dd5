"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from ..errors import CapsuleError
from .columns import Columns, suggests_text
from .headers import TITLE_ROWS, find_header, named_header, unique_names
from .sources import Source
from .table import Row, Table

SEPARATORS = ",;\t|"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')

csv.field_size_limit(2**26)


def _first_lines(source: Source, count: int) -> list[str]:
    with source.text() as stream:
        return [line[: 2**20] for line in islice(stream, count)]


def _header_line(lines: list[str], columns: Columns) -> int | None:
    """The header's number under the separator that most lines have. Quotes may span lines."""
    rough = [re.split(f"[{SEPARATORS}]", line.replace('"', "")) for line in lines]
    if (named := named_header(rough, columns)) is not None:
        return named
    commonest = max(SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    return find_header(list(csv.reader(lines, delimiter=commonest)), columns)


def has_header(source: Source, columns: Columns) -> bool:
    """Whether a file of no known format is a table, and not lines of text."""
    rows = [re.split(f"[{SEPARATORS}]", line.replace('"', "")) for line in _first_lines(source, 5)]
    if named_header(rows, columns) is not None:
        return True
    wide = bool(rows) and all(len(cells) > 1 for cells in rows[:2])
    return wide and find_header(rows, columns) == 0 and any(map(suggests_text, rows[0]))


def read_delimited(source: Source, columns: Columns) -> Table:
    lines = _first_lines(source, TITLE_ROWS)
    skipped = _header_line(lines, columns)
    if skipped is None:
        raise CapsuleError(f"{source.name}: {columns.missing('text')} Does it have a header?")
    line = lines[skipped]
    separator = _separator(line)
    header = unique_names(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    unquoted = separator == "\t" and _is_row_per_line(source, skipped, len(header))
    dialect = {"quoting": csv.QUOTE_NONE} if unquoted else {}

    def rows() -> Iterator[Row]:
        with source.text() as stream:
            reader = csv.reader(
                islice(stream, skipped + 1, None),
                delimiter=separator,
                strict=True,
                skipinitialspace=f"{separator} " in line,
                **dialect,  # type: ignore[arg-type]
            )
            fault = None
            try:
                for cells in reader:
                    if any(cell.strip() for cell in cells[len(header) :]):
                        fault = f"it has more cells than the header: quote text with {separator!r}"
                        break
                    if unquoted:
                        cells = list(map(_unquote, cells))
                    if "".join(cells).strip() or len(cells) == len(header) == 1:
                        yield dict(zip(header, cells + [""] * len(header), strict=False))
            except csv.Error:
                fault = 'a quote mark is out of place: quote the whole cell, and write " as ""'
            if fault:
                raise CapsuleError(f"{source.name}, line {skipped + 1 + reader.line_num}: {fault}.")

    return Table(source.name, header, rows)


def _separator(header: str) -> str:
    if not any(mark in header for mark in SEPARATORS):
        return "\0"  # one column
    return csv.Sniffer().sniff(header.replace('"', ""), SEPARATORS).delimiter


def _is_row_per_line(source: Source, skipped: int, width: int) -> bool:
    """Databases write TSV without quoting. Then each line is a whole row, and a quote is text."""
    with source.text() as stream:
        lines = islice(stream, skipped, None)
        return all(line.count("\t") == width - 1 for line in lines if line.strip())


def _unquote(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell
