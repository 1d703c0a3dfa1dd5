"""What a note says of its conditions, in the manner of ConText (Harkema et al., 2009).

A cue gives its status to the words after it or before it, as far as the edge of its clause. Words
inside a mention are never cues or edges, so "migraine without aura" stays whole.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from .layout import STOPS, Layout, Section, places_of
from .rules import Rules

#: Weakest first. `ended` is reported as `historical`, and `reaction` as `hypothetical`.
STATUSES = (
    "present",
    "historical",
    "uncertain",
    "ended",
    "hypothetical",
    "reaction",
    "family",
    "denied",
)
_RANKS = {status: rank for rank, status in enumerate(STATUSES)}
_AT_LEAST = [bytes(max(old, rank) for old in range(256)) for rank in _RANKS.values()]
_NOT_THE_PATIENTS = _RANKS["hypothetical"]
_EVEN_IN_A_MENTION = (("any", "ignored"), ("reaction", "list_after"), ("reaction", "word_before"))
_REACH = 60  # words; no cue governs more
_REACH_BACK = 16
_LIST_REACH = 200  # words of the lines under a cue

Range = tuple[int, int]


class Cue(NamedTuple):
    first: int
    last: int
    meanings: list[tuple[str, str]]  # statuses and actions


class Context:
    """The status of each of a layout's words, given the ranges of words that are mentions."""

    def __init__(self, layout: Layout, mentions: Iterable[Range] | None = None) -> None:
        self.layout, self.rules, self.words = layout, layout.rules, layout.words
        self._in_mention = bytearray(len(self.words) + 1)
        self._knows_mentions = mentions is not None
        for first, last in mentions or ():
            self._in_mention[first:last] = b"\1" * (last - first)
        self._ranks = bytearray(len(self.words))
        self._cues = list(self._find_cues())
        #: For each cue, by its first word, the statuses that it is an edge of.
        self._edges = {
            cue.first: [status for status, action in cue.meanings if action == "ends"]
            for cue in self._cues
        }
        self._ending = {cue.last: cue for cue in self._cues}
        self._answers = {cue.first for cue in self._cues if self._is_answer(cue)}
        #: For each status and action, how far it has been carried, so that no word is read twice.
        self._reached: dict[tuple[str, str], int] = {}
        self.allergy_entries: list[Range] = []
        self._mark_sections()
        for cue in self._cues:
            for status, action in cue.meanings:
                if (
                    action != "ends"
                    and (action == "answer") == (cue.first in self._answers)
                    and status in _RANKS
                ):
                    self._mark(self._scope(cue, status, action), status)

    def status(self, first: int, last: int) -> str:
        return STATUSES[max(self._ranks[first:last], default=0)]

    def is_in_mention(self, word: int) -> bool:
        return bool(self._in_mention[word])

    def has_mention(self, first: int, last: int) -> bool:
        return 1 in self._in_mention[first:last]

    def absent(self) -> Iterator[int]:
        """The words for what the patient does not have."""
        return (at for at, rank in enumerate(self._ranks) if rank >= _NOT_THE_PATIENTS)

    def _find_cues(self) -> Iterator[Cue]:
        cues, free = self.rules.cues, 0
        for at in places_of(cues.first_words, self.words):
            if at >= free and (found := cues.at(self.words, at)):
                last, meanings = found[0]
                if not self._in_mention[at] or meanings[0] in _EVEN_IN_A_MENTION:
                    # The last word of an edge may begin a cue, as in ", with no fever".
                    is_edge = all(action == "ends" for _, action in meanings)
                    free = at + 1 if is_edge else last
                    yield Cue(at, last, meanings)

    def _mark(self, scope: Range, status: str) -> None:
        rank, (first, last) = _RANKS[status], scope
        if status == "reaction":
            self.allergy_entries.append(scope)
        self._ranks[first:last] = self._ranks[first:last].translate(_AT_LEAST[rank])

    def _mark_sections(self) -> None:
        """As far as a sentence that opens with an edge, such as "Presents with"."""
        for section, following in pairwise([*self.layout.sections, Section(len(self.words), None)]):
            if status := self.rules.context["section_statuses"].get(section.name):
                opening = (
                    at
                    for at in range(section.content + 1, following.first)
                    if self.words[at - 1] == "."
                )
                edges = (at for at in opening if self._is_edge(at, status))
                self._mark((section.first, next(edges, following.first)), status)

    def _is_answer(self, cue: Cue) -> bool:
        """It follows a question, and nothing of its own follows it, as in "Fever: no"."""
        if all(action != "answer" for _, action in cue.meanings):
            return False
        before, after = self.layout.word(cue.first - 1), self.layout.word(cue.last)
        if before in (*STOPS, ",") and before != "?":
            return False
        if after in STOPS or after in ",)|\t":
            return True
        if not self.words[cue.first][0].isalnum() and before != ":":  # "Nausea (-) Rash (+)"
            end = self.layout.sentence(cue.first, cue.last, _REACH)[1]
            return end in self._ending and not self.words[end - 1][0].isalnum()
        field = self.words[cue.last : cue.last + 5]  # such as "cough: yes"
        return before in ":?" and any(
            a in ":?" and b in self.rules.answers for a, b in pairwise(field)
        )

    def _scope(self, cue: Cue, status: str, action: str) -> Range:
        if action in ("list_after", "item_after"):
            return cue.last, self._forward(cue, status, action)
        if action == "word_before":
            first = cue.first - 1 - (self.layout.word(cue.first - 1) in ":-(")
            return max(first, 0), cue.first
        if action in ("list_before", "item_before", "answer"):
            return self._backward(cue, status, action), cue.first
        return 0, 0

    def _is_edge(self, word: int, status: str) -> bool:
        ended = self._edges.get(word, ())
        return status in ended or "any" in ended

    def _forward(self, cue: Cue, status: str, action: str) -> int:
        start = cue.last + (self.layout.word(cue.last) in (":", "-"))
        if start < self._reached.get((status, action), 0):
            return cue.last
        end, depth, item_end, has_or = start, 0, None, False
        limit = min(start + _REACH, len(self.words))
        while end < limit:
            word = self.words[end]
            if not self._in_mention[end] or word == "\n":
                depth += (word == "(") - (word == ")")
                if word in STOPS or word == "\t" or depth < 0:
                    break
                if not depth and end in self._edges and self._is_edge(end, status):
                    break
                if word == ":" and (
                    action == "item_after" or self.layout.word(end + 1) in self.rules.answers
                ):
                    break
                has_or |= word in self.rules.context["alternatives"]
                if item_end is None and not depth and word in self.rules.context["item_edges"]:
                    item_end = end
            end += 1
        if self.layout.word(end - 1) == ":" and self.layout.word(end) == "\n":
            return self._lines_under(end, status)
        # "No fever, chills, cough" denies a list, and "asthma, no fever, gout" one of its items.
        among_others = self.layout.word(cue.first - 1) == "," and cue.last - cue.first == 1
        among_others &= not self._knows_mentions or self.is_in_mention(cue.first - 2)
        is_item = action == "item_after" or (
            among_others and self.words[cue.first] in self.rules.answers
        )
        if is_item and not has_or and item_end is not None:
            return item_end
        self._reached[status, action] = end if end < limit else end - _REACH // 2
        return end

    def _lines_under(self, line_break: int, status: str) -> int:
        """The end of the list that a colon opens: its bullets or, with none, its short lines."""
        end, layout = line_break, self.layout
        bulleted = layout.is_bulleted(end + 1)
        while end < min(line_break + _LIST_REACH, len(self.words) - 1):
            ahead = [*self.words[end + 1 : end + _REACH], "\n"]
            line = ahead[: ahead.index("\n")]
            belongs = layout.is_bulleted(end + 1) if bulleted else 0 < len(line) < 8
            if not belongs or ":" in line or layout.section_at(end + 1) != layout.section_at(end):
                break
            if not bulleted and self._is_edge(end + 1, status):
                break
            end += 1 + len(line)
        return end

    def _backward(self, cue: Cue, status: str, action: str) -> int:
        end = cue.first
        while end and self.words[end - 1] in ":?=-–—\t|(,_.":
            if self.words[end - 1] == "." and self.layout.word(end - 2) != ".":
                break
            end -= 1
        edges = {"list_before": (), "answer": (",",)}.get(action, self.rules.context["list_marks"])
        if action == "answer" and self.layout.word(cue.first - 1) in ":?\t":
            edges = ()  # the whole question
        start = end
        while start > max(end - _REACH_BACK, 0):
            word, previous = self.words[start - 1], self._ending.get(start)
            if not self._in_mention[start - 1] or word == "\n":
                if word in STOPS or word in ":\t|" or word in edges:
                    break
                if previous and (
                    previous.first in self._answers
                    or (action != "answer" and self._is_edge(previous.first, status))
                ):
                    break
            start -= 1
        return start


def without_absent(text: str, rules: Rules) -> str:
    """For a model that scores whole notes: spaces in place of what the patient does not have."""
    layout, letters = Layout(text, rules), list(text)
    for word in Context(layout).absent():
        start, end = layout.starts[word], layout.ends[word]
        letters[start:end] = " " * (end - start)
    return "".join(letters)
