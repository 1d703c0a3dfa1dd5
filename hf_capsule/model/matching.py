"""Finding a table's terms in a text, whole or in part, and describing how well each one fits."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log1p
from typing import NamedTuple

import numpy as np

from .layout import STOPS, Layout
from .lexicon import Lexicon

_CLAUSE_EDGES = frozenset(',、:()[]"')
_LEAST_COVER = 0.4  # of a term's weight
_MOST = 40  # matches in a sentence
_LONGEST_SENTENCE = 60  # stems
_FURTHEST = 12  # stems between two that match
FEATURES = 24  # of a match


class Known(NamedTuple):
    """A term, and what the training notes said of it."""

    stems: str  # in their order, with spaces between
    code: str
    is_name: bool  # from the table, and not from the notes
    seen: int = 0  # notes that have it
    right: int = 0  # those of them that have its code


class Sentence(NamedTuple):
    stems: list[str]
    words: list[int]  # that each stem is of
    clauses: list[int]  # likewise
    capitals: list[bool]  # whether that word is in capitals, as an abbreviation is


class Match(NamedTuple):
    first: int  # word
    last: int
    code: str
    features: list[float]  # stored judges depend on their order


def sentences(layout: Layout, lexicon: Lexicon) -> Iterator[Sentence]:
    own, clause = Sentence([], [], [], []), 0
    for at, word in enumerate([*layout.words, "\n"]):
        clause += word in _CLAUSE_EDGES
        if own.stems and (word in STOPS or len(own.stems) >= _LONGEST_SENTENCE):
            yield own
            own = Sentence([], [], [], [])
        for stem in filter(None, lexicon.parts(word)):
            own.stems.append(stem)
            own.words.append(at)
            own.clauses.append(clause)
            own.capitals.append(layout.text[layout.starts[at] : layout.ends[at]].isupper())


class Matcher:
    """A stem weighs as much as it is rare among the terms."""

    def __init__(self, terms: Sequence[Known], uses: dict[str, int]) -> None:
        self.terms, self.uses = terms, uses
        postings = defaultdict(list)
        self.seen, self.right = Counter[str](), Counter[str]()  # of all of a code's names
        for number, term in enumerate(terms):
            if term.is_name and term.seen:
                self.seen[term.code] += term.seen
                self.right[term.code] += term.right
            for stem in set(term.stems.split()):
                postings[stem].append(number)
        self.postings = {stem: np.array(own) for stem, own in postings.items()}
        self.weights = {stem: log1p(len(terms) / len(own)) for stem, own in postings.items()}
        self.totals = self._overlaps(list(postings))
        self.trust = np.array([(1 + term.right) ** 0.15 for term in terms])

    def _overlaps(self, stems: list[str]) -> np.ndarray:
        """The weight that each term shares with these distinct stems."""
        owners = [self.postings[stem] for stem in stems]
        weights = np.repeat([self.weights[stem] for stem in stems], list(map(len, owners)))
        return np.bincount(np.concatenate(owners), weights, len(self.terms))

    def matches(self, sentence: Sentence) -> list[Match]:
        places = defaultdict(list)
        for at, stem in enumerate(sentence.stems):
            if stem in self.postings:
                places[stem].append(at)
        if not places:
            return []
        overlaps = self._overlaps(list(places))
        near = np.flatnonzero(overlaps >= _LEAST_COVER * self.totals)
        promise = (
            (overlaps[near] / self.totals[near]) ** 2 * overlaps[near] ** 0.5 * self.trust[near]
        )
        best = near[np.argsort(-promise, kind="stable")[: _MOST + 2 * len(places)]]
        return _with_rivals([self._match(sentence, places, at) for at in best.tolist()])

    def _match(self, sentence: Sentence, places: dict[str, list[int]], number: int) -> Match:
        term = self.terms[number]
        stems, total = term.stems.split(), self.totals.item(number)
        found = self._closest([stem for stem in dict.fromkeys(stems) if stem in places], places)
        first, last = found[0], found[-1] + 1
        window, clauses = sentence.stems[first:last], sentence.clauses
        shared = sum(self.weights[sentence.stems[at]] for at in found)
        pairs = set(pairwise(window))
        before = clauses[:first].count(clauses[first])
        after = clauses[last:].count(clauses[last - 1])
        features = [
            shared / total,
            log1p(shared),
            log1p(max(total - shared, 0)),
            len(found) == len(set(stems)),
            window == stems,
            log1p(len(stems)),
            log1p(len(window) - len(found)),
            (1 + sum(map(pairs.__contains__, pairwise(stems)))) / len(stems),
            clauses[first] != clauses[last - 1],
            log1p(before),
            log1p(after),
            log1p(len(sentence.stems)),
            stems[-1] in window,
            term.is_name,
            log1p(term.right),
            log1p(term.seen - term.right),
            (term.right + 0.5) / (term.seen + 1),
            log1p(self.uses.get(term.code, 0)),
            (self.right[term.code] + 0.5) / (self.seen[term.code] + 1),
            log1p(len(term.stems) - len(stems)),
            all(sentence.capitals[first:last]),
        ]
        return Match(sentence.words[first], sentence.words[last - 1] + 1, term.code, features)

    def _closest(self, stems: list[str], places: dict[str, list[int]]) -> list[int]:
        """A place for each stem, as near the rarest as can be. A stem that is far off gets none."""

        def around(anchor: int) -> list[int]:
            nearest = (min(places[stem], key=lambda at: abs(at - anchor)) for stem in stems)
            return sorted(at for at in nearest if abs(at - anchor) <= _FURTHEST)

        choices = map(around, places[max(stems, key=self.weights.__getitem__)])
        return min(choices, key=lambda found: (-len(found), found[-1] - found[0]))


def _with_rivals(matches: list[Match]) -> list[Match]:
    """Each also gets how it compares with the other codes' matches of the same words."""
    if not matches:
        return []
    firsts, lasts, codes = (np.array(part) for part in list(zip(*matches, strict=True))[:3])
    cover, weight, gaps, whole = np.array([one.features for one in matches]).T[[0, 1, 6, 3]]
    strength = cover * weight - 0.3 * gaps
    rivals = (firsts[:, None] < lasts) & (firsts < lasts[:, None]) & (codes[:, None] != codes)
    around = rivals & (firsts <= firsts[:, None]) & (lasts[:, None] <= lasts)
    around &= (weight > weight[:, None]) & (whole > 0) & (gaps == 0)
    lead = strength - (rivals * strength).max(1)
    ahead = np.log1p((rivals & (strength > strength[:, None])).sum(1))
    for one, *more in zip(
        matches, lead.tolist(), ahead.tolist(), around.any(1).tolist(), strict=True
    ):
        one.features.extend(more)
    return matches
