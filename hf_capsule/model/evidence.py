"""The phrases that drove a label."""

import numpy as np

from .results import Phrase, Span

_MAX_PHRASES = 5
_WEAKEST = 0.2  # of the strongest word's weight
_FIRST_CHINESE = "\u3400"
_JOINTS = ("'", "’", "-")
_GLUE = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "had", "has", "her", "his", "in", "is"}
)
_GLUE |= {"of", "on", "or", "that", "the", "to", "was", "were", "which", "with"}


def phrases(text: str, word_offsets: list[Span], strengths: np.ndarray) -> list[list[Phrase]]:
    """Each label's phrases, from `strengths` [labels, tokens] and the span of each token's word."""
    firsts = [
        index
        for index, (start, _) in enumerate(word_offsets[: strengths.shape[1]])
        if index == 0 or start != word_offsets[index - 1][0]
    ]
    words = [word_offsets[index] for index in firsts]
    return [_strongest(text, words, row) for row in np.add.reduceat(strengths, firsts, axis=1)]


def _strongest(text: str, words: list[Span], strengths: np.ndarray) -> list[Phrase]:
    """The strongest words, strongest first. In English each brings the word on either side."""

    def word(index: int) -> str:
        return text[slice(*words[index])].lower() if 0 <= index < len(words) else ""

    def widen(index: int, step: int) -> int:
        if word(index + step) in _JOINTS and word(index + 2 * step).isalnum():  # "Crohn's"
            return index + 2 * step
        for _ in range(1 + word(index + step).isdigit()):  # "type 2 diabetes"
            neighbour = word(index + step)
            if not neighbour.isalnum() or neighbour in _GLUE or neighbour >= _FIRST_CHINESE:
                break
            index += step
        return index

    runs: list[list[int]] = []
    peaks = np.argsort(-strengths, kind="stable")[: 2 * _MAX_PHRASES]
    for peak in sorted(peaks[strengths[peaks] > _WEAKEST * strengths.max()].tolist()):
        first, last = widen(peak, -1), widen(peak, 1)
        while runs and first <= runs[-1][1] + 1:
            previous = runs.pop()
            first, last = min(first, previous[0]), max(last, previous[1])
        runs.append([first, last])

    found = []
    for first, last in runs:
        start, end = words[first][0], words[last][1]
        weight = float(strengths[first : last + 1].sum())
        found.append(Phrase(start=start, end=end, text=text[start:end], weight=weight))
    return sorted(found, key=lambda phrase: -phrase["weight"])[:_MAX_PHRASES]
