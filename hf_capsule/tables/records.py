"""JSON, Parquet and Arrow, whose rows name their own columns."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import IO, Any

import ijson

from ..errors import CapsuleError
from .sources import Source
from .table import Row, Table, all_keys


def read_json(source: Source) -> Table:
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

    return Table(source.name, all_keys(rows()), rows)


@dataclass
class _Utf8:
    """Text as the bytes that ijson reads."""

    stream: IO[str]

    def read(self, size: int) -> bytes:
        return self.stream.read(size).encode()


def read_arrow(source: Source) -> Table:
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
                raise source.damaged() from None

    def rows() -> Iterator[Row]:
        for batch in islice(schema_and_batches(), 1, None):
            yield from batch.to_pylist()

    schema = next(schema_and_batches())
    return Table(source.name, schema.names, rows, schema)
