"""Exact terms. A network blurs these, and a lexicon knows no paraphrase, so a coder uses both."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from .rules import Rules

_WORD = re.compile(r"[^\W\d_]+|\d+|,")
_SHORTEST_MISSPELLING = 6
_MOST_STEMS = 200_000  # remembered


class Lexicon:
    """Terms are matched whatever their word order, inflection and small words."""

    def __init__(self, codes: dict[str, str], rules: Rules) -> None:
        self.codes, self.wording = codes, rules.wording
        self._small, self._sides = set(self.wording["small_words"]), rules.side_words
        self._edits = [(re.compile(old), new) for old, new in self.wording["stemming"].items()]
        self._stems: dict[str, str] = {}
        self._near: dict[str, dict[str, list[str]]] = {}

    def stems(self, phrase: str) -> list[str]:
        """Its words that matter. Those that it says are absent get a minus."""
        if not phrase.isascii():
            phrase = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", phrase))
        stems, sign = [], ""
        for word in _WORD.findall(phrase.lower()):
            if word in self.wording["absent"]:
                sign = "-"
            elif word == "," or word in self.wording["present"]:
                sign = ""
            elif word not in self._small:
                stems.append(sign + (self._stems.get(word) or self._stem(word)))
        return stems

    def _stem(self, word: str) -> str:
        stem = self.wording["same_words"].get(word, word)
        if len(stem) > 3:
            for pattern, replacement in self._edits:
                stem = pattern.sub(replacement, stem)
        if len(self._stems) < _MOST_STEMS:
            self._stems[word] = stem
        return stem

    def knows(self, word: str) -> bool:
        """Whether the word may be part of a term."""
        return all(stem in self.words for stem in self.stems(word))

    @staticmethod
    def key(stems: Iterable[str]) -> str:
        return " ".join(sorted(set(stems)))

    def find(self, stems: list[str]) -> str | None:
        """The term's code as it stands, else without its side, else with its spelling mended."""
        sideless = [stem for stem in stems if stem not in self._sides]
        found = self.codes.get(self.key(stems)) or self.codes.get(self.key(sideless))
        if not found and any(self._is_misspelt(stem) for stem in sideless):
            return self.codes.get(self.key(map(self._mend, sideless)))
        return found

    def _is_misspelt(self, stem: str) -> bool:
        return len(stem) >= _SHORTEST_MISSPELLING and stem not in self.words

    def _mend(self, stem: str) -> str:
        """The known word that is one slip away, with the same first letter."""
        if not self._is_misspelt(stem) or len(stem) > 40:
            return stem
        near = {
            word
            for short in _shortened(stem)
            for word in self._by_shortened(stem[0]).get(short, ())
        }
        return max(sorted(near), key=self.codes.__contains__, default=stem)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(" ".join(self.codes).split())

    def _by_shortened(self, letter: str) -> dict[str, list[str]]:
        if letter not in self._near:
            index = defaultdict(list)
            for word in self.words:
                if word[0] == letter and len(word) >= _SHORTEST_MISSPELLING - 1:
                    for short in _shortened(word):
                        index[short].append(word)
            self._near[letter] = index
        return self._near[letter]


def _shortened(word: str) -> Iterator[str]:
    """Two words are a slip apart if they share one of these."""
    yield word
    yield from (word[:at] + word[at + 1 :] for at in range(1, len(word)))
