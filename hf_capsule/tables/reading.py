"""The one reader of users' files. Whatever the format, the result is a stream of rows."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePath

import filetype

from ..errors import CapsuleError
from .columns import Columns
from .delimited import has_header, read_delimited
from .records import read_arrow, read_json
from .sources import Source, format_of
from .table import Row, Table, in_memory, joined

logger = logging.getLogger(__name__)

#: A path, `-`, a hub id, a data frame, a Series, a `Dataset`, or a list of rows or texts.
Data = Path | str | Iterable[object]

TABLE_FORMATS = ("csv", "tsv", "xlsx", "xlsm", "json", "jsonl", "ndjson", "parquet", "arrow")
_DOCUMENTS = ("xls", "ods", "doc", "docx", "odt", "pdf", "rtf", "htm", "html", "xml", "msg", "eml")
_CLUTTER = re.compile(r"(^|/)(\.|~\$|__macosx/|thumbs\.db$|desktop\.ini$)")
_BESIDE = re.compile(
    r"(readme|licen[cs]e|labels|label_descriptions)(\.\w+)*"
    r"|(hf_capsule|state|dataset_info|dataset_dict)\.json"
)


def read_table(data: Data, columns: Columns) -> Table:
    if not isinstance(data, str | Path):
        return in_memory(data)
    if Path(data).is_dir():
        sources = {
            name: Source(Path(data, name), columns.encoding) for name in files_in(Path(data))
        }
        return _collection(str(data), sources, columns)
    source = Source(data, columns.encoding)
    members = source.members()
    if members is None:
        return _file(source, columns)
    sources = {name: one for name, one in members.items() if not _is_clutter(name)}
    if [len(name.parts) for name in sources] == [1]:  # one packed file
        return _file(next(iter(sources.values())), columns)
    return _collection(source.name, sources, columns)


def files_in(folder: Path) -> list[PurePath]:
    """Its files at any depth, as relative paths, without those that systems leave behind."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return [name for name in names if not _is_clutter(name)]


def describes_data(name: PurePath) -> bool:
    """Whether a file, such as a README, is about the data and not part of it."""
    return bool(_BESIDE.fullmatch(name.name.lower()))


def some_names(names: Iterable[object]) -> str:
    shown = list(map(str, names))
    return ", ".join(shown[:5]) + (f" and {len(shown) - 5:,} more" if shown[5:] else "")


def _is_clutter(name: PurePath) -> bool:
    return bool(_CLUTTER.search(name.as_posix().lower()))


def _collection(name: str, sources: Mapping[PurePath, Source], columns: Columns) -> Table:
    """A folder or a zip file: tables one after another, or a note per file with its path as id."""
    beside = [path for path in sources if describes_data(path)]
    rest = {path: source for path, source in sources.items() if not describes_data(path)}
    tables = [path for path in rest if format_of(path.name) in TABLE_FORMATS]
    notes = [path for path in rest if format_of(path.name) not in TABLE_FORMATS]
    if unreadable := [path for path in notes if _is_document(rest[path])]:
        raise CapsuleError(
            f"{name} holds files that are not plain text ({some_names(unreadable)}): "
            "save them as text, or move them out."
        )
    if tables and notes:
        raise CapsuleError(
            f"{name} holds both tables ({some_names(tables)}) and notes ({some_names(notes)}): "
            "name one table, or keep the notes in a folder of their own."
        )
    if not rest:
        raise CapsuleError(f"{name} holds no notes or tables: check the path.")
    if beside:
        logger.info("Not read as texts: %s.", some_names(beside))

    def rows() -> Iterator[Row]:
        return ({"id": path.as_posix(), "text": rest[path].read_text()} for path in notes)

    table = Table(name, ["id", "text"], rows)
    if tables:
        table = joined(name, [_file(rest[path], columns) for path in tables])
    return replace(table, files=[source.path for source in sources.values()])


def _is_document(source: Source) -> bool:
    return source.format in _DOCUMENTS or filetype.guess(source.head()) is not None


def _file(source: Source, columns: Columns) -> Table:
    return replace(_by_format(source, columns), files=[source.path])


def _by_format(source: Source, columns: Columns) -> Table:
    head = source.head()
    kind = filetype.guess_extension(head)
    if source.format in ("parquet", "arrow") or head.startswith(b"PAR1"):
        return read_arrow(source)
    if kind in _DOCUMENTS:
        raise CapsuleError(f"{source.name} is a .{kind} file: save it as .xlsx, CSV or plain text.")
    if source.format in ("xlsx", "xlsm") or kind in ("xlsx", "zip"):
        from .excel import read_excel  # openpyxl is slow to import

        return read_excel(source, columns)
    with source.text() as stream:
        start = stream.read(2**16).lstrip()
    if source.format in ("json", "jsonl", "ndjson") or re.match(r'(\[\s*)?\{\s*"', start):
        return read_json(source)
    if source.format in ("csv", "tsv") or columns.text:
        return read_delimited(source, columns)
    if not columns.whole and has_header(source, columns):
        return read_delimited(source, columns)

    def rows() -> Iterator[Row]:
        with source.text() as stream:
            texts = [stream.read()] if columns.whole else (line.rstrip("\r\n") for line in stream)
            yield from (Row(text=text) for text in texts)

    return Table(source.name, ["text"], rows, from_lines=not columns.whole)
