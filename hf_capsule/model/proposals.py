"""A coder's network on notes: the spans that it takes for mentions, and what it makes of each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import exp
from typing import NamedTuple

import numpy as np

from .code_table import CodeTable
from .segmentation import Tokens

_LEAST_SHARE = 0.01  # of a category that is kept, beside the best
_WINDOW = 4096  # tokens that the network reads at once, which bounds its memory
_LEAST_ODDS = 0.001  # of a leaf that is kept, beside the best of its category
LONE_WORDS = 12  # a text of more is no lone diagnosis
SHORT_TOKENS = 3 * LONE_WORDS


class Proposal(NamedTuple):
    """What the network makes of a span of characters."""

    start: int
    end: int
    chance: float  # that it is a mention; 0 for a faint hint of one
    categories: list[tuple[str, float]]  # the likeliest, with their shares
    query: np.ndarray  # times a leaf's vector, the leaf's logit within its category

    @property
    def certainty(self) -> float:
        return self.chance * self.categories[0][1] if self.categories else 0.0


class LeafVectors(dict[tuple[int, int], np.ndarray]):
    """Those of each range of leaves, which the network makes when a mention first needs them."""

    def __init__(self, make: Callable[[np.ndarray], np.ndarray]) -> None:
        self.make = make

    def __missing__(self, leaves: tuple[int, int]) -> np.ndarray:
        return self.setdefault(leaves, self.make(np.arange(*leaves, dtype=np.int64)))


@dataclass
class Found:
    start: int
    end: int
    code: str  # billable
    score: float
    status: str
    section: str | None
    stems: frozenset[str] = frozenset()
    alternatives: list[tuple[str, float]] = field(default_factory=list)  # other leaves
    other_side: str | None = None  # the second code, where both sides have no code together
    side_is_open: bool = False  # its code has sided forms, and its sentence names no side
    is_title: bool = False  # it opens a line or an item, as a problem's name does
    is_lone: bool = False  # it is all that the text says
    reason: str | None = None  # why it was not coded


#: A text's mentions and faint hints of others and, if it is short, all of it as one.
Proposed = tuple[list[Proposal], Proposal | None]


def windows(text: str, tokens: Tokens) -> Iterator[Tokens]:
    """A long note in parts, each ended at a sentence's end if there is one near its limit."""
    edges, ends = [0], tokens.offsets[:, 1]
    while len(tokens.ids) - edges[-1] > _WINDOW:
        limit = edges[-1] + _WINDOW * 3 // 4  # so that the last part is never short
        start, end = ends[limit - _WINDOW // 4], ends[limit]
        stop = max(text.rfind(mark, start, end) for mark in (". ", "\n", "。"))
        edges.append(limit if stop < 0 else int(ends.searchsorted(stop + 1, side="right")))
    for first, last in pairwise([*edges, len(tokens.ids)]):
        yield Tokens(*(part[first:last] for part in tokens))  # type: ignore[arg-type]


def propose(
    outputs: list[np.ndarray], texts: list[Tokens], names: dict[int, str], insist: bool
) -> list[Proposed]:
    """From the `mentions` task. If we `insist`, even very unlikely categories are kept."""
    chances, spans, wholes, categories, shares, queries = outputs
    counts = (shares >= (0 if insist else _LEAST_SHARE) * shares[:, :1]).sum(1).tolist()
    likeliest = [
        [(names[at], share) for at, share in zip(ids[:count], own, strict=False)]
        for ids, own, count in zip(categories.tolist(), shares.tolist(), counts, strict=True)
    ]
    edges = np.pad(spans, ((0, 0), (1, 1)))
    rows, firsts = np.nonzero((spans > 0) & (spans != edges[:, :-2]))
    lasts = np.nonzero((spans > 0) & (spans != edges[:, 2:]))[1]
    numbers = spans[rows, firsts]
    means = np.bincount(spans.ravel(), chances.ravel())[numbers] / (lasts + 1 - firsts)

    found: list[list[Proposal]] = [[] for _ in texts]
    places = (part.tolist() for part in (numbers, rows, firsts, lasts, means))
    for span, row, first, last, mean in zip(*places, strict=True):
        words = texts[row].word_offsets
        chance, own = (mean, likeliest[span]) if span < len(likeliest) else (0.0, [])
        start, end = words.item(first, 0), words.item(last, 1)
        found[row].append(Proposal(start, end, chance, own, queries[span]))
    return [
        (proposals, Proposal(0, 0, chance, likeliest[span], queries[span]) if span else None)
        for proposals, chance, span in zip(
            found, chances.max(1).tolist(), wholes.tolist(), strict=True
        )
    ]


def leaf_scores(
    shares: Iterable[tuple[str, float]], query: np.ndarray, table: CodeTable, vectors: LeafVectors
) -> dict[str, float]:
    """Each code's share, spread over its leaves as the query likes them."""
    scores: dict[str, float] = {}
    for code, share in shares:
        first, last = table.ranges[code]
        logits = vectors[first, last].dot(query).tolist() if last - first > 1 else [0.0]
        top = max(logits)
        odds = [exp(logit - top) for logit in logits]
        share /= sum(odds)
        for leaf, own in zip(table.leaves[first:last], odds, strict=True):
            if own >= _LEAST_ODDS:
                scores[leaf] = scores.get(leaf, 0) + share * own
    return scores
