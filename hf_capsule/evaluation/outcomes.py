"""How each text fared."""

from collections.abc import Sequence
from typing import NamedTuple

from scipy.sparse import csr_array

from ..corpora.corpus import Example
from .scoring import Scored


class Outcome(NamedTuple):
    id: str
    text: str
    gold: list[str]
    given: list[str]

    @property
    def missed(self) -> list[str]:
        return [label for label in self.gold if label not in self.given]

    @property
    def false(self) -> list[str]:
        return [label for label in self.given if label not in self.gold]


def outcomes(scored: Scored, examples: Sequence[Example]) -> list[Outcome]:
    """A text with no id gets its number."""

    def labels(matrix: csr_array, row: int) -> list[str]:
        return [
            scored.names[at] for at in matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
        ]

    return [
        Outcome(
            one.id or str(row + 1), one.text, labels(scored.gold, row), labels(scored.chosen, row)
        )
        for row, one in enumerate(examples)
    ]
