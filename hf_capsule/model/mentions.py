"""From the spans that the network proposes to mentions with a billable code and a status."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .code_table import CodeTable
from .context import Context
from .layout import Layout
from .lexicon import Lexicon
from .rules import Rules, grouped
from .sides import Sides

_LEXICON_SHARE = 0.55  # of an exact term's score; the network has the rest
_ALTERNATIVES = 30  # kept for each mention
_GROWTH = 3  # words by which a span may grow into a longer term
_NEAR = 12  # words from a mention within which its sentence may give a detail
LONE_WORDS = 12  # a text of more is no lone diagnosis


class Proposal(NamedTuple):
    """What the network makes of a span of characters."""

    start: int
    end: int
    chance: float  # that it is a mention
    categories: list[tuple[str, float]]  # the likeliest, with their shares
    query: np.ndarray  # times a leaf's vector, the leaf's logit within its category


@dataclass
class Found:
    start: int
    end: int
    code: str  # billable
    score: float
    status: str
    section: str | None
    stems: frozenset[str] = frozenset()
    alternatives: list[tuple[str, float]] = field(default_factory=list)  # other leaves
    other_side: str | None = None  # the second code, where both sides have no code together
    side_is_open: bool = False  # its code has sided forms, and its sentence names no side
    is_lone: bool = False  # it is all that the text says
    reason: str | None = None  # why it was not coded


@dataclass
class _Span:
    first: int  # word
    last: int
    proposal: Proposal
    term: str | None = None  # its code, if the lexicon knows it


class MentionReader:
    def __init__(self, table: CodeTable, lexicon: Lexicon, rules: Rules) -> None:
        self.table, self.lexicon, self.rules = table, lexicon, rules
        self.sides = Sides(table, lexicon, rules)
        self._allergens = grouped(rules.guidelines["allergens"])
        self._endings = grouped(rules.guidelines["seventh_characters"])
        self._details = frozenset(lexicon.stems(" ".join(rules.wording["details"])))
        self._combined = {code for _, _, code in table.combinations}
        self._combined |= {rule["give"] for rule in rules.guidelines["combinations"]}

    def read(
        self,
        text: str,
        proposals: Sequence[Proposal],
        whole: Proposal | None,
        leaf_vectors: np.ndarray,
        insist: bool,
    ) -> list[Found]:
        """`whole` is all of a short text as one span. If we `insist`, it serves when no other does."""
        layout = Layout(text, self.rules)
        spans = self._spans(layout, proposals)
        if whole:
            spans = self._or_whole(layout, spans, whole, insist)
        context = Context(layout, [(span.first, span.last) for span in spans])
        found = [self._name(layout, context, span, leaf_vectors) for span in spans]
        if whole and len(found) == 1:
            found[0].is_lone = 2 * (found[0].end - found[0].start) >= len(text.strip())
        return self._with_allergens(layout, context, found)

    def _stems(self, layout: Layout, first: int, last: int) -> list[str]:
        return self.lexicon.stems(" ".join(layout.words[first:last]))

    def _look_up(self, layout: Layout, first: int, last: int) -> str | None:
        return self.lexicon.find(self._stems(layout, first, last))

    def _spans(self, layout: Layout, proposals: Sequence[Proposal]) -> list[_Span]:
        """Whole words, grown to the longest known term, or split into two known ones."""
        spans: list[_Span] = []
        for proposal in proposals:
            first, last = layout.covering(proposal.start, proposal.end)
            floor = spans[-1].last if spans else 0
            first = max(first, floor)
            while first < last and not layout.words[first][0].isalnum():
                first += 1
            while first < last and not layout.words[last - 1][0].isalnum():
                last -= 1
            if first < last:
                span = _Span(first, last, proposal, self._look_up(layout, first, last))
                spans += self._split(layout, self._grow(layout, span, floor))
        return spans

    def _grow(self, layout: Layout, span: _Span, floor: int) -> _Span:
        def may_join(at: int) -> bool:
            word = layout.word(at)
            return word == "-" or (word.isalnum() and self.lexicon.knows(word))

        firsts, lasts = [span.first], [span.last]
        while len(firsts) <= _GROWTH and firsts[-1] > floor and may_join(firsts[-1] - 1):
            if layout.words[firsts[-1] - 1] in self.rules.wording["never_first"]:
                break
            firsts.append(firsts[-1] - 1)
        while len(lasts) <= _GROWTH and may_join(lasts[-1]):
            lasts.append(lasts[-1] + 1)
        best, most = span, len(set(self._stems(layout, span.first, span.last)))
        for first in firsts:
            for last in lasts[first == span.first :]:
                stems = set(self._stems(layout, first, last))
                if len(stems) > most and (term := self.lexicon.codes.get(self.lexicon.key(stems))):
                    best, most = _Span(first, last, span.proposal, term), len(stems)
        return best

    def _split(self, layout: Layout, span: _Span) -> list[_Span]:
        """Two terms joined by such as "with". The guidelines combine again those that combine."""
        if span.term and span.term not in self._combined:
            return [span]
        for at in range(span.first + 1, span.last - 1):
            if layout.words[at] in self.rules.wording["links"]:
                one, other = self._look_up(layout, span.first, at), self._look_up(layout, at + 1, span.last)
                if one and other:
                    unsure = span.proposal._replace(categories=[])
                    return [_Span(span.first, at, unsure, one), _Span(at + 1, span.last, unsure, other)]
        return [span]

    def _or_whole(self, layout: Layout, spans: list[_Span], whole: Proposal, insist: bool) -> list[_Span]:
        named = [at for at, word in enumerate(layout.words) if word[0].isalnum()]
        if not named or len(named) > LONE_WORDS or "\n" in layout.words[named[0] : named[-1]]:
            return spans
        first, last = named[0], named[-1] + 1
        span = _Span(first, last, whole, self._look_up(layout, first, last))
        begins_with_cue = layout.words[first] in self.rules.wording["never_first"]
        if span.term and not begins_with_cue and (spans or whole.chance > 0.05):
            return self._split(layout, span)
        return spans or ([span] if insist else [])

    def _name(self, layout: Layout, context: Context, span: _Span, vectors: np.ndarray) -> Found:
        stems = self._stems(layout, span.first, span.last)
        start, end = layout.sentence(span.first, span.last, _NEAR)
        near = sorted([*range(start, span.first), *range(span.last, end)], key=lambda at: max(span.first - at, at - span.last + 1))
        near = [at for at in near if not context.is_in_mention(at)]
        term = self._detailed(layout, span, stems, near) or span.term
        ranked = self._ranked(span.proposal, term, vectors)
        (leaf, score), alternatives = ranked[0], ranked[1:]

        sided = self.sides.siblings(leaf)
        side = self.sides.of(stems) or self._side_near(layout, span, near)
        other = None
        if side == "both" and "both" not in sided and {"left", "right"} <= sided.keys():
            leaf, other = sided["right"], sided["left"]
        elif side in sided and (sided.get(None) == leaf or self.sides.of(stems) or not term):
            leaf = sided[side] if side or not term else leaf
        # The sides were told apart by rule, so the network's doubt among them is none of ours.
        score += sum(share for code, share in alternatives if code in sided.values())
        return Found(
            start=layout.starts[span.first],
            end=layout.ends[span.last - 1],
            code=self._completed(leaf, layout, start, end),
            score=min(score, 1.0),
            status=context.status(span.first, span.last),
            section=layout.section_at(span.first),
            stems=frozenset(stems),
            alternatives=[pair for pair in alternatives if pair[0] != leaf],
            other_side=other and self._completed(other, layout, start, end),
            side_is_open=len(sided) > 1 and sided.get(None) == leaf,
        )

    def _detailed(self, layout: Layout, span: _Span, stems: list[str], near: list[int]) -> str | None:
        """The term that the mention makes with the nearest site or acuity in its sentence."""
        if not span.term or self._details.intersection(stems):
            return None
        for at in near:
            word = self.lexicon.stems(layout.words[at])
            if word and word[0] in self._details and self._in_clause(layout, span, at):
                return self.lexicon.find(stems + word)
        return None

    def _side_near(self, layout: Layout, span: _Span, near: list[int]) -> str | None:
        sides = (at for at in near if layout.words[at] in self.sides.words)
        return next((self.sides.words[layout.words[at]] for at in sides if self._in_clause(layout, span, at)), None)

    def _in_clause(self, layout: Layout, span: _Span, at: int) -> bool:
        """Nothing parts them but, for a detail after the mention, one comma, as in "sprain, left"."""
        between = layout.words[span.last : at] if at >= span.last else layout.words[at : span.first]
        if between == [","] and at > span.first:
            return True
        return self.rules.clause_edges.isdisjoint(between)

    def _ranked(self, proposal: Proposal, term: str | None, vectors: np.ndarray) -> list[tuple[str, float]]:
        """Leaves by their scores: the network's, with a share for the lexicon's where it has one."""
        network = (1 - _LEXICON_SHARE) if term else 1.0
        parts = [(category, share * network * proposal.chance) for category, share in proposal.categories]
        if term:
            parts.append((term, _LEXICON_SHARE if proposal.categories else 0.9))
        scores: dict[int, float] = {}
        for code, share in parts:
            first, last = self.table.ranges[code]
            if last - first == 1:
                scores[first] = scores.get(first, 0) + share
                continue
            logits = vectors[first:last] @ proposal.query
            odds = np.exp(logits - logits.max())
            odds *= share / odds.sum()
            for at in np.flatnonzero(odds >= min(0.002, odds.max())).tolist():
                scores[first + at] = scores.get(first + at, 0) + float(odds[at])
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:_ALTERNATIVES]
        return [(self.table.leaves[at], scores[at]) for at in best]

    def _completed(self, leaf: str, layout: Layout, start: int, end: int) -> str:
        """With the seventh character whose meaning has most of what the sentence says."""
        system = self.table.system
        if leaf not in system.endings:
            return leaf
        said = {meaning for _, _, meaning in self._endings.within(layout.words, start, end)}
        fits = [sum(one in meaning for one in said) for meaning in system.endings[leaf].values()]
        return system.completions(leaf)[fits.index(max(fits))]

    def _with_allergens(self, layout: Layout, context: Context, found: list[Found]) -> list[Found]:
        """What an allergy entry names is a status of the patient's, unlike the reaction."""
        for first, last in context.allergy_entries:
            for start, end, code in self._allergens.within(layout.words, first, last):
                span = layout.starts[start], layout.ends[end - 1]
                status = context.status(start, end).replace("reaction", "present")
                found = [one for one in found if one.end <= span[0] or one.start >= span[1]]
                found.append(Found(*span, code, 0.95, status, layout.section_at(start)))
        return sorted(found, key=lambda one: one.start)
