"""A file or standard input, compressed or not, as bytes or as text."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import chardet
import filetype
from fsspec.compression import compr

from ..errors import CapsuleError

COMPRESSIONS = {"gz": "gzip", "bz2": "bz2", "xz": "xz", "zst": "zstd", "zip": "zip"}
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
_SAMPLE = 2**22


def format_of(name: str) -> str:
    """A file's extension, under that of its compression: `csv` for `notes.CSV.gz`."""
    extensions = [part for part in name.lower().split(".")[1:] if part not in COMPRESSIONS]
    return extensions[-1] if extensions else ""


class Source:
    """Can be read any number of times, one reading after another."""

    def __init__(self, path: Path | str, encoding: str | None = None) -> None:
        self.path, self._encoding, self._copy = Path(path), encoding, None
        self.name = "standard input" if str(path) == "-" else str(path)
        self.format = format_of(self.path.name)
        if str(path) != "-" and not self.path.exists():
            raise CapsuleError(f"There is no file {path}: check the path.")
        if str(path) == "-" or not self.path.is_file():
            # A pipe can be read only once. The copy has no name, so it never outlives the process.
            self._copy = SpooledTemporaryFile(max_size=2**26)  # noqa: SIM115
            with sys.stdin.buffer if str(path) == "-" else self.path.open("rb") as pipe:
                copyfileobj(pipe, self._copy)

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            stream: Any = self._copy or stack.enter_context(self.path.open("rb"))
            stream.seek(0)
            kind = filetype.guess_extension(stream.read(8192))
            stream.seek(0)
            if kind in COMPRESSIONS and not (kind == "zip" and self.format in ("xlsx", "xlsm")):
                stream = compr[COMPRESSIONS[kind]](stream, mode="rb" if kind != "zip" else "r")
            yield stream

    @cached_property
    def head(self) -> bytes:
        with self.binary() as stream:
            return stream.read(_SAMPLE)

    @cached_property
    def encoding(self) -> str:
        if self._encoding:
            return self._encoding
        found = chardet.detect(self.head, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)
        if not found["encoding"]:
            raise CapsuleError(f"{self.name} is not text: save it as CSV, .xlsx, JSON or Parquet.")
        return found["encoding"]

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
