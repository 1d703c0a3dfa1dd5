"""Excel workbooks."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from openpyxl import Workbook, load_workbook
from openpyxl.cell.read_only import ReadOnlyCell

from ..errors import CapsuleError, quote
from .columns import Columns, suggests_text
from .headers import TITLE_ROWS, find_header, named_header, unique_names
from .sources import Source
from .table import Row, Table, as_text, joined

logger = logging.getLogger(__name__)


def read_excel(source: Source, columns: Columns) -> Table:
    """Every sheet that has the text column. The others are named."""
    with _opened(source) as book:
        tops = {s.title: list(islice(_lines(book, s.title), TITLE_ROWS)) for s in book.worksheets}
    headers = {
        title: (rows[number], number)
        for title, rows in tops.items()
        if (number := find_header(rows, columns)) is not None
    }
    if not headers:
        raise CapsuleError(f"{source.name}: {columns.missing('text')} Does it have a header?")
    chosen = (
        [title for title, (cells, _) in headers.items() if named_header([cells], columns) == 0]
        or [title for title, (cells, _) in headers.items() if any(map(suggests_text, cells))]
        or list(headers)
    )
    if others := [title for title, rows in tops.items() if rows and title not in chosen]:
        names = ", ".join(map(quote, others))
        logger.warning("%s: left out the sheets with no text column: %s.", source.name, names)
    return joined(source.name, [_sheet(source, title, *headers[title]) for title in chosen])


def all_lines(source: Source) -> list[list[object]]:
    """Of every sheet, one after another."""
    with _opened(source) as book:
        return [cells for sheet in book.worksheets for cells in _lines(book, sheet.title)]


def _sheet(source: Source, title: str, names: list[object], number: int) -> Table:
    def values() -> Iterator[list[object]]:
        with _opened(source) as book:
            yield from islice(_lines(book, title), number + 1, None)

    width = max(map(len, values()), default=0)  # cells may stand to the right of the header
    header = unique_names(names + [None] * (width - len(names)))

    def rows() -> Iterator[Row]:
        return (dict(zip(header, cells + [None] * len(header), strict=False)) for cells in values())

    return Table(source.name, header, rows)


@contextmanager
def _opened(source: Source) -> Iterator[Workbook]:
    with source.binary() as stream:
        try:
            book = load_workbook(stream, read_only=True, data_only=True)
        except KeyError:
            raise source.damaged() from None
        yield book


def _lines(book: Workbook, title: str) -> Iterator[list[object]]:
    """A sheet's rows, but for the blank ones."""
    sheet = book[title]
    sheet.reset_dimensions()  # some writers record a wrong size
    lines = (list(map(_shown, line)) for line in sheet.iter_rows())
    return (cells for cells in lines if any(as_text(cell).strip() for cell in cells))


def _shown(cell: ReadOnlyCell) -> object:
    """A cell's value; but a number formatted as `008` or `250.00` is a code, and stays as shown."""
    value = cell.value
    if isinstance(value, str):  # Excel escapes control characters, carriage returns among them
        return re.sub(r"_x(00[01][0-9A-F]|005F)_", lambda match: chr(int(match[1], 16)), value)
    digits = type(value) in (int, float) and re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format)
    if digits and cell.number_format != "0":
        shown = f"{value:0{len(cell.number_format)}.{len(digits[2] or '')}f}"
        return shown if float(shown) == value else value
    return value
