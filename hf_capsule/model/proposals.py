"""A coder's network on a batch: the spans that it takes for mentions, and what it makes of each."""

import numpy as np
import torch
from torch import Tensor

from .heads import Encoded
from .mentions import LONE_WORDS, Proposal
from .modeling_capsule import CapsuleForSequenceClassification
from .segmentation import Tokens

_CATEGORIES, _LEAST_SHARE = 5, 0.01  # of those that a mention's alternatives come from
_FAINT = 0.03  # words with this chance are worth a look in the lexicon
_SHORT = 3 * LONE_WORDS  # tokens
_CHUNK = 4096  # mentions that are routed together


def propose(
    model: CapsuleForSequenceClassification, batch: Encoded, texts: list[Tokens], insist: bool
) -> list[tuple[list[Proposal], Proposal | None]]:
    """Each text's mentions and faint hints of others, and if it is short, all of it as one.

    If we `insist` on alternatives, even very unlikely categories are kept.
    """
    head, least = model.capsule.head, 0 if insist else _LEAST_SHARE
    mentions, chances = head.find(batch)
    pooled = head.pool(batch, mentions)
    wholes = head.pool(batch, batch.mask.long())[:, 1] if len(texts[-1].ids) <= _SHORT else None
    numbers, chance = mentions.cpu().numpy(), chances.cpu().numpy()
    rows, firsts, lasts = _runs(numbers)
    sums = np.pad(chance.cumsum(1, dtype=float), ((0, 0), (1, 0)))
    means = (sums[rows, lasts + 1] - sums[rows, firsts]) / (lasts + 1 - firsts)

    found: list[list[Proposal]] = [[] for _ in texts]
    routed = _route(model, pooled[rows, numbers[rows, firsts]], least)
    places = zip(
        rows.tolist(), firsts.tolist(), lasts.tolist(), means.tolist(), routed, strict=True
    )
    for row, first, last, mean, own in places:
        words = texts[row].word_offsets
        found[row].append(Proposal(words[first][0], words[last][1], mean, *own))
    faint = _runs(((chance > _FAINT) & (numbers == 0)).astype(int))
    queries = head.leaves.queries(pooled[:, 0]).float().cpu().numpy()
    for row, first, last in zip(*(part.tolist() for part in faint), strict=True):
        words = texts[row].word_offsets
        found[row].append(Proposal(words[first][0], words[last][1], 0.0, [], queries[row]))
    for proposals in found:
        proposals.sort(key=lambda proposal: proposal.start)
    if wholes is None:
        return [(proposals, None) for proposals in found]
    return [
        (proposals, Proposal(0, 0, float(own.max()), *whole) if len(text.ids) <= _SHORT else None)
        for proposals, text, own, whole in zip(
            found, texts, chance, _route(model, wholes, least), strict=True
        )
    ]


def _runs(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, and the first and last position, of each run of one number other than 0."""
    edges = np.pad(numbers, ((0, 0), (1, 1)))
    rows, firsts = np.nonzero((numbers > 0) & (numbers != edges[:, :-2]))
    return rows, firsts, np.nonzero((numbers > 0) & (numbers != edges[:, 2:]))[1]


def _route(
    model: CapsuleForSequenceClassification, capsules: Tensor, least: float
) -> list[tuple[list[tuple[str, float]], np.ndarray]]:
    """Each capsule's likeliest categories, and its query for their leaves."""
    names, routed = model.config.id2label, []
    for part in torch.split(capsules, _CHUNK):
        shares = model.readout.log_shares(part, model.capsule.labels.weight)[:, :-1]
        best, ids = shares.topk(min(_CATEGORIES, len(names)))
        queries = model.capsule.head.leaves.queries(part).float().cpu().numpy()
        for own, own_ids, query in zip(best.exp().tolist(), ids.tolist(), queries, strict=True):
            categories = [
                (names[at], share)
                for at, share in zip(own_ids, own, strict=True)
                if share >= least * own[0]
            ]
            routed.append((categories, query))
    return routed
