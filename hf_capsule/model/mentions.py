"""From the spans that the network proposes to mentions with a billable code and a status."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter

from .code_table import CodeTable, covers
from .context import Context
from .layout import Layout
from .lexicon import Lexicon
from .proposals import LONE_WORDS, Found, LeafVectors, Proposal, leaf_scores
from .rules import Rules, grouped
from .sides import Sides

_LEXICON_SHARE = 0.5  # of an exact term's score; the network has the rest
_HEAD_SHARE = 0.25  # the same, for a term that only begins the mention
_KNOWN_TERM = 0.6  # the least chance of such a term
_LEAST = 0.05  # the score below which a span is no mention
_ALTERNATIVES = 30  # kept for each mention
_GROWTH = 3  # words by which a span may grow into a longer term
_NEAR = 12  # words from a mention within which its sentence may give a detail
_MOST_WORDS = 2**16  # remembered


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
        self.sites = frozenset(lexicon.stems(" ".join(rules.wording["sites"])))
        self._acuities = grouped({"": rules.wording["acuities"]})
        acuities = lexicon.stems(" ".join(self._acuities.first_words))
        self._any_details = self.sites.union(acuities, rules.side_words)
        self.is_a = cache(lambda kind, code: covers(rules.guidelines[kind], code))
        self._never_first = frozenset(rules.wording["never_first"])
        self._may_join = lru_cache(_MOST_WORDS)(self._joins)
        self._may_tell_detail = lru_cache(_MOST_WORDS)(self._tells_detail)
        self._combined = {code for _, _, code in table.combinations}
        self._combined |= {rule["give"] for rule in rules.guidelines["combinations"]}

    def read(
        self,
        text: str,
        proposals: Sequence[Proposal],
        whole: Proposal | None,
        leaf_vectors: LeafVectors,
        insist: bool,
    ) -> list[Found]:
        """`whole` is all of a short text as one span. If we `insist`, it serves for lack of one."""
        layout = Layout(text, self.rules)
        spans = self._spans(layout, proposals)
        if whole:
            spans = self._or_whole(layout, spans, whole, insist)
        # A doubtful span must not hide a cue that it has taken in.
        sure = (span for span in spans if span.term or span.proposal.certainty > 0.5)
        context = Context(layout, [(span.first, span.last) for span in sure])
        found = [self._name(layout, context, span, leaf_vectors) for span in spans]
        if whole and len(found) == 1:
            found[0].is_lone = 2 * (found[0].end - found[0].start) >= len(text.strip())
        found = [one for one in found if one.score >= _LEAST or one.is_lone or insist]
        return self._with_allergens(layout, context, found)

    def _stems(self, layout: Layout, first: int, last: int) -> list[str]:
        return self.lexicon.stems_of(layout.words[first:last])

    def _look_up(self, layout: Layout, first: int, last: int) -> str | None:
        return self.lexicon.find(self._stems(layout, first, last))

    def _is_detail(self, layout: Layout, first: int, last: int) -> bool:
        return self._any_details.issuperset(self._stems(layout, first, last))

    def _spans(self, layout: Layout, proposals: Sequence[Proposal]) -> list[_Span]:
        """Whole words, grown to the longest known term, or split into two known ones."""
        spans: list[_Span] = []
        for proposal in proposals:
            first, last = layout.covering(proposal.start, proposal.end)
            floor = spans[-1].last if spans else 0
            first = max(first, floor)
            if not (span := self._trimmed(layout, first, last, proposal)):
                continue
            span = self._grow(layout, span, floor)
            # A known term of several words is a mention, even if the network hardly noticed it.
            is_phrase = span.term and len(self._stems(layout, span.first, span.last)) > 1
            if is_phrase and not self.is_a("administrative", span.term):
                span.proposal = proposal._replace(chance=max(proposal.chance, _KNOWN_TERM))
            if span.proposal.chance:
                spans += self._split(layout, span)
        return spans

    def _trimmed(self, layout: Layout, first: int, last: int, proposal: Proposal) -> _Span | None:
        """Without marks and cues at its ends. A heading, a name or a bare detail is no mention."""
        words = layout.words
        while first < last:
            term = self._look_up(layout, first, last)
            # A cue may be part of a known term, as in "no appetite". A small word adds nothing.
            edges = self.rules.wording["small_words"] if term else self.rules.edge_words
            if not words[first][0].isalnum() or words[first] in edges:
                first += 1
            elif not words[last - 1][0].isalnum() or words[last - 1] in edges:
                last -= 1
            elif layout.is_heading(first) or layout.word(first - 1) in self.rules.wording["titles"]:
                return None
            else:
                is_detail = not term and self._is_detail(layout, first, last)
                return None if is_detail else _Span(first, last, proposal, term)
        return None

    def _grow(self, layout: Layout, span: _Span, floor: int) -> _Span:
        words, firsts, lasts = layout.words, [span.first], [span.last]
        for at in range(span.first - 1, max(span.first - _GROWTH, floor) - 1, -1):
            if words[at] in self._never_first or not self._may_join(words[at]):
                break
            firsts += [at] * bool(self.lexicon.parts(words[at]))  # a small word adds nothing
        for at in range(span.last, min(span.last + _GROWTH, len(words))):
            if not self._may_join(words[at]):
                break
            lasts += [at + 1] * bool(self.lexicon.parts(words[at]))
        best, most = span, len(set(self._stems(layout, span.first, span.last)))
        for first in firsts:
            for last in lasts[first == span.first :]:
                key = self.lexicon.key(self.lexicon.stems_of(words[first:last]))
                if (term := self.lexicon.codes.get(key)) and key.count(" ") >= most:
                    best, most = _Span(first, last, span.proposal, term), key.count(" ") + 1
        # The rules make history codes, from the mention of the condition itself.
        return span if best.term and self.is_a("history_codes", best.term) else best

    def _joins(self, word: str) -> bool:
        return word == "-" or (word.isalnum() and self.lexicon.knows(word))

    def _tells_detail(self, word: str) -> bool:
        is_site = not self.sites.isdisjoint(self.lexicon.parts(word)[:1])
        return is_site or word in self._acuities.first_words or word in self.sides.words

    def _split(self, layout: Layout, span: _Span) -> list[_Span]:
        """Two terms joined by such as "with". The guidelines combine again those that combine."""
        if span.term and span.term not in self._combined:
            return [span]
        for at in range(span.first + 1, span.last - 1):
            if layout.words[at] in self.rules.wording["links"]:
                one, other = (
                    self._look_up(layout, span.first, at),
                    self._look_up(layout, at + 1, span.last),
                )
                if one and other:
                    unsure = span.proposal._replace(categories=[])
                    return [
                        _Span(span.first, at, unsure, one),
                        _Span(at + 1, span.last, unsure, other),
                    ]
                if one and self._is_detail(layout, at + 1, span.last):  # of the next mention
                    return [_Span(span.first, at, span.proposal, one)]
        return [span]

    def _or_whole(
        self, layout: Layout, spans: list[_Span], whole: Proposal, insist: bool
    ) -> list[_Span]:
        named = [at for at, word in enumerate(layout.words) if word[0].isalnum()]
        if not named or len(named) > LONE_WORDS or "\n" in layout.words[named[0] : named[-1]]:
            return spans
        first, last = named[0], named[-1] + 1
        span = _Span(first, last, whole, self._look_up(layout, first, last))
        begins_with_cue = layout.words[first] in self.rules.wording["never_first"]
        is_heading = layout.is_heading(first)
        is_history = bool(span.term) and bool(spans) and self.is_a("history_codes", span.term)
        if (
            span.term
            and not is_history
            and not begins_with_cue
            and not is_heading
            and (spans or whole.chance > 0.05)
        ):
            return self._split(layout, span)
        return spans or ([span] if insist else [])

    def _name(self, layout: Layout, context: Context, span: _Span, vectors: LeafVectors) -> Found:
        stems = self._stems(layout, span.first, span.last)
        start, end = layout.sentence(span.first, span.last, _NEAR)
        near = [
            at
            for at in compress(
                range(start, end), map(self._may_tell_detail, layout.words[start:end])
            )
            if not span.first <= at < span.last and not context.is_in_mention(at)
        ]
        near.sort(key=lambda at: max(span.first - at, at - span.last + 1))
        if near and (context.has_mention(start, span.first) or context.has_mention(span.last, end)):
            near = [at for at in near if self._in_clause(layout, span, at)]
        term = self._detailed(layout, span, stems, near)
        ranked = self._ranked(
            span.proposal, term, None if term else self._head(layout, span), vectors
        )
        (leaf, score), alternatives = ranked[0], ranked[1:]

        sided = self.sides.siblings(leaf)
        openings = (layout.starts[max(at, 0)] for at in (span.first, span.first - 1))
        initials = (
            self.rules.wording["side_initials"].get(layout.text[at : at + 2]) for at in openings
        )
        initial = (
            None if layout.word(span.first - 2).isdigit() else next(filter(None, initials), None)
        )
        sides = (self.sides.words.get(layout.words[at]) for at in near)
        side = self.sides.of(stems) or initial or next(filter(None, sides), None)
        other = None
        if side == "both" and "both" not in sided and {"left", "right"} <= sided.keys():
            leaf, other = sided["right"], sided["left"]
        elif side in sided and (sided.get(None) == leaf or self.sides.of(stems) or not term):
            leaf = sided[side] if side or not term else leaf
        # Sides and details were told by rule, so the network's doubt about them is none of ours.
        vaguer = (span.term,) if span.term and term != span.term else ()
        score += sum(
            share
            for code, share in alternatives
            if code in sided.values() or code.startswith(vaguer)
        )
        return Found(
            start=layout.starts[span.first],
            end=layout.ends[span.last - 1],
            code=self._completed(leaf, layout, start, end),
            score=min(score, 1.0),
            status=self._status(context.status(span.first, span.last), leaf),
            section=layout.section_at(span.first),
            stems=frozenset(stems),
            alternatives=[pair for pair in alternatives if pair[0] != leaf],
            other_side=other and self._completed(other, layout, start, end),
            is_title=layout.is_title(span.first, span.last),
            side_is_open=len(sided) > 1 and sided.get(None) == leaf,
        )

    def _head(self, layout: Layout, span: _Span) -> str | None:
        """The code of the "rash" in "rash on the trunk"."""
        ends = range(span.last - 1, span.first, -1)
        ends_at_small = (at for at in ends if layout.words[at] in self.rules.edge_words)
        return next(
            filter(None, (self._look_up(layout, span.first, at) for at in ends_at_small)), None
        )

    def _status(self, status: str, code: str) -> str:
        """An allergy itself is no reaction, and nor is a lasting condition beside one."""
        stands = status == "reaction" and (
            self.is_a("lasting", code) or self.is_a("allergies", code)
        )
        return "present" if stands else status

    def _detailed(
        self, layout: Layout, span: _Span, stems: list[str], near: list[int]
    ) -> str | None:
        """The term that the mention makes with the nearest site and acuities in its sentence."""
        term = span.term
        for at in near if term else ():
            words = self.lexicon.stems(layout.words[at])
            is_site = bool(words) and words[0] in self.sites and self.sites.isdisjoint(stems)
            if acuity := self._acuities.at(layout.words, at):
                words = self._stems(layout, at, acuity[0][0])
            fuller = self.lexicon.find(stems + words) if is_site or acuity else None
            if fuller and term and (is_site or fuller[:3] == term[:3]):
                term, stems = fuller, stems + words
        return term

    def _in_clause(self, layout: Layout, span: _Span, at: int) -> bool:
        """Nothing parts them but, after the mention, one comma, as in "sprain, left"."""
        between = layout.words[span.last : at] if at >= span.last else layout.words[at : span.first]
        if between == [","] and at > span.first:
            return True
        return self.rules.clause_edges.isdisjoint(between)

    def _ranked(
        self, proposal: Proposal, term: str | None, head: str | None, vectors: LeafVectors
    ) -> list[tuple[str, float]]:
        """Leaves by their scores: the network's, with a share for the lexicon's if it has one."""
        network = 1 - (_LEXICON_SHARE if term else _HEAD_SHARE if head else 0)
        parts = [
            (category, share * network * proposal.chance) for category, share in proposal.categories
        ]
        if term:
            share = _LEXICON_SHARE if proposal.categories else 0.9
            parts.append((term, share * min(1.5 * proposal.chance, 1)))
        elif head:
            parts.append((head, _HEAD_SHARE * proposal.chance))
        scores = leaf_scores(parts, proposal.query, self.table, vectors)
        return sorted(scores.items(), key=itemgetter(1), reverse=True)[:_ALTERNATIVES]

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
                rest = layout.ends[layout.sentence(start, end, _NEAR)[1] - 1]
                for one in found:
                    if span[1] <= one.start < rest and one.status == status == "present":
                        one.status = self._status("reaction", one.code)
                found.append(Found(*span, code, 0.95, status, layout.section_at(start)))
        return sorted(found, key=lambda one: one.start)
