"""What a table's notes teach about its terms: other wordings, and how far each can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...codes.terms import Term
from ...corpora.corpus import Example, Marked
from ...model.code_table import CodeTable
from ...model.context import without_absent
from ...model.layout import Layout
from ...model.lexicon import Lexicon
from ...model.matching import Known, Match, Matcher, Sentence, sentences
from ...model.rules import Rules

_LONGEST_PHRASE, _LONGEST_CLAUSE = 8, 16  # stems
_MINED_PHRASES = 1000  # a note with more has too many chance companions to be mined
_LEAST_PRECISION, _SURE = 0.2, 0.6
_ALIGNED = 0.6  # of a term's weight, for its match to be taken as a code's words


class Note(NamedTuple):
    example: Example
    layout: Layout
    sentences: list[Sentence]
    phrases: set[str]  # every short run of its stems

    def matches(self, matcher: Matcher) -> list[Match]:
        return [match for sentence in self.sentences for match in matcher.matches(sentence)]


class Learner:
    """Unless it `may_save` the notes' words, it learns only spans that are in the table's words."""

    def __init__(self, table: CodeTable, names: list[Term], rules: Rules, may_save: bool) -> None:
        self.table, self.rules, self.may_save = table, rules, may_save
        self.lexicon = Lexicon({}, rules)
        self.names = {(key, term.code) for term in names if (key := self._stems(term.text))}
        self.stems_of = defaultdict[str, set[str]](set)
        for key, code in self.names:
            self.stems_of[code].update(key.split())
        self.public = set().union(*self.stems_of.values())

    def _stems(self, text: str) -> str:
        return " ".join(part for word in text.split() for part in self.lexicon.parts(word) if part)

    def read(self, example: Example) -> Note:
        layout = Layout(example.text, self.rules)
        own = list(sentences(layout, self.lexicon))
        phrases = {
            " ".join(one.stems[first : first + size])
            for one in own
            for first in range(len(one.stems))
            for size in range(1, _LONGEST_PHRASE + 1)
        }
        return Note(example, layout, own, phrases)

    def learn(self, notes: Sequence[Note]) -> Matcher:
        """The table's names, its earlier terms and those of the notes, with their counts."""
        earlier = {(term[0], term[1]): term[3:] for term in self.table.terms}
        pairs = self.names | set(earlier) | {pair for note in notes for pair in self._marked(note)}
        if self.may_save:
            short = [n for n in notes if not n.example.spans and len(n.phrases) <= _MINED_PHRASES]
            pairs |= {pair for note in short for pair in self._clauses(note)} | set(_mined(short))
        wanted = {phrase for phrase, _ in pairs}
        having = _index(notes, lambda note: note.phrases & wanted)
        coded = _index(notes, lambda note: set(note.example.labels))
        terms = []
        for phrase, code in sorted(pairs):
            seen, right = earlier.get((phrase, code), (0, 0))
            own = having.get(phrase, set())
            counts = seen + len(own), right + len(own & coded.get(code, set()))
            terms.append(Known(phrase, code, (phrase, code) in self.names, *counts))
        uses = Counter(self.table.uses) + Counter({code: len(own) for code, own in coded.items()})
        return Matcher(terms, dict(uses))

    def _marked(self, note: Note) -> Iterator[tuple[str, str]]:
        for span in note.example.spans:
            stems = self._stems(note.example.text[span.start : span.end]).split()
            is_allowed = self.may_save or self.public.issuperset(stems)
            is_usable = span.exact and self.table.system.is_billable(span.label)
            if is_usable and is_allowed and 0 < len(stems) <= _LONGEST_PHRASE:
                yield " ".join(stems), span.label

    def _clauses(self, note: Note) -> Iterator[tuple[str, str]]:
        """For each code, the clause that is most like its names."""
        clauses = [
            [stem for stem, _ in group]
            for one in note.sentences
            for _, group in groupby(zip(one.stems, one.clauses, strict=True), lambda pair: pair[1])
        ]
        for code in note.example.labels if clauses else ():
            own = self.stems_of[code]
            best = max(clauses, key=lambda stems: len(own.intersection(stems)) / (len(stems) + 8))
            if len(best) <= _LONGEST_CLAUSE:
                yield " ".join(best), code


def _index(notes: Sequence[Note], keys: Callable[[Note], set[str]]) -> dict[str, set[int]]:
    """The numbers of the notes that have each key."""
    index = defaultdict(set)
    for number, note in enumerate(notes):
        for key in keys(note):
            index[key].add(number)
    return index


def _mined(notes: Sequence[Note]) -> Iterator[tuple[str, str]]:
    """The phrases that recur with a code: the surest, and as many more as explain its notes."""
    having = _index(notes, lambda note: note.phrases)
    for code, numbers in _index(notes, lambda note: set(note.example.labels)).items():
        counts = Counter(phrase for number in numbers for phrase in notes[number].phrases)
        ranked = sorted(
            (-(count**1.5) / (len(having[phrase]) + 1), len(phrase), phrase)
            for phrase, count in counts.items()
            if count > 1 and count >= _LEAST_PRECISION * len(having[phrase])
        )
        unexplained = set(numbers)
        for _, _, phrase in ranked[:200]:
            is_sure = counts[phrase] > _SURE * (len(having[phrase]) + 1) and phrase.count(" ") < 3
            if is_sure or having[phrase] & unexplained:
                unexplained -= having[phrase]
                yield phrase, code


def as_labelled(examples: list[Example], rules: Rules, include_denied: bool) -> list[Example]:
    """Without what the labels pass over, so that "no fever" does not count against "fever"."""
    return [
        row if include_denied or row.spans else row._replace(text=without_absent(row.text, rules))
        for row in examples
    ]


def with_matched_spans(note: Note, matcher: Matcher) -> Example:
    """A note without spans gets them: for each of its codes, the words of its fullest match."""
    if note.example.spans:
        return note.example._replace(spans=tuple(one for one in note.example.spans if one.exact))
    right = [m for m in note.matches(matcher) if m.code in note.example.labels]
    spans: list[Marked] = []
    for match in sorted(right, key=lambda one: -one.features[0] * one.features[1]):
        start, end = note.layout.starts[match.first], note.layout.ends[match.last - 1]
        if match.features[0] >= _ALIGNED and all(end <= s.start or s.end <= start for s in spans):
            spans.append(Marked(start, end, match.code))
    return note.example._replace(spans=tuple(sorted(spans)))
