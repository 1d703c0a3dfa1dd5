"""The phrases that drove a label."""

from typing import Any, TypedDict

import numpy as np
import torch
from torch import Tensor

from .heads import Encoded
from .normalization import Span

_MAX_PHRASES = 5
_WEAKEST = 0.05  # of the strongest position's weight
_LONGEST_WORD = 40  # pieces
_GLUE = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "had", "has", "her", "his", "in", "is"}
)
_GLUE |= {"of", "on", "or", "that", "the", "to", "was", "were", "which", "with"}


class Phrase(TypedDict):
    start: int
    end: int
    text: str
    weight: float  # its share of the label's connection strength


def connection_strengths(model: Any, text: Encoded, label_ids: Tensor) -> Tensor:
    """How much each position of one text counts for each label: [labels, T], rows summing to 1.

    These are the couplings where the head routes to each label apart. Other heads have none, and
    get each state's gradient times its value.
    """
    head = model.capsule.head
    if head.per_label:
        strengths = head.couplings(text, label_ids)[0].T
    else:
        with torch.enable_grad():
            states = text.states.detach().requires_grad_()
            logits = model.classify(text._replace(states=states))[0, label_ids]
            slopes = [torch.autograd.grad(one, states, retain_graph=True)[0] for one in logits]
        strengths = (torch.cat(slopes) * text.states).sum(-1).relu()
    strengths = strengths.float()
    return strengths / strengths.sum(-1, keepdim=True).clamp(min=1e-12)


def phrases(text: str, offsets: list[Span], strengths: np.ndarray) -> list[Phrase]:
    """The strongest positions, each with the word on either side; strongest first."""

    def token(index: int) -> str:
        return text[slice(*offsets[index])].lower() if 0 <= index < len(strengths) else ""

    def word_edge(index: int, step: int) -> int:
        """The last piece of a token's word, going one way. A Chinese character stands alone."""
        for _ in range(_LONGEST_WORD):
            left, right = sorted((index, index + step))
            pair = token(left), token(right)
            spelled = all(piece.isalnum() and piece < "\u3400" for piece in pair)
            if not spelled or offsets[left][1] != offsets[right][0]:
                break
            index += step
        return index

    def widen(peak: int, step: int) -> int:
        edge = word_edge(peak, step)
        for _ in range(1 + token(edge + step).isdigit()):  # "type 2 diabetes"
            if not token(edge + step).isalnum() or token(edge + step) in _GLUE:
                break
            edge = word_edge(edge + step, step)
        return edge

    runs: list[list[int]] = []
    peaks = np.argsort(-strengths, kind="stable")[: 2 * _MAX_PHRASES]
    for peak in sorted(peaks[strengths[peaks] > _WEAKEST * strengths.max()]):
        first, last = widen(peak, -1), widen(peak, 1)
        if runs and first <= runs[-1][1] + 1:
            runs[-1][1] = max(last, runs[-1][1])
        else:
            runs.append([first, last])

    found = []
    for first, last in runs:
        start, end = offsets[first][0], offsets[last][1]
        weight = float(strengths[first : last + 1].sum())
        found.append(Phrase(start=start, end=end, text=text[start:end], weight=weight))
    return sorted(found, key=lambda phrase: -phrase["weight"])[:_MAX_PHRASES]
