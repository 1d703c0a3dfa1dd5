"""Tokenised rows on disk, and the order in which training meets them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from torch import Tensor
from torch.utils.data import Dataset, Sampler

from ..model.batching import pad_rows
from ..model.predictor import Predictor
from ..model.registration import CapsuleConfig
from .coder.targets import TARGET_SIZE, mention_targets
from .sources import EVERY_EPOCH, RowSet, reader

_POOL = 50  # batches' worth of rows that are sorted by length together
_CHUNK = 1000  # rows that are tokenised together
_INDICES = pa.list_(pa.int32())
_SCHEMA = pa.schema(
    {
        "input_ids": _INDICES,
        "word_input_ids": _INDICES,  # empty unless the tokenizer has words
        "labels": _INDICES,
        "soft_targets": pa.list_(pa.float32()),  # empty where the labels are the targets
        "mentions": _INDICES,  # a coder's targets, and empty for any other model
        "mention_targets": _INDICES,
        "epoch": pa.int32(),
    }
)


def padded(rows: Sequence[Sequence[int] | np.ndarray], width: int) -> Tensor:
    return torch.from_numpy(pad_rows(rows, width))


def write_rows(path: Path, sets: Iterable[RowSet], start: Predictor) -> None:
    with pa.ipc.new_file(str(path), _SCHEMA) as writer:
        for rows in sets:
            for first in range(0, len(rows.examples), _CHUNK):
                writer.write_batch(_encode(rows, slice(first, first + _CHUNK), start))


def _encode(rows: RowSet, part: slice, start: Predictor) -> pa.RecordBatch:
    examples, ids, read = rows.examples[part], start.config.label2id, start.config.reading_length
    cuts = reader(start.tokenizer, rows.reads_denials).cut(
        [example.text for example in examples], offsets=rows.has_mentions
    )
    soft = [[]] * len(examples) if rows.soft_targets is None else list(rows.soft_targets[part])
    pairs = zip(examples, cuts, strict=True)
    marks = [mention_targets(*pair, start) if rows.has_mentions else ([], []) for pair in pairs]
    columns = [
        [cut.ids[:read] for cut in cuts],
        [cut.word_ids[:read] for cut in cuts],
        [[ids[label] for label in example.labels if label in ids] for example in examples],
        soft,
        *zip(*marks, strict=True),
        [rows.epoch] * len(examples),
    ]
    return pa.record_batch(columns, _SCHEMA)


def _flat_columns(chunk: pa.RecordBatch) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Each list column's values and its rows' edges, which are quicker to slice than Arrow's."""
    lists = (name for name in chunk.column_names if name != "epoch")
    return {name: (chunk[name].values.to_numpy(), chunk[name].offsets.to_numpy()) for name in lists}


class Rows(Dataset):
    """Memory-mapped, so that the processes of a machine share one copy."""

    def __init__(self, path: Path, config: CapsuleConfig) -> None:
        table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
        self.epochs = table["epoch"].to_numpy()
        self.lengths = pc.list_value_length(table["input_ids"]).to_numpy()
        self.config = config
        self._chunks = [_flat_columns(chunk) for chunk in table.to_batches()]
        self._firsts = list(accumulate(map(len, table.to_batches()), initial=0))

    def __len__(self) -> int:
        return len(self.epochs)

    def __getitem__(self, index: int) -> dict[str, np.ndarray]:
        chunk = bisect_right(self._firsts, index) - 1
        row = index - self._firsts[chunk]
        return {
            name: values[edges[row] : edges[row + 1]]
            for name, (values, edges) in self._chunks[chunk].items()
        }

    def collate(self, rows: list[dict[str, np.ndarray]]) -> dict[str, Tensor]:
        width = max(len(row["input_ids"]) for row in rows)
        if width > 128:  # the CPU's kernels are compiled anew for each shape
            width += -width % 16
        inputs = ["input_ids", "word_input_ids"] if self.config.word_vocab_size else ["input_ids"]
        batch = {name: padded([row[name] for row in rows], width) for name in inputs}
        if any(row["mentions"].size for row in rows):
            most = max(len(row["mention_targets"]) for row in rows)
            own = padded([row["mention_targets"] for row in rows], most)
            return batch | {
                "mentions": padded([row["mentions"] for row in rows], width),
                "mention_targets": own.view(len(rows), most // TARGET_SIZE, TARGET_SIZE),
            }
        if not self.config.multi_label and not any(row["soft_targets"].size for row in rows):
            return batch | {"labels": torch.tensor([int(row["labels"][0]) for row in rows])}
        targets = np.zeros((len(rows), self.config.num_labels), dtype=np.float32)
        for target, row in zip(targets, rows, strict=True):
            if row["soft_targets"].size:
                target[:] = row["soft_targets"]
            else:
                target[row["labels"]] = 1
        return batch | {"labels": torch.from_numpy(targets)}


class LengthSampler(Sampler[int]):
    """Shuffled batches of like length, which depend only on the seed and the epoch.

    A batch is dealt out to the processes by length, so that each gets about
    as many tokens, and holds the same rows however many processes there are.
    """

    def __init__(
        self,
        lengths: np.ndarray,
        epochs: np.ndarray,
        batch_size: int,
        processes: int,
        seed: int,
    ) -> None:
        self.lengths, self.epochs = lengths, epochs
        self.batch_size, self.processes, self.seed = batch_size, processes, seed
        self.epoch = 0
        self.steps = -(-len(self._rows()) // batch_size)

    def _rows(self) -> np.ndarray:
        return np.flatnonzero(np.isin(self.epochs, (EVERY_EPOCH, self.epoch)))

    def __len__(self) -> int:
        return self.steps * self.batch_size

    def __iter__(self) -> Iterator[int]:
        random = np.random.default_rng([self.seed, self.epoch])
        rows = random.permutation(self._rows())
        rows = np.resize(rows, len(self))  # a few come twice, to fill the last batch
        for pool in np.split(rows, range(0, len(rows), _POOL * self.batch_size)):
            pool[:] = pool[np.argsort(self.lengths[pool], kind="stable")]
        batches = random.permutation(rows.reshape(self.steps, -1, self.processes))
        return iter(batches.transpose(0, 2, 1).ravel().tolist())
