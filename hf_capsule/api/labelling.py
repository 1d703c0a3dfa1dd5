"""A table's rows with their predictions, a chunk at a time."""

import logging
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tqdm import tqdm

from ..errors import CapsuleError
from ..model.results import Prediction
from ..model.selection import Selection
from ..tables.columns import Columns
from ..tables.table import Row, Table, as_text

if TYPE_CHECKING:
    from accelerate.state import PartialState

    from ..model.predictor import Predictor

logger = logging.getLogger(__name__)

_CHUNK_ROWS, _CHUNK_CHARACTERS = 4096, 1_000_000


class Result(NamedTuple):
    row: Row
    id: object
    text: str
    labels: Prediction


class Labelling:
    """The results in order and in constant memory.

    Under a launcher the processes share each chunk, and the first one yields the results.
    """

    def __init__(
        self, predictor: "Predictor", table: Table, columns: Columns, selection: Selection
    ) -> None:
        self.predictor, self.table, self.selection = predictor, table, selection
        self.text = columns.find_text(table) if table.columns else ""
        self.id = columns.find("id", table.columns) or ""
        self.processes = launched_processes()
        # A first pass finds a bad row before any work is done, and sizes the progress bar.
        self.size = self.skipped = 0
        for self.size, row in enumerate(table, 1):
            if reason := self._check(row.get(self.text)):
                if not self.skipped and self.is_main:
                    logger.warning("Row %s gets no label: %s.", f"{self.size:,}", reason)
                self.skipped += 1
        if self.skipped > 1 and self.is_main:
            logger.warning("That holds for %s rows in all.", f"{self.skipped:,}")
        if (
            table.from_lines
            and self.size > 1
            and (predictor.config.code_system or predictor.is_coder)
        ):
            logger.info("Reading one text per line. If it is all one note, add --whole.")

    def _check(self, cell: object) -> str | None:
        if isinstance(cell, list | dict | bytes):
            kind = type(cell).__name__
            raise CapsuleError(f"Row {self.size:,}'s text is a {kind}: give a row per text.")
        self.predictor.reader.check_length(text := as_text(cell), self.size)
        return None if self.selection.criteria else self.predictor.refusal(text)

    @property
    def is_main(self) -> bool:
        return not self.processes or self.processes.is_main_process

    def __iter__(self) -> Iterator[Result]:
        hidden = not self.is_main or self.size < 20
        with tqdm(total=self.size, unit=" rows", delay=2, leave=False, disable=hidden) as bar:
            for rows, texts in self._chunks():
                found = self._predict(texts)
                if self.is_main:
                    for row, text, labels in zip(rows, texts, found, strict=True):
                        yield Result(row, row.get(self.id), text, labels)
                bar.update(len(rows))

    def _chunks(self) -> Iterator[tuple[list[Row], list[str]]]:
        rows, texts, characters = [], [], 0
        for row in self.table:
            rows.append(row)
            texts.append(as_text(row.get(self.text)))
            characters += len(texts[-1])
            if len(rows) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS:
                yield rows, texts
                rows, texts, characters = [], [], 0
        if rows:
            yield rows, texts

    def _predict(self, texts: list[str]) -> list[Prediction]:
        if not self.processes:
            return self.predictor.predict(texts, self.selection)
        from accelerate.utils import gather_object

        rank, count = self.processes.process_index, self.processes.num_processes
        shares = gather_object([self.predictor.predict(texts[rank::count], self.selection)])
        return [shares[row % count][row // count] for row in range(len(texts))]


def launched_processes() -> "PartialState | None":
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return None
    import torch
    from accelerate.state import PartialState

    return PartialState(cpu=not torch.cuda.is_available())
