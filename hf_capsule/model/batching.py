"""Grouping texts of like length, so that little padding is read."""

from collections.abc import Iterator, Sequence

import numpy as np

# A CPU is fastest on what stays in its cache, and a GPU on much at once.
_PORTION_CHARACTERS = {False: 24_000, True: 4_000_000}
_BATCH_TOKENS = {False: 2_048, True: 131_072}
_FEWEST, _STRETCH = 4, 8  # an LSTM is slow on fewer rows, so they may take this many times the room


def portions(lengths: Sequence[int], on_gpu: bool) -> Iterator[list[int]]:
    """The rows of the texts that are cut into tokens, and labelled, together."""
    return _groups(lengths, _PORTION_CHARACTERS[on_gpu], len(lengths))


def batches(lengths: Sequence[int], on_gpu: bool, most_rows: int) -> Iterator[list[int]]:
    """The rows that the network reads together."""
    return _groups(lengths, _BATCH_TOKENS[on_gpu], most_rows)


def _groups(lengths: Sequence[int], room: int, most_rows: int) -> Iterator[list[int]]:
    order, start = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True), 0
    while start < len(order):
        longest = max(lengths[order[start]], 1)
        size = max(room // longest, min(_FEWEST, _STRETCH * room // longest))
        size = max(min(size, most_rows), 1)
        yield order[start : start + size]
        start += size


def pad_rows(rows: Sequence[Sequence[int] | np.ndarray], width: int | None = None) -> np.ndarray:
    """With zeros on the right, to `width` or else the longest row's, which is at least 1."""
    lengths = np.fromiter(map(len, rows), int, len(rows))
    padded = np.zeros((len(rows), lengths.max(initial=1) if width is None else width), np.int64)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded
