"""New texts, cut and joined from the training texts, for teachers to label."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from statistics import median

from ..corpora.corpus import Example

_CLAUSE = re.compile(r".+?(?:[，；。、]|[,;.]\s|$)", re.DOTALL)
_UNIT = re.compile(r"(?:&\w+;|[A-Za-z]+|\d+|\S)\s*")  # an English word, or a Chinese character
_NUMBERING = re.compile(r"^\W*(?:\d+\s*[).）、．](?!\d)|[①-⒛])\s*")
_BALANCE = 0.5  # 0 draws texts evenly, and 1 draws labels evenly
_UNLABELLED = 4  # such a text is drawn as if its label were this many times as common as the median


def augmented_texts(examples: Sequence[Example], count: int, seed: int) -> list[str]:
    """Edits of training texts, more often of those with a rare label."""
    draw = random.Random(seed)
    counts = Counter(label for example in examples for label in example.labels)
    usual = median(counts.values()) * _UNLABELLED if counts else 1
    rarity = (min(map(counts.__getitem__, e.labels), default=usual) for e in examples)
    turns = list(accumulate(uses**-_BALANCE for uses in rarity))

    alike = defaultdict(list)
    for example in examples:
        alike[frozenset(example.labels)].append(example)

    def pick() -> Example:
        return draw.choices(examples, cum_weights=turns)[0]

    def clauses() -> str:
        text = pick().text
        parts = _CLAUSE.findall(_NUMBERING.sub("", text) or text)
        start = draw.randrange(len(parts))
        return "".join(parts[start : start + draw.randint(1, max(1, len(parts) // 2))])

    def halves(text: str) -> tuple[list[str], list[str]]:
        units = _UNIT.findall(text)
        cut = round(len(units) * draw.uniform(0.25, 0.75))
        return units[:cut], units[cut:]

    def join() -> str:
        first = clauses().rstrip("，；。、,;. ")
        return first + (", " if first.isascii() else draw.choice("，、或")) + clauses()

    def splice() -> str:
        first = pick()
        second = draw.choice(alike[frozenset(first.labels)]) if draw.random() < 0.5 else pick()
        return "".join(halves(first.text)[0] + halves(second.text)[1])

    def shorten() -> str:
        head, tail = halves(clauses())
        return "".join(head + tail[draw.randint(0, len(tail) // 2) :])

    def substitute() -> str:
        """A few of a text's words give way to a few of another's, or to none."""
        own, other = _UNIT.findall(pick().text), _UNIT.findall(pick().text)
        at, source = draw.randint(0, len(own)), draw.randint(0, len(other))
        own[at : at + draw.randint(0, 1 + len(own) // 4)] = other[source:][: draw.randint(0, 5)]
        return "".join(own or other)

    return [draw.choice((join, splice, shorten, substitute, substitute))() for _ in range(count)]
