"""Mentions of a user's own table, in any language.

The table's terms and the network each put codes forward. A first judge scores each match alone, and
a second scores it again beside its rivals and the network's opinion. Both are small perceptrons.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from .code_table import CodeTable
from .context import Context
from .layout import Layout
from .lexicon import Lexicon
from .matching import FEATURES, Known, Match, Matcher, sentences
from .proposals import LONE_WORDS, Found, LeafVectors, Proposal, leaf_scores
from .rules import Rules

_HOPELESS = -5.0  # the first judge's logit below which the second is not asked
_PUT_FORWARD = 0.05  # the network's score from which a code needs no term
_LEAST, _OWN_MENTION = 0.01, 0.2  # a match between these is another mention's alternative
SECOND_FEATURES = FEATURES + 15
SHARPNESS = 2  # of the soft maximum over a code's matches

Layers = Sequence[np.ndarray]  # each is [inputs + 1, outputs], with its biases last
#: For each word, the network's scores for the codes, and for the categories, of its mention.
Opinions = dict[int, tuple[dict[str, float], dict[str, float]]]


def judge(layers: Layers, features: np.ndarray) -> np.ndarray:
    for layer in layers[:-1]:
        features = np.maximum(features @ layer[:-1] + layer[-1], 0)
    return features @ layers[-1][:-1, 0] + layers[-1][-1, 0]


def features_of(matches: Sequence[Match], width: int) -> np.ndarray:
    return np.array([one.features for one in matches], np.float32).reshape(-1, width)


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))


class TermReader:
    def __init__(self, table: CodeTable, lexicon: Lexicon, rules: Rules) -> None:
        self.table, self.lexicon, self.rules = table, lexicon, rules
        self.judges = [[np.array(layer, np.float32) for layer in own] for own in table.judges]

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher([Known(*term) for term in self.table.terms], self.table.uses)

    def read(
        self,
        text: str,
        proposals: Sequence[Proposal],
        whole: Proposal | None,
        leaf_vectors: LeafVectors,
        insist: bool,
    ) -> list[Found]:
        layout = Layout(text, self.rules)
        matches = [m for one in sentences(layout, self.lexicon) for m in self.matcher.matches(one)]
        opinions, own = self.opinions(layout, proposals, leaf_vectors)
        rivals = self.among_rivals(matches, self.judges[0], layout, opinions, own)
        logits = judge(self.judges[1], features_of(rivals, SECOND_FEATURES))
        found = self._mentions(layout, rivals, _sigmoid(_pooled(rivals, logits)).tolist(), insist)
        if whole and len(found) == 1 and len(layout.words) <= LONE_WORDS:
            is_most = 2 * (found[0].end - found[0].start) >= len(text.strip())
            found[0].is_lone = is_most and found[0].score >= 0.5
        return found

    def opinions(
        self, layout: Layout, proposals: Sequence[Proposal], vectors: LeafVectors
    ) -> tuple[Opinions, list[Match]]:
        """What the network says of each word, and the codes that it puts forward."""
        opinions: Opinions = {}
        matches: list[Match] = []
        for proposal in (one for one in proposals if one.chance):
            first, last = layout.covering(proposal.start, proposal.end)
            shares = {name: share * proposal.chance for name, share in proposal.categories}
            scores = leaf_scores(shares.items(), proposal.query, self.table, vectors)
            opinions |= dict.fromkeys(range(first, last), (scores, shares))
            likely = (code for code, score in scores.items() if score >= _PUT_FORWARD)
            matches += (
                Match(first, last, code, [0.0] * FEATURES) for code in likely if first < last
            )
        return opinions, matches

    def among_rivals(
        self,
        matches: list[Match],
        first_judge: Layers,
        layout: Layout,
        opinions: Opinions | None,
        proposed: list[Match],
    ) -> list[Match]:
        """The hopeful matches and those `proposed`, with the features of the second judge."""
        logits = judge(first_judge, features_of(matches, FEATURES)).tolist()
        hopeful = [pair for pair in zip(matches, logits, strict=True) if pair[1] > _HOPELESS]
        places = {(one.code, at) for one, _ in hopeful for at in range(one.first, one.last)}
        hopeful += (
            (one, _HOPELESS)
            for one in proposed
            if all((one.code, at) not in places for at in range(one.first, one.last))
        )
        hopeful.sort(key=lambda pair: pair[0].first)

        category, in_note = self.table.system.category, defaultdict[str, float](float)
        in_category = defaultdict[str, dict[str, float]](dict)
        for (one, _), score in zip(
            hopeful, _sigmoid(np.array([own for _, own in hopeful])), strict=True
        ):
            in_note[one.code] += score
            kin = in_category[category(one.code)]
            kin[one.code] = max(kin.get(one.code, 0), score)

        def in_context(one: Match, logit: float, rivalry: list[float]) -> Match:
            kin = in_category[category(one.code)]
            others = max((score for code, score in kin.items() if code != one.code), default=0)
            said = [
                opinions[at] for at in range(one.first, one.last) if opinions and at in opinions
            ]
            network = [
                opinions is not None,
                len(said) / (one.last - one.first),
                max((codes.get(one.code, 0) for codes, _ in said), default=0) ** 0.5,
                max((shares.get(category(one.code), 0) for _, shares in said), default=0) ** 0.5,
            ]
            note = [logit, kin[one.code], np.log1p(in_note[one.code]), others]
            return one._replace(features=[*one.features, *note, *rivalry, *network])

        described: list[Match] = []
        for _, part in groupby(hopeful, lambda pair: layout.sentence_number(pair[0].first)):
            own, own_logits = zip(*part, strict=True)
            rivalries = _rivalries(
                own, _sigmoid(np.array(own_logits)), [category(m.code) for m in own]
            )
            described += map(in_context, own, own_logits, rivalries.tolist())
        return described

    def _mentions(
        self, layout: Layout, matches: list[Match], scores: list[float], insist: bool
    ) -> list[Found]:
        """Words may have several codes, as a tumour has one for its site and one for its kind."""
        kept: list[tuple[Match, Found]] = []
        at_word = defaultdict[int, list[Found]](list)
        for score, match in sorted(zip(scores, matches, strict=True), key=lambda pair: -pair[0]):
            stronger = [one for at in range(match.first, match.last) for one in at_word[at]]
            if (score < _LEAST and not insist) or any(one.code == match.code for one in stronger):
                continue
            if stronger and score < _OWN_MENTION:
                stronger[0].alternatives.append((match.code, score))
                continue
            start, end = layout.starts[match.first], layout.ends[match.last - 1]
            found = Found(start, end, match.code, score, "", layout.section_at(match.first))
            kept.append((match, found))
            for at in range(match.first, match.last):
                at_word[at].append(found)
        context = Context(layout, [match[:2] for match, found in kept if found.score > 0.5])
        for match, found in kept:
            found.status = context.status(match.first, match.last)
        return sorted((found for _, found in kept), key=lambda one: one.start)


def _pooled(matches: Sequence[Match], logits: np.ndarray) -> np.ndarray:
    """A code's best match takes the soft maximum of them all, which is what the judges learn."""
    places = defaultdict(list)
    for at, match in enumerate(matches):
        places[match.code].append(at)
    for own in (own for own in places.values() if len(own) > 1):
        logits[own[logits[own].argmax()]] = np.logaddexp.reduce(SHARPNESS * logits[own]) / SHARPNESS
    return logits


def _rivalries(matches: Sequence[Match], scores: np.ndarray, categories: list[str]) -> np.ndarray:
    """For each of a sentence's matches, how strongly other codes claim its words."""
    firsts, lasts, codes, _ = zip(*matches, strict=True)
    starts, ends = np.array(firsts), np.array(lasts)
    shared = (np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts)).clip(0)
    of_mine, of_theirs = shared / (ends - starts)[:, None], shared / (ends - starts)
    rivals = np.not_equal.outer(codes, codes) * (shared > 0) * scores
    claims = (
        of_mine,
        of_mine * of_theirs,
        (of_mine == 1) & (of_theirs < 1),
        (of_mine < 1) & (of_theirs == 1),
        np.equal.outer(categories, categories),
    )
    strongest = [(rivals * claim).max(1) for claim in claims]
    return np.stack([*strongest, np.log1p(rivals.sum(1)), np.full(len(codes), scores.max())], 1)
