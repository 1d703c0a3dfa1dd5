"""What every source of training rows gives, and the plainest source: the gold labels."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from ..corpora.corpus import Example
from ..model.registration import CapsuleTokenizer
from .recipe import Training

EVERY_EPOCH = -1


@dataclass
class RowSet:
    """Rows from one source."""

    examples: Sequence[Example]
    epoch: int = EVERY_EPOCH  # made-up rows come in one epoch alone
    soft_targets: np.ndarray | None = None  # [examples, labels], in place of their labels
    reads_denials: bool = False  # even if the model will not
    has_mentions: bool = False  # the targets are the examples' spans


def over_epochs(count: int, epochs: int) -> Iterator[tuple[int, slice]]:
    """Each epoch with its share of `count` rows."""
    share = count // epochs
    return ((epoch, slice(epoch * share, (epoch + 1) * share)) for epoch in range(epochs))


def reader(tokenizer: CapsuleTokenizer, reads_denials: bool) -> CapsuleTokenizer:
    own = copy(tokenizer)
    own.skip_denied &= not reads_denials
    return own


def gold_rows(examples: Sequence[Example], training: Training) -> list[RowSet]:
    return [RowSet(examples, reads_denials=training.labels_include_denied)]
