"""A note's words, with its wrapped lines joined, and its sections."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate, compress, count
from typing import NamedTuple

from .rules import WORD, Rules

BULLETS = frozenset("-•*·–—◦▪●#>")
STOPS = frozenset(".;!?\n")
_FULL_LINE = 50  # characters; a shorter line was not wrapped
_OPENERS = STOPS | BULLETS | {"\t"}  # of a heading
_PLAIN = str.maketrans("\r\f\u2028\xa0\u3000’，。；：？！（）", "\n\n\n  ',.;:?!()")
_SPACED = re.compile(r"[\[(]\S? ")  # as the box "[ x ]" is
_LEADER = re.compile(r"\.{3,}|…+|_{3,}(?=[ \t]*\w)")  # from a form's question to its answer
_QUERY = re.compile(r"(?<!\S)\?(?=[^\W\d])")  # "?gout"
_PLUS = re.compile(r"(?<![^\s,:;])\+[^\W\d]")
_LONGEST_TITLE = 14  # words


def places_of(wanted: Container[str], words: list[str]) -> Iterator[int]:
    return compress(count(), map(wanted.__contains__, words))


class Section(NamedTuple):
    first: int  # word
    name: str | None
    content: int = 0  # the word after its heading


class Layout:
    """`words` are in lower case. Line breaks and full stops that end nothing are left out."""

    def __init__(self, text: str, rules: Rules) -> None:
        self.rules = rules
        text = text.replace("\r\n", " \n").translate(_PLAIN)
        if "..." in text or "…" in text or "___" in text:
            text = _LEADER.sub(lambda dots: ":".ljust(len(dots[0])), text)
        self.text, parts = text, WORD.split(text)
        edges = list(accumulate(map(len, parts)))
        self.words = words = list(map(str.lower, parts[1::2]))
        self.starts, self.ends = edges[:-1:2], edges[1::2]
        for query in _QUERY.finditer(text) if "?" in text else ():
            words[bisect_left(self.starts, query.start())] = "(?)"
        for at in places_of(("+", "-"), words) if "+" in text and _PLUS.search(text) else ():
            words[at] = self._as_sign(words[at], self.starts[at])
        kept = bytearray(b"\1") * len(words)
        for at in places_of((".", "\n"), words):
            kept[at] = not self._runs_on(at)
        if 0 in kept:
            self.words = list(compress(words, kept))
            self.starts = list(compress(self.starts, kept))
            self.ends = list(compress(self.ends, kept))
        if _SPACED.search(text):
            self.words = [word.replace(" ", "") for word in self.words]
        self._stops = [-1, *places_of(STOPS, self.words), len(self.words)]
        self.sections = self._sections()
        self._firsts = [section.first for section in self.sections]

    def word(self, at: int) -> str:
        """Past either end of the text there are line breaks."""
        return self.words[at] if 0 <= at < len(self.words) else "\n"

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The range of words that these characters touch."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def section_at(self, word: int) -> str | None:
        return self.sections[bisect_right(self._firsts, word) - 1].name

    def is_heading(self, word: int) -> bool:
        return word < self.sections[bisect_right(self._firsts, word) - 1].content

    def is_title(self, first: int, last: int) -> bool:
        """Whether the words name a problem, in the short sentence that opens a line or an item."""
        start, end = self.sentence(first, last, _LONGEST_TITLE)
        opening = self.words[start:first]
        follows_number = self.word(start - 1) == "." and self.word(start - 2).isdigit()
        if self.is_heading(start):
            opening = opening[
                self.sections[bisect_right(self._firsts, start) - 1].content - start :
            ]
        elif ":" in opening or not (self.word(start - 1) in "\n;" or follows_number):
            return False
        named = [word for word in opening if word[0].isalpha()]
        return not named or (len(named) <= 6 and end - start <= _LONGEST_TITLE)

    def sentence(self, first: int, last: int, reach: int) -> tuple[int, int]:
        """The words around these, as far as their sentence or the reach goes."""
        before = self._stops[bisect_left(self._stops, first) - 1]
        after = self._stops[bisect_left(self._stops, last)]
        return max(before + 1, first - reach), min(after, last + reach)

    def sentence_number(self, word: int) -> int:
        return bisect_left(self._stops, word)

    def is_bulleted(self, line: int) -> bool:
        numbered = self.word(line).isdigit() and self.word(line + 1) in ".)"
        return numbered or self.word(line) in BULLETS

    def _as_sign(self, mark: str, start: int) -> str:
        """On a line such as "+cough, -fever", the marks are (+) and (-)."""
        before = self.text[max(start - _FULL_LINE * 2, 0) : start].rpartition("\n")[2]
        after = self.text[start : start + _FULL_LINE * 2].partition("\n")[0]
        is_sign = before[-1:] in " \t,:;" and after[1:2].isalpha() and _PLUS.search(before + after)
        return f"({mark})" if is_sign else mark

    def _runs_on(self, at: int) -> bool:
        if not 0 < at < len(self.words) - 1:
            return False
        (before, mark, after), (start, next_start) = (
            self.words[at - 1 : at + 2],
            self.starts[at : at + 2],
        )
        if mark == ".":
            if before in self.rules.layout["abbreviations"]:
                return after != "\n"
            is_initial = len(before) == 1 and before.islower()  # "C. diff", but not "Hep C. She"
            is_dotted = next_start == start + 1 and after != "\n"  # "S.O.B., "
            return is_initial and (
                is_dotted or self.text[next_start].islower() or self.text[start - 1].islower()
            )
        if not after[0].isalnum() or re.match(
            r"\d+[.)] |[\w /]{1,30}:", self.text[next_start : next_start + 32]
        ):
            return False
        if before in self.rules.layout["joining_words"] and not self._is_answer(at - 1):
            return True
        is_full = start >= _FULL_LINE and "\n" not in self.text[start - _FULL_LINE : start]
        return is_full and before not in STOPS and before != ":" and self.text[next_start].islower()

    def _is_answer(self, at: int) -> bool:
        """The "no" that ends a form's line joins nothing, unlike one that ends a full line."""
        start = self.starts[at]
        is_short = start < _FULL_LINE or "\n" in self.text[start - _FULL_LINE : start]
        return self.words[at] in self.rules.answers and (is_short or self.words[at - 1] in ":?\t-")

    def _sections(self) -> list[Section]:
        sections, rules = [Section(0, None)], self.rules
        #: The section to go back to when a brief one, such as a list of allergies, ends.
        outer: str | None = None
        has_own_line, content = False, 0
        for edge in [-1, *places_of(_OPENERS, self.words[:-1])] if self.words else ():
            at, word, before = edge + 1, self.words[edge + 1], self.word(edge)
            at_line = before == "\n" or (
                before in BULLETS and self.word(at - 2) in {"\n", *BULLETS}
            )
            if not at_line and before not in STOPS and before != "\t":
                continue
            current = sections[-1].name
            is_brief = current in rules.context["section_statuses"]
            if word in rules.headings.first_words and (heading := self._heading(at, at_line)):
                name, content = heading
                own_line = self.word(content) == "\n"
                # "Medications:" under one of an assessment's problems starts nothing new.
                is_minor = (
                    has_own_line and not own_line and current in rules.layout["problem_lists"]
                )
                if not is_minor or name in ("family", "allergies", *rules.layout["problem_lists"]):
                    outer = current if is_minor else outer if is_brief else None
                    has_own_line = own_line or is_minor
                    sections.append(Section(at, name, content))
            elif is_brief and before == "\n" and at > content + 1 and self._ends_brief(at, content):
                sections.append(Section(at, outer))
        return sections

    def _heading(self, at: int, at_line: bool) -> tuple[str, int] | None:
        """The section that starts at this word, and where its content does."""
        for end, names in self.rules.headings.at(self.words, at):
            while self.word(end) == "*":
                end += 1
            mark = self.word(end)
            if mark == ":" or (at_line and mark in "-–—" and self.starts[end] > self.ends[end - 1]):
                return names[0], end + 1
            if at_line and mark == "\n" and self.word(at - 1) in "\n#*":
                return names[0], end
        return None

    def _ends_brief(self, line: int, content: int) -> bool:
        """It ends at a blank line or, if it began on its heading's line, with that line."""
        if self.word(line) == "\n" or self.is_bulleted(line):
            return self.word(line) == "\n" and not self.is_bulleted(line + 1)
        is_indented = self.starts[line] > self.ends[line - 1]
        is_relative = self.words[line] in self.rules.relatives
        return self.word(content) != "\n" and not is_indented and not is_relative
