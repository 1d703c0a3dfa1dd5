"""Tokenised rows on disk, and the order in which training meets them."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor
from torch.utils.data import Dataset, Sampler

from ..data.corpus import Example
from ..model.prediction import pad_rows
from .recipe import Training

_POOL = 50  # batches' worth of rows that are sorted by length together


def training_reader(tokenizer: Any, settings: Training) -> Any:
    """A copy of the tokenizer, which reads denials where the gold labels code them."""
    reader = copy(tokenizer)
    reader.skip_denied &= not settings.labels_include_denied
    return reader


def encode_examples(
    examples: Sequence[Example], tokenizer: Any, config: Any, targets: np.ndarray | None = None
) -> Iterator[Any]:
    """Batches of Arrow columns: the model's inputs, and its labels' indices or soft `targets`."""
    for start in range(0, len(examples), 1000):
        chunk = examples[start : start + 1000]
        cut = (
            {"truncation": True, "max_length": config.reading_length}
            if config.reading_length
            else {}
        )
        columns = dict(tokenizer([e.text for e in chunk], return_attention_mask=False, **cut))
        ids = config.label2id
        columns["labels"] = [[ids[label] for label in e.labels if label in ids] for e in chunk]
        arrays = {name: pa.array(rows, pa.list_(pa.int32())) for name, rows in columns.items()}
        if targets is not None:
            arrays["labels"] = pa.array(list(targets[start : start + 1000]))
        yield pa.record_batch(arrays)


def write_rows(path: Path, batches: Iterator[Any]) -> None:
    first = next(batches)
    with pa.ipc.new_file(str(path), first.schema) as writer:
        for batch in chain([first], batches):
            writer.write_batch(batch)


class Rows(Dataset):
    """Memory-mapped, so that the processes of a machine share one copy."""

    def __init__(self, path: Path, config: Any) -> None:
        self.table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
        self.columns = dict(zip(self.table.column_names, self.table.columns, strict=True))
        chunks = self.columns["input_ids"].chunks
        self.lengths = np.concatenate([np.diff(chunk.offsets) for chunk in chunks])
        self.config = config

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, index: int) -> dict[str, np.ndarray]:
        return {name: column[index].values.to_numpy() for name, column in self.columns.items()}

    def collate(self, rows: list[dict[str, np.ndarray]]) -> dict[str, Tensor]:
        width = max(len(row["input_ids"]) for row in rows)
        if width > 128:  # the CPU's kernels are compiled anew for each shape
            width += -width % 16
        inputs = (name for name in self.columns if name != "labels")
        batch = {name: pad_rows([row[name] for row in rows], width) for name in inputs}
        if rows[0]["labels"].dtype.kind == "f":
            return batch | {"labels": torch.from_numpy(np.stack([row["labels"] for row in rows]))}
        if not self.config.multi_label:
            return batch | {"labels": torch.tensor([int(row["labels"][0]) for row in rows])}
        targets = np.zeros((len(rows), self.config.num_labels), dtype=np.float32)
        for target, row in zip(targets, rows, strict=True):
            target[row["labels"]] = 1
        return batch | {"labels": torch.from_numpy(targets)}


class LengthSampler(Sampler[int]):
    """Shuffled batches of like length, which depend only on the seed and the epoch.

    The first `regular` rows come in every epoch. Those after them are synthetic, and each epoch
    gets `fresh` new ones. A batch is dealt out to the processes by length, so that each gets about
    as many tokens, and holds the same rows however many processes there are.
    """

    def __init__(
        self,
        lengths: np.ndarray,
        regular: int,
        fresh: int,
        batch_size: int,
        processes: int,
        seed: int,
    ) -> None:
        self.lengths, self.regular, self.fresh = lengths, regular, fresh
        self.batch_size, self.processes, self.seed = batch_size, processes, seed
        self.steps = -(-(regular + fresh) // batch_size)
        self.epoch = 0

    def __len__(self) -> int:
        return self.steps * self.batch_size

    def __iter__(self) -> Iterator[int]:
        random = np.random.default_rng([self.seed, self.epoch])
        synthetic = self.regular + self.epoch * self.fresh + np.arange(self.fresh)
        rows = random.permutation(np.concatenate([np.arange(self.regular), synthetic]))
        rows = np.resize(rows, len(self))  # a few come twice, to fill the last batch
        for pool in np.split(rows, range(0, len(rows), _POOL * self.batch_size)):
            pool[:] = pool[np.argsort(self.lengths[pool], kind="stable")]
        batches = random.permutation(rows.reshape(self.steps, -1, self.processes))
        return iter(batches.transpose(0, 2, 1).ravel().tolist())
