"""New texts, cut and joined from the training texts, for teachers to label."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from .corpus import Example

_CLAUSE = re.compile(r".+?(?:[，；。、]|[,;.]\s|$)", re.DOTALL)
_UNIT = re.compile(r"(?:[A-Za-z]+|\d+|\S)\s*")  # an English word, or a Chinese character
_BALANCE = 0.5  # 0 draws texts evenly, and 1 draws labels evenly


def augmented_texts(examples: Sequence[Example], count: int, seed: int) -> list[str]:
    """Edits of training texts, more often of those with a rare label."""
    draw = random.Random(seed)
    counts = Counter(label for example in examples for label in example.labels)
    rarity = (min(map(counts.__getitem__, e.labels), default=len(examples)) for e in examples)
    turns = list(accumulate(count**-_BALANCE for count in rarity))

    def pick() -> str:
        return draw.choices(examples, cum_weights=turns)[0].text

    def clauses(text: str) -> str:
        parts = _CLAUSE.findall(text)
        start = draw.randrange(len(parts))
        return "".join(parts[start : start + draw.randint(1, max(1, len(parts) // 2))])

    def halves(text: str) -> tuple[list[str], list[str]]:
        units = _UNIT.findall(text)
        cut = round(len(units) * draw.uniform(0.25, 0.75))
        return units[:cut], units[cut:]

    def join() -> str:
        first = clauses(pick()).rstrip("，；。、,;. ")
        return first + (", " if first.isascii() else draw.choice("，、或")) + clauses(pick())

    def splice() -> str:
        return "".join(halves(pick())[0] + halves(pick())[1])

    def shorten() -> str:
        head, tail = halves(clauses(pick()))
        return "".join(head + tail[draw.randint(0, len(tail) // 2) :])

    return [draw.choice((join, splice, shorten))() for _ in range(count)]
