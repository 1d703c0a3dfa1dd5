"""Choosing a text's labels from its scores."""

from dataclasses import dataclass
from itertools import chain
from numbers import Integral

import numpy as np

from .errors import CapsuleError
from .results import LEVELS, SCOPES, Prediction
from .settings import Settings


@dataclass(frozen=True)
class Selection:
    """What to report of each text.

    By default that is the winner or, for a multi-label model, the labels over its threshold.

    Args:
        threshold: give the labels that score this much.
        top_k: give this many at most. Alone, it asks for the best whatever their scores.
        evidence: add the phrases behind each label.
        level: of a coder's labels: `billable`, the default, or `category`.
        scope: which of a coder's mentions count: `encounter`, the default, gives what a coder
            would report; `present`, all that the patient has or had; `all`, every one.
        criteria: each text is an eligibility section, whose criteria are labelled one by one.
    """

    threshold: float | None = None
    top_k: int | None = None
    evidence: bool = False
    level: str | None = None
    scope: str | None = None
    criteria: bool = False

    def __post_init__(self) -> None:
        if self.top_k is not None and not (isinstance(self.top_k, Integral) and self.top_k >= 1):
            raise CapsuleError(f"top_k must be a whole number from 1, not {self.top_k!r}.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise CapsuleError(f"threshold must be between 0 and 1, not {self.threshold!r}.")

        for name, choices in (("level", LEVELS), ("scope", SCOPES)):
            if getattr(self, name) not in (None, *choices):
                raise CapsuleError(f"{name} must be one of {', '.join(choices)}.")

    def check_without_mentions(self, config: Settings) -> None:
        """A model that scores whole texts has one level, and finds what the patient has."""
        if self.level not in (None, config.level) or self.scope not in (None, "present"):
            raise CapsuleError("This model finds no mentions: leave out `level` and `scope`.")

    def limits(self, config: Settings) -> tuple[float, int | None]:
        """The lowest score to give, and the most labels."""
        if self.threshold is not None or self.top_k is not None:
            return self.threshold or 0.0, self.top_k
        return (config.threshold, None) if config.multi_label else (0.0, 1)

    def choose(self, scores: np.ndarray, config: Settings) -> list[Prediction]:
        """The labels of each row of `scores` [texts, labels]."""
        lowest, most = self.limits(config)
        counts = (scores >= lowest).sum(1).clip(max=most)
        names, titles = config.id2label, config.label_titles or {}
        longest = max(counts.max(initial=0), 1)
        best = np.argpartition(-scores, longest - 1)[:, :longest]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1)), 1)
        ranked = zip(best.tolist(), np.take_along_axis(scores, best, 1).tolist(), strict=True)
        predictions = [
            Prediction([{"label": names[ids[at]], "score": own[at]} for at in range(count)])
            for (ids, own), count in zip(ranked, counts.tolist(), strict=True)
        ]
        for label in chain(*predictions) if titles else ():
            if label["label"] in titles:
                label["title"] = titles[label["label"]]
        return predictions
