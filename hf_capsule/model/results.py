"""What a prediction is made of."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

Span = tuple[int, int]
LEVELS = ("billable", "category")
SCOPES = ("encounter", "present", "all")


class Phrase(TypedDict):
    start: int
    end: int
    text: str
    weight: float  # its share of the label's connection strength


class Label(TypedDict):
    label: str
    score: float
    category: NotRequired[str]  # from a coder
    title: NotRequired[str]
    evidence: NotRequired[list[Phrase]]
    rule: NotRequired[str]  # with evidence, the guideline that made a code


class Mention(TypedDict):
    start: int
    end: int
    text: str
    code: str  # of the condition itself, whatever its status
    status: str  # present, denied, uncertain, historical, hypothetical or family
    section: str | None
    reason: NotRequired[str]  # why it stands behind no label


class Prediction(list[Label]):
    """A text's labels, best first.

    Attributes:
        skipped: why the model did not read the text, if it did not.
        mentions: from a coder that was asked for evidence, all that it found.
    """

    def __init__(self, labels: Iterable[Label] = (), skipped: str | None = None) -> None:
        super().__init__(labels)
        self.skipped = skipped
        self.mentions: list[Mention] | None = None
