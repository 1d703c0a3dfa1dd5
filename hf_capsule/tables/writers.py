"""Writing a user's rows back with their labels. No cell is one that a spreadsheet would run."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import date, time
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from fsspec.compression import compr

from ..errors import CapsuleError
from ..files import staged_file
from .sources import COMPRESSIONS, format_of
from .table import Row, Table, as_text, whole_characters

Write = Callable[[list[object]], None]

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL = 1_048_576, 16_384, 32_767
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r" *[+-]?(\d[\d,.]*|\.\d+)([eE][+-]?\d+)?%? *")


class Layout:
    """The user's columns, then ours under names that none of theirs has.

    `added` gives each of ours its type: `str`, `float`, or a list of either.
    """

    def __init__(self, table: Table, added: Mapping[str, object]) -> None:
        self.table, self.added = table, dict(added)
        while set(self.added) & set(table.columns):
            self.added = {f"new_{name}": kind for name, kind in self.added.items()}
        self.header: list[object] = [*table.columns, *self.added]

    def own_cells(self, row: Row) -> list[object]:
        return [row.get(name) for name in self.table.columns]

    def arrow_types(self) -> dict[str, Any]:
        import pyarrow as pa

        kinds: dict[object, object] = {str: pa.string(), float: pa.float64()}
        kinds |= {list[str]: pa.list_(pa.string()), list[float]: pa.list_(pa.float64())}
        return {name: kinds[kind] for name, kind in self.added.items()}


def check_writable(path: Path, layout: Layout, rows: int) -> None:
    if format_of(path.name) not in _WRITERS:
        raise CapsuleError(f"Cannot tell how to write {path}: end it in .{', .'.join(_WRITERS)}.")
    if format_of(path.name) == "xlsx" and (
        rows >= _EXCEL_ROWS or len(layout.header) > _EXCEL_COLUMNS
    ):
        raise CapsuleError(
            f"Excel holds {_EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} columns, and this table has "
            f"{rows + 1:,} and {len(layout.header):,}: write CSV or Parquet instead."
        )


@contextmanager
def write_rows(path: Path, layout: Layout) -> Iterator[Write]:
    """A function that writes a row. The file appears only once every row is in it."""
    with staged_file(path) as staged, ExitStack() as stack:
        stream: Any = stack.enter_context(staged.open("wb"))
        if kind := COMPRESSIONS.get(path.suffix[1:].lower()):
            inner = {"filename": path.stem} if kind == "zip" else {}
            stream = stack.enter_context(compr[kind](stream, mode="wb", **inner))
        yield stack.enter_context(_WRITERS[format_of(path.name)](stream, layout, staged))


def _flat(cell: object) -> str:
    if isinstance(cell, list) and not any(isinstance(item, list | dict) for item in cell):
        return "; ".join(map(as_text, cell))
    text = _as_json(cell) if isinstance(cell, list | dict) else as_text(cell)
    return whole_characters(text)


def _as_json(value: object) -> str:
    """JSON in which a decimal keeps its digits."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_json(str(k))}: {_as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_as_json, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return "null"
    return str(value) if isinstance(value, Decimal) else _ENCODER.encode(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)


@contextmanager
def _text(stream: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    text = io.TextIOWrapper(stream, encoding, "backslashreplace", newline="")  # type: ignore[type-var]
    try:
        yield text
    finally:
        text.detach()


@contextmanager
def _delimited(stream: IO[bytes], layout: Layout, path: Path) -> Iterator[Write]:
    def inert(cell: object) -> str:
        text = _flat(cell)
        return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text

    with _text(stream, "utf-8") as text:
        text.write("\ufeff")  # without it, Excel garbles Chinese
        # Text is quoted, or an Excel that splits on `;` would find the formula in `a;=1+1`.
        separator = "\t" if format_of(path.name) == "tsv" else ","
        plain = csv.writer(text, delimiter=separator)
        quoted = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)

        def write(cells: list[object]) -> None:
            safe = list(map(inert, cells))
            (quoted if re.search(r"[;,\t]\s*[=+\-@]", " ".join(safe)) else plain).writerow(safe)

        write(layout.header)
        yield write


@contextmanager
def _json(stream: IO[bytes], layout: Layout, path: Path) -> Iterator[Write]:
    array = format_of(path.name) == "json"
    openings = chain(["[\n"], iter(lambda: ",\n", None))
    with _text(stream, "utf-8") as text:

        def write(cells: list[object]) -> None:
            line = _as_json(dict(zip(layout.header, cells, strict=True)))
            text.write(next(openings) + line if array else line + "\n")

        yield write
        if array:
            text.write("[]\n" if next(openings) == "[\n" else "\n]\n")


@contextmanager
def _excel(stream: IO[bytes], layout: Layout, path: Path) -> Iterator[Write]:
    import xlsxwriter

    options = {
        "constant_memory": True,
        "tmpdir": str(path.parent),  # its scratch files hold the rows
        "default_date_format": "yyyy-mm-dd hh:mm:ss",
        "remove_timezone": True,
        "use_zip64": True,
    }
    with xlsxwriter.Workbook(stream, options) as book:
        sheet, numbers = book.add_worksheet(), iter(range(_EXCEL_ROWS))

        def write(cells: list[object]) -> None:
            if (row := next(numbers, None)) is None:
                raise CapsuleError(
                    f"Excel holds {_EXCEL_ROWS:,} rows: write CSV or Parquet instead."
                )
            for column, cell in enumerate(cells):
                exact = isinstance(cell, int | float) and abs(cell) < 1e15  # Excel keeps 15 digits
                if exact or isinstance(cell, date | time):
                    sheet.write(row, column, cell)
                elif len(text := _flat(cell)) > _EXCEL_CELL:
                    raise CapsuleError(
                        f"Row {row:,} is too long for an Excel cell: write CSV or Parquet."
                    )
                elif text.startswith("<r>") and text.endswith(
                    "</r>"
                ):  # XlsxWriter would take it for XML
                    sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
                elif text:
                    sheet.write_string(row, column, text)

        write(layout.header)
        yield write


@contextmanager
def _parquet(stream: IO[bytes], layout: Layout, path: Path) -> Iterator[Write]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = layout.table.schema or pa.schema(_column_types(layout.table))
    for name, kind in layout.arrow_types().items():
        schema = schema.append(pa.field(name, kind))
    waiting: list[list[object]] = []

    with pq.ParquetWriter(stream, schema) as writer:

        def flush() -> None:
            columns = [
                [None if cell is None else _flat(cell) for cell in cells]
                if kind == pa.string()
                else cells
                for kind, cells in zip(schema.types, zip(*waiting, strict=True), strict=True)
            ]
            writer.write_table(pa.table(columns, schema=schema))
            waiting.clear()

        def write(cells: list[object]) -> None:
            waiting.append(cells)
            if len(waiting) == 8192:
                flush()

        yield write
        if waiting:
            flush()


def _column_types(table: Table) -> dict[str, Any]:
    """For each column, the Arrow type that holds all its cells: text, if their kinds are mixed."""
    import pyarrow as pa

    kinds, rows = dict.fromkeys(table.columns, pa.null()), iter(table)
    while chunk := list(islice(rows, 8192)):
        for name, kind in kinds.items():
            try:
                both = [kind, pa.array([row.get(name) for row in chunk]).type]
                schemas = [pa.schema({name: one}) for one in both]
                kinds[name] = pa.unify_schemas(schemas, promote_options="permissive").types[0]
            except (pa.ArrowException, OverflowError, UnicodeError):
                kinds[name] = pa.string()
    return kinds


_WRITERS = {
    "csv": _delimited,
    "tsv": _delimited,
    "xlsx": _excel,
    "json": _json,
    "jsonl": _json,
    "parquet": _parquet,
}
