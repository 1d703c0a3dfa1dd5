"""A language's rules. They are data, saved with the model, which users can extend."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, Generic, TypeVar

from .errors import CapsuleError

RULES_FILE = "rules.json"
LETTERS = r"[^\W\d_\u3400-\u9fff]+"
#: Words, numbers, tick boxes, the signs (+), (-) and (?), line breaks, tabs and other single marks.
#: A Chinese character is a word.
WORD = re.compile(rf"({LETTERS}|\d+(?:\.\d+)*|\[\s*[xX✓✔]?\s*\]|\(\s*[-+−?]\s*\)|[^ ])")
_CHOICE = re.compile(r"\{([^{}]*)\}")

Meaning = TypeVar("Meaning")


def built_in_rules(language: str | None) -> bytes | None:
    path = Path(__file__).with_name("languages") / f"{language}.json"
    return path.read_bytes() if path.exists() else None


def expand(phrase: str) -> Iterator[str]:
    """`no {sign|signs|} of` is three phrases."""
    parts = _CHOICE.split(phrase)
    choices = [part.split("|") if number % 2 else [part] for number, part in enumerate(parts)]
    return map("".join, product(*choices))


def words_of(phrase: str) -> tuple[str, ...]:
    return tuple(word.replace(" ", "") for word in WORD.findall(phrase.lower()))


class Phrases(Generic[Meaning]):
    """Phrases with their meanings, found among a text's words."""

    def __init__(self, meanings: Iterable[tuple[str, Meaning]]) -> None:
        #: Each word leads to the next, and "" to the meanings of the phrase so far.
        self.first_words: dict[str, Any] = {}
        for pattern, meaning in meanings:
            for words in filter(None, map(words_of, expand(pattern))):
                node = self.first_words
                for word in words:
                    node = node.setdefault(word, {})
                node.setdefault("", []).append(meaning)

    def at(self, words: list[str], start: int) -> list[tuple[int, list[Meaning]]]:
        """The end and meanings of each phrase that starts there, the longest first."""
        found, node, end = [], self.first_words, start
        while end < len(words) and words[end] in node:
            node, end = node[words[end]], end + 1
            if "" in node:
                found.append((end, node[""]))
        return found[::-1]

    def within(self, words: list[str], start: int, end: int) -> Iterator[tuple[int, int, Meaning]]:
        """The longest phrases that do not overlap, with their first meanings."""
        while start < end:
            found = words[start] in self.first_words and self.at(words, start)
            if found:
                yield start, found[0][0], found[0][1][0]
            start = found[0][0] if found else start + 1


def grouped(groups: dict[str, list[str]]) -> Phrases[str]:
    return Phrases((phrase, name) for name, phrases in groups.items() for phrase in phrases)


class Rules:
    """The parts of a rules file. docs/coding.md describes each."""

    def __init__(self, saved: bytes) -> None:
        try:
            parts = json.loads(saved)
            self.layout: dict[str, Any] = parts["layout"]
            self.context: dict[str, Any] = parts["context"]
            self.wording: dict[str, Any] = parts["wording"]
            self.guidelines: dict[str, Any] = parts.get("guidelines", {})  # ICD-10-CM's
        except (ValueError, KeyError, TypeError) as error:
            raise CapsuleError(
                f"The model's {RULES_FILE} is not valid ({error}): mend it."
            ) from None

    @cached_property
    def headings(self) -> Phrases[str]:
        return grouped(self.layout["sections"])

    @cached_property
    def cues(self) -> Phrases[tuple[str, str]]:
        """Each phrase's status, and how it acts."""
        return Phrases(
            (phrase, (status, action))
            for status, actions in self.context["cues"].items()
            for action, phrases in actions.items()
            for phrase in phrases
        )

    @cached_property
    def side_words(self) -> dict[str, str]:
        return {word: side for side, words in self.wording["sides"].items() for word in words}

    @cached_property
    def answers(self) -> frozenset[str]:
        return frozenset(self.context["answers"])

    @cached_property
    def relatives(self) -> frozenset[str]:
        """The first words of the cues for another person."""
        phrases = self.context["cues"]["family"]["list_after"]
        return frozenset(words_of(one)[0] for phrase in phrases for one in expand(phrase))

    @cached_property
    def clause_edges(self) -> frozenset[str]:
        return frozenset(self.wording["clause_edges"])

    @cached_property
    def edge_words(self) -> frozenset[str]:
        """Those that no mention begins or ends with, unless it is a known term."""
        return frozenset(self.wording["small_words"] + self.wording["never_first"]) | self.relatives
