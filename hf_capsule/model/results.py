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


class Part(TypedDict):
    start: int
    end: int
    text: str
    label: str
    score: float


class Label(TypedDict):
    label: str
    score: float
    category: NotRequired[str]  # from a coder
    title: NotRequired[str]
    evidence: NotRequired[list[Phrase]]
    rule: NotRequired[str]  # with evidence, the guideline that made a code
    parts: NotRequired[list[Part]]  # of a criterion that is of several kinds


class Mention(TypedDict):
    start: int
    end: int
    text: str
    code: str  # of the condition itself, whatever its status
    status: str  # present, denied, uncertain, historical, hypothetical or family
    section: str | None
    reason: NotRequired[str]  # why it stands behind no label


class Criterion(TypedDict):
    start: int
    end: int
    text: str
    section: str | None  # inclusion or exclusion
    labels: list[Label]
    skipped: NotRequired[str]


class Prediction(list[Label]):
    """A text's labels, best first.

    Attributes:
        skipped: why the model did not read the text, if it did not.
        mentions: from a coder that was asked for evidence, all that it found.
        criteria: if the text was read as an eligibility section, each of its criteria.
    """

    def __init__(self, labels: Iterable[Label] = (), skipped: str | None = None) -> None:
        super().__init__(labels)
        self.skipped = skipped
        self.mentions: list[Mention] | None = None
        self.criteria: list[Criterion] | None = None

    def as_line(self) -> dict[str, object]:
        """As `--json` prints it."""
        parts = {"mentions": self.mentions, "criteria": self.criteria, "skipped": self.skipped}
        return {"labels": self} | {name: part for name, part in parts.items() if part is not None}
