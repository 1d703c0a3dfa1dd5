"""Exact terms. A network blurs these, and a lexicon knows no paraphrase, so a coder uses both."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from .rules import LETTERS, Rules

_WORD = re.compile(rf"{LETTERS}|[\u3400-\u9fff]|\d+|,")
_ACCENT = re.compile("[\u0300-\u036f]")
_SIGNS = ("-", "")
_SHORTEST_MISSPELLING = 6
_MOST_WORDS = 200_000  # remembered


class Lexicon:
    """Terms are matched whatever their word order, inflection and small words."""

    def __init__(self, codes: dict[str, str], rules: Rules) -> None:
        self.codes, self.wording = codes, rules.wording
        self._signs = dict.fromkeys(self.wording["absent"], "-")
        self._signs |= dict.fromkeys([",", *self.wording["present"]], "")
        self._small = set(self.wording["small_words"]).difference(self._signs)
        self._sides = rules.side_words
        self._edits = [(re.compile(old), new) for old, new in self.wording["stemming"].items()]
        self._parts: dict[str, list[str]] = {}
        self._near: dict[str, dict[str, list[str]]] = {}

    def stems(self, phrase: str) -> list[str]:
        return self.stems_of(phrase.split())

    def stems_of(self, words: Iterable[str]) -> list[str]:
        """Those that matter. Those that the words say are absent get a minus."""
        stems, sign, known = [], "", self._parts
        for word in words:
            for part in known[word] if word in known else self.parts(word):
                if part in _SIGNS:
                    sign = part
                else:
                    stems.append(sign + part)
        return stems

    def parts(self, word: str) -> list[str]:
        """A word's stems, with a sign in place of each that says absent or present."""
        if word in self._parts:
            return self._parts[word]
        plain = _ACCENT.sub("", unicodedata.normalize("NFKD", word)).lower()
        parts = [self._stem(one) for one in _WORD.findall(plain) if one not in self._small]
        if len(self._parts) < _MOST_WORDS:
            self._parts[word] = parts
        return parts

    def _stem(self, word: str) -> str:
        if word in self._signs:
            return self._signs[word]
        stem = self.wording["same_words"].get(word, word)
        for pattern, replacement in (
            self._edits if len(stem) > 3 and stem not in self._sides else ()
        ):
            stem = pattern.sub(replacement, stem)
        return stem

    def knows(self, word: str) -> bool:
        """Whether the word may be part of a term."""
        return self._known_parts.issuperset(self.parts(word))

    @cached_property
    def _known_parts(self) -> frozenset[str]:
        return self.words.union(_SIGNS)

    @staticmethod
    def key(stems: Iterable[str]) -> str:
        return " ".join(sorted(set(stems)))

    def find(self, stems: list[str]) -> str | None:
        """The term's code as it stands, else without its side, else with its spelling mended."""
        if found := self.codes.get(self.key(stems)):
            return found
        sideless = [stem for stem in stems if stem not in self._sides]
        found = self.codes.get(self.key(sideless))
        if not found and not self.words.issuperset(sideless):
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
        return frozenset(chain.from_iterable(map(str.split, self.codes)))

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
