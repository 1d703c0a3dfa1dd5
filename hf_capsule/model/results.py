"""What a prediction is made of."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

Span = tuple[int, int]


class Phrase(TypedDict):
    start: int
    end: int
    text: str
    weight: float  # its share of the label's connection strength


class Label(TypedDict):
    label: str
    score: float
    title: NotRequired[str]
    evidence: NotRequired[list[Phrase]]


class Prediction(list[Label]):
    """A text's labels, best first. If the model did not read the text, `skipped` says why."""

    def __init__(self, labels: Iterable[Label] = (), skipped: str | None = None) -> None:
        super().__init__(labels)
        self.skipped = skipped
