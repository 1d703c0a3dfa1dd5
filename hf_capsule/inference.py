"""Labelling texts and tables, a chunk at a time."""

import logging
import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from .data.columns import Columns
from .data.splits import open_splits
from .data.tables import Row, as_text
from .data.writers import Layout, check_writable, write_rows
from .errors import CapsuleError
from .hub.loading import load

logger = logging.getLogger(__name__)

_CHUNK_ROWS, _CHUNK_CHARACTERS = 8192, 1_000_000


class Result(NamedTuple):
    row: Row
    id: Any
    text: str
    labels: list[Any]


def predict(
    model: Any,
    texts: str | Sequence[str] | None = None,
    *,
    input: Any = None,
    output: Path | str | None = None,
    **options: Any,
) -> Any:
    """The labels of a text, or a list of those for several texts or for a table given as `input`.

    With `output`, the rows are streamed to that file with their labels, and nothing is returned.
    `options` are `columns`, `split`, `threshold` and `top_k`.
    """
    if (texts is None) == (input is None):
        raise CapsuleError("Give either texts or `input`.")
    data = input if texts is None else [texts] if isinstance(texts, str) else list(texts)
    labelling = Labelling(model, data, **options)
    if output and not labelling.evidence:
        labelling.save(Path(output))
        return None
    found = [result.labels for result in (labelling.saving(Path(output)) if output else labelling)]
    return found[0] if isinstance(texts, str) else found


def explain(
    model: Any,
    texts: str | Sequence[str] | None = None,
    *,
    html: Path | str | None = None,
    **options: Any,
) -> Any:
    """As `predict`, with each label's `evidence`. `html` also writes a page."""
    return predict(model, texts, output=html, evidence=True, **options)


class Labelling:
    """A table's rows with their labels, in order and in constant memory.

    Under a launcher the processes share each chunk, and the first one yields the results.
    """

    def __init__(
        self,
        model: Any,
        data: Any,
        columns: Columns | None = None,
        split: str = "validation",
        threshold: float | None = None,
        top_k: int | None = None,
        evidence: bool = False,
    ) -> None:
        columns = columns or Columns()
        (self.tables,) = open_splits(data, columns, (split,), labelled=False)[0].values()
        self.table, self.evidence = self.tables[0], evidence
        self.options = {"threshold": threshold, "top_k": top_k, "evidence": evidence}
        # A first pass finds a bad line before any work is done, and sizes the progress bar.
        self.size = sum(1 for _ in chain(*self.tables))
        self.text = columns.find("text", self.table.columns, required=self.size > 0)
        self.id = columns.find("id", self.table.columns)
        self.processes = _processes()
        self.model, self.tokenizer = load(model, self.processes and self.processes.device)
        self.several = self.model.config.multi_label or threshold is not None or (top_k or 1) > 1
        if self.table.from_lines and self.size > 1 and self.model.config.code_system:
            logger.info("Reading one text per line. If it is all one note, add --whole.")

    @property
    def is_main(self) -> bool:
        return not self.processes or self.processes.is_main_process

    def __iter__(self) -> Iterator[Result]:
        hidden = not self.is_main or self.size < 20
        with tqdm(total=self.size, unit=" rows", delay=2, leave=False, disable=hidden) as bar:
            for rows, texts in self._chunks():
                found = self._label(texts)
                if self.is_main:
                    for row, text, labels in zip(rows, texts, found, strict=True):
                        yield Result(row, row.get(self.id or ""), text, labels)
                bar.update(len(rows))

    def _chunks(self) -> Iterator[tuple[list[Row], list[str]]]:
        rows, texts, characters = [], [], 0
        for number, row in enumerate(chain(*self.tables), 1):
            cell = row.get(self.text or "")
            if isinstance(cell, list | dict | bytes):
                raise CapsuleError(
                    f"Row {number}'s text is a {type(cell).__name__}: give a row per text."
                )
            rows.append(row)
            texts.append(as_text(cell))
            characters += len(texts[-1])
            if len(rows) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS:
                yield rows, texts
                rows, texts, characters = [], [], 0
        if rows:
            yield rows, texts

    def _label(self, texts: list[str]) -> list[Any]:
        from accelerate.utils import gather_object

        from .model.prediction import predict_labels

        if not self.processes:
            return predict_labels(self.model, self.tokenizer, texts, **self.options)  # type: ignore[arg-type]
        rank, count = self.processes.process_index, self.processes.num_processes
        share = predict_labels(self.model, self.tokenizer, texts[rank::count], **self.options)  # type: ignore[arg-type]
        shares = gather_object([share])
        return [shares[row % count][row // count] for row in range(len(texts))]

    def save(self, path: Path) -> None:
        for _ in self.saving(path):
            pass

    def saving(self, path: Path) -> Iterator[Result]:
        """The results, as they are written to `path`: a page if with evidence, else a table."""
        if any(
            path.exists() and Path(t.name).exists() and path.samefile(t.name) for t in self.tables
        ):
            raise CapsuleError(f"{path} is the input: write to another file.")
        if not self.is_main:
            yield from self
        elif self.evidence:
            from .report.evidence_page import EvidencePage

            page = EvidencePage()
            for result in self:
                page.add(result)
                yield result
            page.write(path)
        else:
            check_writable(path, self.size)
            layout = Layout(self.tables, self.several)
            with write_rows(path, layout) as write:
                for result in self:
                    write(layout.cells(result.row, result.labels))
                    yield result


def _processes() -> Any:
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return None
    import torch
    from accelerate.state import PartialState

    return PartialState(cpu=not torch.cuda.is_available())
