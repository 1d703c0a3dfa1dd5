"""A coder's network on notes: the spans that it takes for mentions, and what it makes of each."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from .mentions import Proposal
from .segmentation import Tokens

_LEAST_SHARE = 0.01  # of a category that is kept, beside the best
_WINDOW = 4096  # tokens that the network reads at once, which bounds its memory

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
    chances, is_mention, spans, wholes, categories, shares, queries = outputs
    counts = (shares >= (0 if insist else _LEAST_SHARE) * shares[:, :1]).sum(1).tolist()
    likeliest = [
        [(names[at], share) for at, share in zip(ids[:count], own, strict=False)]
        for ids, own, count in zip(categories.tolist(), shares.tolist(), counts, strict=True)
    ]
    edges = np.pad(spans, ((0, 0), (1, 1)))
    rows, firsts = np.nonzero((spans > 0) & (spans != edges[:, :-2]))
    lasts = np.nonzero((spans > 0) & (spans != edges[:, 2:]))[1]
    sums = np.bincount(spans.ravel(), (chances * is_mention).ravel())[1:]
    means = sums / (lasts + 1 - firsts)

    found: list[list[Proposal]] = [[] for _ in texts]
    places = zip(rows.tolist(), firsts.tolist(), lasts.tolist(), means.tolist(), strict=True)
    for span, (row, first, last, mean) in enumerate(places, 1):
        words, own = texts[row].word_offsets, likeliest[span] if mean else []
        found[row].append(
            Proposal(words.item(first, 0), words.item(last, 1), mean, own, queries[span])
        )
    return [
        (proposals, Proposal(0, 0, chance, likeliest[span], queries[span]) if span else None)
        for proposals, chance, span in zip(
            found, chances.max(1).tolist(), wholes.tolist(), strict=True
        )
    ]
