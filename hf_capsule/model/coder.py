"""A note's mentions and, for the scope that was asked for, its codes."""

import math
from collections.abc import Iterator

from .code_table import CodeTable
from .guidelines import Claim, Guidelines, excuse, merged, own_claims
from .lexicon import Lexicon
from .mentions import MentionReader
from .proposals import Found
from .results import Label, Mention, Phrase, Prediction
from .rules import Rules
from .selection import Selection
from .settings import Settings
from .term_reader import TermReader

_REPORTED_STATUS = {"ended": "historical", "reaction": "hypothetical"}
_HAS_OR_HAD = ("present", "historical", "ended")
# A user's own table comes with no guidelines to say what is reported for an encounter.
_IN_SCOPE = {"present": _HAS_OR_HAD, "encounter": ("present", "historical", "uncertain")}
_MAX_PHRASES = 5
_WEAK = "its score is too low"
_UNASSESSED = "the note's conclusions do not take it up"


class Coder:
    """All of a coder but its network. ICD-10-CM has rules of its own; other tables learn theirs."""

    def __init__(self, packed_table: bytes, rules: Rules) -> None:
        self.table = CodeTable.unpack(packed_table)
        self.system = self.table.system
        self.lexicon = Lexicon(self.table.lexicon, rules)
        self.reader: MentionReader | TermReader
        self.guidelines = None
        if self.system.is_own:
            self.reader = TermReader(self.table, self.lexicon, rules)
        else:
            self.reader = MentionReader(self.table, self.lexicon, rules)
            self.guidelines = Guidelines(self.table, self.reader, rules)

    def predict(
        self, text: str, found: list[Found], selection: Selection, config: Settings
    ) -> Prediction:
        scope = selection.scope or "encounter"
        scale, shift, threshold = config.calibration(scope)
        claims = self._claims(found, scope)
        habits = config.code_shifts if scope == "encounter" and config.code_shifts else {}
        asks_for_more = selection.threshold is not None or selection.top_k is not None
        if asks_for_more:
            threshold = selection.threshold or 0.0
            claims += self._alternatives(claims)
        if selection.level == "category":
            claims = self._by_category(claims)

        def calibrated(claim: Claim) -> float:
            """Scores are fitted on notes, so a lone diagnosis keeps its own."""
            logit = scale * log_odds(claim.score) + shift + habits.get(claim.code, 0)
            return claim.score if claim.mentions[0].is_lone else 1 / (1 + math.exp(-logit))

        prediction = Prediction()
        for score, claim in sorted(((calibrated(c), c) for c in claims), key=lambda pair: -pair[0]):
            is_lone = claim.mentions[0].is_lone
            is_due = score >= threshold or (is_lone and not asks_for_more)
            if is_due and len(prediction) != selection.top_k:
                prediction.append(self._label(text, claim, score, selection.evidence))
                for one in claim.mentions:
                    one.reason = ""
            else:
                for one in (one for one in claim.mentions if one.reason is None):
                    one.reason = _WEAK if claim.weight == 1 else _UNASSESSED
        if selection.evidence:
            prediction.mentions = [_mention(text, one) for one in found]
        return prediction

    def _claims(self, found: list[Found], scope: str) -> list[Claim]:
        if scope == "encounter" and self.guidelines:
            return self.guidelines.report(found)
        kept: list[Claim] = []
        for one in found:
            if scope == "all" or one.status in _IN_SCOPE[scope]:
                kept += own_claims(one)
            else:
                excuse(one)
        # The judges of a user's own table have already weighed a code's mentions together.
        return list((merged(kept) if self.guidelines else merged(kept, echo=0)).values())

    def _alternatives(self, claims: list[Claim]) -> Iterator[Claim]:
        """What else the words behind each claim may mean."""
        given = {claim.code for claim in claims}
        others = [
            Claim(
                self.system.completions(leaf)[0],
                min(score, claim.certainty * 0.99),
                claim.weight,
                [found],
            )
            for claim in claims
            if not claim.rule
            for found in claim.mentions[:_MAX_PHRASES]
            for leaf, score in found.alternatives
        ]
        best = {claim.code: claim for claim in sorted(others, key=lambda claim: claim.score)}
        return (claim for code, claim in best.items() if code not in given)

    def _by_category(self, claims: list[Claim]) -> list[Claim]:
        """Doubt among a category's own codes is no doubt about the category."""
        category = self.system.category
        for claim in claims:
            own = claim.mentions[0]
            if claim.code == own.code:
                kin = (
                    share
                    for leaf, share in own.alternatives
                    if category(leaf) == category(own.code)
                )
                claim.certainty = min(max(claim.certainty, own.score + sum(kin)), 1.0)
            claim.code = category(claim.code)
        return list(merged(claims).values())

    def _label(self, text: str, claim: Claim, score: float, evidence: bool) -> Label:
        label = Label(
            label=claim.code,
            category=self.system.category(claim.code),
            title=self.system.title(claim.code) or "",
            score=score,
        )
        if evidence:
            distinct = {(one.start, one.end): one.score for one in claim.mentions}
            best = sorted(distinct.items(), key=lambda item: -item[1])[:_MAX_PHRASES]
            total = sum(distinct.values())
            label["evidence"] = [
                Phrase(start=start, end=end, text=text[start:end], weight=weight / total)
                for (start, end), weight in best
            ]
            if claim.rule:
                label["rule"] = claim.rule
        return label


def log_odds(score: float) -> float:
    score = min(max(score, 1e-4), 0.99)
    return math.log(score / (1 - score))


def _mention(text: str, found: Found) -> Mention:
    mention = Mention(
        start=found.start,
        end=found.end,
        text=text[found.start : found.end],
        code=found.code,
        status=_REPORTED_STATUS.get(found.status, found.status),
        section=found.section,
    )
    if found.reason:
        mention["reason"] = found.reason
    return mention
