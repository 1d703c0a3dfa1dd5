"""A file, a zip file's member or standard input, compressed or not, as bytes or as text."""

import io
import lzma
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import cached_property
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO

import chardet
import filetype
from fsspec.compression import compr

from ..errors import CapsuleError

COMPRESSIONS = {"gz": "gzip", "bz2": "bz2", "xz": "xz", "zst": "zstd", "zip": "zip"}
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5hkscs", "cp1252"),
)
_SAMPLE = 2**22
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def format_of(name: str) -> str:
    """A file's extension, under that of its compression: `csv` for `notes.CSV.gz`."""
    extensions = [part for part in name.lower().split(".")[1:] if part not in COMPRESSIONS]
    return extensions[-1] if extensions else ""


class Source:
    """Can be read any number of times, one reading after another."""

    def __init__(self, path: Path | str, encoding: str | None = None) -> None:
        self.path, self._encoding = Path(path), encoding
        self.name = "standard input" if str(path) == "-" else str(path)
        self.format = format_of(self.path.name)
        self._copy: IO[bytes] | None = None
        self._member: tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = None
        if str(path) != "-" and not self.path.exists():
            raise CapsuleError(f"There is no file {path}: check the path.")
        if str(path) == "-" or not self.path.is_file():
            # A pipe can be read only once. The copy has no name, so it never outlives the process.
            self._copy = SpooledTemporaryFile(max_size=2**26)  # noqa: SIM115
            with sys.stdin.buffer if str(path) == "-" else self.path.open("rb") as pipe:
                copyfileobj(pipe, self._copy)

    def members(self) -> dict[PurePosixPath, "Source"] | None:
        """The files in it, if it is a zip file and no office document."""
        with self.binary() as stream:
            if stream.read(2) != b"PK" or not zipfile.is_zipfile(stream):
                return None
            if {"[Content_Types].xml", "mimetype"} & set(zipfile.ZipFile(stream).namelist()):
                return None
        archive, members = zipfile.ZipFile(self._copy or self.path), {}
        for entry in archive.infolist():
            if entry.flag_bits & 1:
                raise CapsuleError(f"{self.name} has a password: unpack it first.")
            if not entry.is_dir():
                members[name := PurePosixPath(entry.filename)] = member = copy(self)
                member.name, member.format = f"{self.name}/{name}", format_of(name.name)
                member._member = archive, entry
        return members

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as stack:
                if self._member:
                    stream = stack.enter_context(self._member[0].open(self._member[1]))
                else:
                    stream = self._copy or stack.enter_context(self.path.open("rb"))
                stream.seek(0)
                kind = filetype.guess_extension(stream.read(8192))
                stream.seek(0)
                if kind in COMPRESSIONS and kind != "zip":
                    stream = compr[COMPRESSIONS[kind]](stream, mode="rb")
                yield stream
        except _DAMAGE:
            raise self.damaged() from None

    def head(self, size: int = 8192) -> bytes:
        with self.binary() as stream:
            return stream.read(size)

    @cached_property
    def encoding(self) -> str:
        if self._encoding:
            return self._encoding
        head = self.head(_SAMPLE)
        found = chardet.detect(head, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)["encoding"]
        if not found:
            line = head.partition(b"\0")[0].count(b"\n") + 1
            where = f" (line {line} holds a NUL character)" if b"\0" in head else ""
            raise CapsuleError(
                f"{self.name} is not text{where}: save it as CSV, .xlsx, JSON or Parquet, "
                "or read it as it is with --encoding utf-8."
            )
        return found

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """The text with its line ends as they are, so that offsets into it hold."""
        encoding = self.encoding
        with self.binary() as stream:
            try:
                reader = io.TextIOWrapper(stream, encoding, newline="")  # type: ignore[type-var]
            except LookupError:
                raise CapsuleError(f"Unknown encoding {encoding!r}: try utf-8 or gbk.") from None
            try:
                yield reader
            except UnicodeError:
                message = f"{self.name} is not all {encoding}: name its encoding with --encoding."
                raise CapsuleError(message) from None
            finally:
                reader.detach()

    def read_text(self) -> str:
        with self.text() as stream:
            return stream.read()

    def damaged(self) -> CapsuleError:
        return CapsuleError(f"{self.name} is damaged or cut short: copy or save it again.")
