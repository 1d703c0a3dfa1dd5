"""The one reader of users' files. Whatever the format, the result is a stream of rows."""

import csv
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import filetype
import ijson

from ..errors import CapsuleError
from .columns import Columns, plain
from .sources import Source, format_of

Row = dict[str, Any]

TABLE_FORMATS = ("csv", "tsv", "xlsx", "xlsm", "json", "jsonl", "ndjson", "parquet", "arrow")
_NOTE_FORMATS = ("txt", "text", "md", "")
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50  # how far down a header is looked for
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)

csv.field_size_limit(2**26)


@dataclass
class Table:
    """Rows that can be read again and again, in constant memory."""

    name: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    schema: Any = None  # the Arrow schema, where the file has one
    from_lines: bool = False

    def __iter__(self) -> Iterator[Row]:
        try:
            yield from self.rows()
        except _DAMAGE:
            raise _damaged(self.name) from None


def as_text(cell: Any) -> str:
    """A cell as it was written; an empty one is ''."""
    return "" if cell is None or cell != cell else str(cell)


def read_table(data: Any, columns: Columns) -> Table:
    """Open a path, `-`, a folder of notes, a data frame, a `Dataset`, or a list of rows."""
    if not isinstance(data, str | Path):
        return _in_memory(data)
    if Path(data).is_dir():
        return _folder_of_notes(Path(data), columns)
    source = Source(data, columns.encoding)
    try:
        return _reader_for(source, columns)(source, columns)
    except _DAMAGE:
        raise _damaged(source.name) from None


def _damaged(name: str) -> CapsuleError:
    return CapsuleError(f"{name} is damaged or cut short: copy or save it again.")


def _reader_for(source: Source, columns: Columns) -> Callable[[Source, Columns], Table]:
    kind = filetype.guess_extension(source.head[:8192])
    if source.format in ("parquet", "arrow") or source.head.startswith(b"PAR1"):
        return _arrow
    if source.format in ("xlsx", "xlsm") or kind in ("xlsx", "zip"):
        return _excel
    if kind in ("xls", "ods", "doc", "docx", "pdf"):
        raise CapsuleError(f"{source.name} is a .{kind} file: save it as .xlsx, CSV or plain text.")
    with source.text() as stream:
        start = stream.read(2**16).lstrip()
    if source.format in ("json", "jsonl", "ndjson") or re.match(r'(\[\s*)?\{\s*"', start):
        return _json
    if source.format in ("csv", "tsv"):
        return _delimited
    has_header = not columns.whole and _find_header(source, columns, within=5) is not None
    return _delimited if has_header or columns.text else _plain_text


def _find_header(source: Source, columns: Columns, within: int) -> tuple[int, str] | None:
    """The number and text of the first line that names the text column."""
    with source.text() as stream:
        for number, line in enumerate(islice(stream, within)):
            cells = re.split(f"[{_SEPARATORS}]", line[: 2**20].replace('"', ""))
            if any(plain(cell) in columns.names("text") for cell in cells):
                return number, line
    return None


def _delimited(source: Source, columns: Columns) -> Table:
    found = _find_header(source, columns, _TITLE_ROWS)
    if found is None:
        raise CapsuleError(f"{source.name}: {columns.missing('text')}")
    skipped, line = found
    separator = "\0"  # one column
    if any(mark in line for mark in _SEPARATORS):
        separator = csv.Sniffer().sniff(line.replace('"', ""), _SEPARATORS).delimiter
    header = _unique(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    spaced = f"{separator} " in line

    def rows() -> Iterator[Row]:
        with source.text() as stream:
            lines = islice(stream, skipped + 1, None)
            reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=spaced)
            fault = None
            try:
                for cells in reader:
                    if any(cell.strip() for cell in cells[len(header) :]):
                        fault = f"it has more cells than the header: quote text with {separator!r}"
                        break
                    if "".join(cells).strip() or len(cells) == len(header) == 1:
                        yield dict(zip(header, cells + [""] * len(header), strict=False))
            except csv.Error:
                fault = 'a quote mark is out of place: quote the whole cell, and write " as ""'
            if fault:
                raise CapsuleError(f"{source.name}, line {skipped + 1 + reader.line_num}: {fault}.")

    return Table(source.name, header, rows)


def _unique(header: Iterable[Any]) -> list[str]:
    """Names for every column, blank and repeated ones too, so that none is lost."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = as_text(cell).strip() or f"column_{number}"
        names[f"{name}_{number}" if name in names else name] = None
    return list(names)


def _excel(source: Source, columns: Columns) -> Table:
    import openpyxl

    def header_and_rows() -> Iterator[list[Any]]:
        """From the first sheet that has the text column."""
        with source.binary() as stream:
            try:
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            except KeyError:
                raise _damaged(source.name) from None
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some writers record a wrong size
                lines = ([_shown(cell) for cell in line] for line in sheet.iter_rows())
                for cells in islice(lines, _TITLE_ROWS):
                    if any(plain(cell) in columns.names("text") for cell in cells):
                        yield cells
                        yield from (row for row in lines if any(as_text(c).strip() for c in row))
                        return
        raise CapsuleError(f"{source.name}: {columns.missing('text')}")

    lines = header_and_rows()
    names = next(lines)
    width = max(map(len, lines), default=0)  # cells may stand to the right of the header
    header = _unique(names + [None] * (width - len(names)))

    def rows() -> Iterator[Row]:
        for cells in islice(header_and_rows(), 1, None):
            yield dict(zip(header, cells + [None] * len(header), strict=False))

    return Table(source.name, header, rows)


def _shown(cell: Any) -> Any:
    """A cell's value; but a number formatted as `008` or `250.00` is a code, and stays as shown."""
    value = cell.value
    if isinstance(value, str):  # Excel escapes control characters, carriage returns among them
        return re.sub(r"_x(00[01][0-9A-F]|005F)_", lambda match: chr(int(match[1], 16)), value)
    digits = type(value) in (int, float) and re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format)
    if digits and cell.number_format != "0":
        shown = f"{value:0{len(cell.number_format)}.{len(digits[2] or '')}f}"
        return shown if float(shown) == value else value
    return value


def _json(source: Source, columns: Columns) -> Table:
    """An array of objects, or one object after another. Decimals keep their digits."""

    def rows() -> Iterator[Row]:
        with source.text() as stream:
            array = stream.read(4096).lstrip().startswith("[")
        with source.text() as stream:
            one_per_line = source.format != "json" and not array
            lines = (json.loads(line, parse_float=Decimal) for line in stream if line.strip())
            items = ijson.items(_Utf8(stream), "item" if array else "", multiple_values=True)
            count = 0
            try:
                for count, row in enumerate(lines if one_per_line else items, 1):  # noqa: B007
                    yield row if isinstance(row, dict) else {"text": row}
            except (json.JSONDecodeError, ijson.JSONError, RecursionError):
                message = f"{source.name}: record {count + 1} is not valid JSON: mend or remove it."
                raise CapsuleError(message) from None

    return Table(source.name, _keys(rows()), rows)


@dataclass
class _Utf8:
    """Text as the bytes that ijson reads."""

    stream: Any

    def read(self, size: int) -> bytes:
        return self.stream.read(size).encode()


def _keys(rows: Iterable[Mapping[str, Any]]) -> list[str]:
    return list({name: None for row in rows for name in row})


def _arrow(source: Source, columns: Columns) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def schema_and_batches() -> Iterator[Any]:
        with source.binary() as stream:
            try:
                if source.format == "arrow":
                    reader = pa.ipc.open_stream(stream)
                    yield reader.schema
                    yield from reader
                else:
                    file = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
                    yield file.schema_arrow
                    yield from file.iter_batches(1024)
            except pa.ArrowException:
                raise _damaged(source.name) from None

    def rows() -> Iterator[Row]:
        for batch in islice(schema_and_batches(), 1, None):
            yield from batch.to_pylist()

    schema = next(schema_and_batches())
    return Table(source.name, schema.names, rows, schema)


def _plain_text(source: Source, columns: Columns) -> Table:
    def rows() -> Iterator[Row]:
        with source.text() as stream:
            texts = [stream.read()] if columns.whole else (line.rstrip("\r\n") for line in stream)
            yield from ({"text": text} for text in texts)

    return Table(source.name, ["text"], rows, from_lines=not columns.whole)


def _folder_of_notes(folder: Path, columns: Columns) -> Table:
    """One note per file; its `id` is its path in the folder."""
    paths = sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and format_of(path.name) in _NOTE_FORMATS
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    if not paths:
        raise CapsuleError(f"{folder} holds no .txt notes: name a table, or a folder of notes.")

    def rows() -> Iterator[Row]:
        for path in paths:
            with Source(path, columns.encoding).text() as stream:
                text = stream.read()
            yield {"id": path.relative_to(folder).as_posix(), "text": text}

    return Table(str(folder), ["id", "text"], rows)


def _in_memory(data: Any) -> Table:
    schema = data.features.arrow_schema if hasattr(data, "features") else None
    if hasattr(data, "to_numpy"):  # a pandas frame
        data = data.astype(object).where(data.notna(), None).to_dict("records")
    elif isinstance(data, Mapping):  # columns
        data = [dict(zip(data, cells, strict=True)) for cells in zip(*data.values(), strict=True)]
    rows = [row if isinstance(row, Mapping) else {"text": row} for row in data]
    return Table("the data", _keys(rows), lambda: map(dict, rows), schema)
