"""What a coder reports for a visit, by the Official Guidelines as far as a note allows."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from .code_table import CodeTable, covered, covers
from .mentions import MentionReader
from .proposals import Found
from .rules import Rules

_REASONS = {
    "denied": "the note denies it",
    "hypothetical": "it is hypothetical",
    "reaction": "it is the reaction in an allergy entry",
    "uncertain": "an uncertain diagnosis is coded only among a discharge summary's final ones",
    "family": "it is not the patient's",
    "historical": "it is past",
    "ended": "it is over",
}
_FIRM = 0.4  # a weaker code displaces no other


@dataclass
class Claim:
    """A code that the note supports."""

    code: str
    certainty: float  # that the words mean it
    weight: float  # of its place in the note
    mentions: list[Found]
    rule: str | None = None  # that made it, if no mention has it as its own code

    @property
    def score(self) -> float:
        return self.certainty * self.weight

    @property
    def support(self) -> float:
        return self.score * len(self.mentions) ** 0.5


def own_claims(found: Found, weight: float = 1.0) -> Iterator[Claim]:
    for code in filter(None, (found.code, found.other_side)):
        yield Claim(code, found.score, weight, [found])


def merged(claims: list[Claim], echo: float = 0.25) -> dict[str, Claim]:
    """A second mention is an `echo` more evidence, as it may repeat the first one's mistake."""
    by_code: dict[str, Claim] = {}
    for claim in claims:
        if earlier := by_code.get(claim.code):
            strong, weak = sorted((earlier.certainty, claim.certainty), reverse=True)
            earlier.certainty = strong + echo * weak * (1 - strong)
            earlier.weight = max(earlier.weight, claim.weight)
            earlier.mentions += claim.mentions
            earlier.rule = earlier.rule and claim.rule
        else:
            by_code[claim.code] = claim
    return by_code


def excuse(found: Found) -> None:
    found.reason = _REASONS[found.status]


class Guidelines:
    def __init__(self, table: CodeTable, reader: MentionReader, rules: Rules) -> None:
        self.table, self.system, self.sides = table, table.system, reader.sides
        self.rules, self.lexicon, self.sites = rules.guidelines, reader.lexicon, reader.sites
        self.is_a = reader.is_a
        self.combinations = self.rules["combinations"] + [
            {
                "when": [[first], [second]],
                "give": code,
                "drop": [
                    table.settle(first),
                    *([] if self.is_a("additional", second) else [second]),
                ],
                "several": True,  # diabetes gets a code for each of its complications
            }
            for first, second, code in table.combinations
        ]
        self._symptom_table = cache(self._symptoms_under)
        self.explains = cache(self._explained_by)
        self.vague_scope = cache(self._vague_scope)

    def report(self, mentions: list[Found]) -> list[Claim]:
        """The codes to report. Each mention that stands behind none gets its `reason`."""
        self._settle_sides(mentions)
        weighted = zip(mentions, self._weights(mentions), strict=True)
        claims = merged([claim for one, own in weighted for claim in self._claims(one, *own)])
        self._add_implied(claims)
        for step in (
            self._drop_outdated,
            self._drop_vague,
            self._combine,
            self._drop_explained,
            self._drop_excluded,
        ):
            step(claims)
        self._weigh_causes(claims)
        return list(claims.values())

    def _settle_sides(self, mentions: list[Found]) -> None:
        """A mention with no side has that of its site, of the whole note, or of its symptoms."""
        sided = [(one, side) for one in mentions if (side := self.sides.of(list(one.stems)))]
        at_site = defaultdict(set)
        for one, side in sided:
            for site in one.stems & self.sites:
                at_site[site].add(side)
        overall = {side for _, side in sided} if len(sided) > 1 else set()
        for one in (one for one in mentions if one.side_is_open):
            sites = one.stems & self.sites
            sides = set().union(*(at_site[site] for site in sites)) if sites else overall
            symptoms = self.explains(one.code)
            sides = sides or {side for other, side in sided if covers(symptoms, other.code)}
            if len(sides) == 1:
                one.code = self._on_side(one.code, min(sides))

    def _on_side(self, code: str, side: str) -> str:
        leaf = str(self.system.nearest(code))
        place = self.system.completions(leaf).index(code)
        return self.system.completions(self.sides.siblings(leaf).get(side, leaf))[place]

    def _weights(self, mentions: list[Found]) -> list[tuple[float, float]]:
        """How much each mention's place counts, and how much it would for a lasting condition.

        In a note that reaches no conclusion, all parts count alike.
        """
        sections = {one.section for one in mentions}
        kind = next((kind for kind in self.rules["section_weights"] if kind in sections), None)
        if kind is None:
            return [(1.0, 1.0)] * len(mentions)
        table = self.rules["section_weights"][kind]
        titled = {one.section for one in mentions if one.is_title and one.status == "present"}
        weights = []
        for one in mentions:
            weight = table.get(one.section, table["other"])
            if not one.is_title and one.section != "final" and one.section in table:
                discussion = self.rules["discussion_weights"]
                weight *= discussion["titled"] if one.section in titled else 1
                weight *= discussion["symptom"] if self.is_a("symptoms", one.code) else 1
            is_status = self.is_a("always_reported", one.code)
            is_status |= one.status != "present" and self.is_a("lasting_history", one.code)
            weights.append((weight, max(weight, table["status" if is_status else "standing"])))
        return weights

    def _claims(self, found: Found, weight: float, standing: float) -> Iterator[Claim]:
        status, code = found.status, found.code
        is_standing = self.is_a("lasting", code)
        if status == "present" or (status == "uncertain" and found.section == "final"):
            yield from own_claims(found, standing if is_standing else weight)
        elif status == "historical" and is_standing:
            yield from own_claims(found, standing)
        elif status in ("family", "historical", "ended"):
            kind = "family" if status == "family" else "personal"
            if self.is_a(f"{kind}_history_codes", code):
                yield from own_claims(found, standing)
            elif history := self._history(kind, found):
                yield Claim(history, found.score, standing, [found], f"{kind} history of {code}")
            else:
                excuse(found)
        else:
            excuse(found)

    def _history(self, kind: str, found: Found) -> str | None:
        """Ours, else the Index's for these words, else the tabular list's narrowest."""

        def fitting(listed: dict[str, list[str]]) -> list[str]:
            return [history for history, ranges in listed.items() if covers(ranges, found.code)]

        lead = self.lexicon.stems(self.rules["history_words"][kind])
        indexed = self.lexicon.codes.get(self.lexicon.key([*lead, *found.stems])) or ""
        noted = sorted(fitting(self.table.history.get(kind, {})), key=len, reverse=True)
        if kind == "personal" and not self.is_a("lasting_history", found.code):
            noted = []
        codes = [
            *fitting(self.rules[f"{kind}_history"]),
            *([indexed] if indexed.startswith("Z") else []),
            *noted,
        ]
        return next(
            (self.table.usual_leaf(one) for one in codes if one in self.system.titles), None
        )

    def _drop(
        self, claims: dict[str, Claim], code: str, reason: str, heir: Claim | None = None
    ) -> None:
        dropped = claims.pop(code)
        if heir:
            heir.mentions += dropped.mentions
            heir.weight = max(heir.weight, dropped.weight)
            return
        for found in dropped.mentions:
            found.reason = reason

    def _add_implied(self, claims: dict[str, Claim]) -> None:
        """Words that say more than their own code does, as in "chronic back pain"."""
        for claim in list(claims.values()):
            for rule in self.rules["implied"]:
                said = [one for one in claim.mentions if one.stems.issuperset(rule["words"])]
                if said and covers(rule["when"], claim.code):
                    made = Claim(
                        rule["give"],
                        claim.certainty,
                        claim.weight,
                        said,
                        f"implied by {claim.code}",
                    )
                    claims.setdefault(made.code, made)

    def _drop_outdated(self, claims: dict[str, Claim]) -> None:
        """A condition is current or past, not both. Its firmest mention decides."""
        current = {
            self.system.category(code): claim for code, claim in claims.items() if not claim.rule
        }
        for code, claim in list(claims.items()):
            if claim.rule and claim.rule.startswith("personal"):
                other = current.get(self.system.category(claim.mentions[0].code))
                if other and other.weight >= claim.weight:
                    self._drop(claims, code, f"it is current, as {other.code}")

    def _vague_scope(self, code: str) -> str:
        """The code under which any other says more than this one."""
        path = self.system.path(str(self.system.nearest(code)))
        above = (parent for parent in path if self.table.settle(parent) == path[0])
        return list(above)[-1]

    def _drop_vague(self, claims: dict[str, Claim]) -> None:
        """ "The fracture" and "knee pain" are the ones that the note names more fully elsewhere."""
        firm = [claim for claim in claims.values() if claim.certainty >= _FIRM and not claim.rule]
        by_letter = defaultdict(list)
        for claim in firm:
            by_letter[claim.code[0]].append(claim)
        for code, claim in [pair for pair in claims.items() if not pair[1].rule]:
            scope, own = self.vague_scope(code), {one.stems for one in claim.mentions}
            is_general = code in self.rules["vaguest"] or self.is_a("general", code)
            for other in firm if is_general else by_letter[code[0]]:
                is_other = other is not claim and other.code in claims
                if is_other and self._says_more(other, claim, scope, own):
                    self._drop(claims, code, "", other)
                    break

    def _says_more(self, other: Claim, claim: Claim, scope: str, own: set[frozenset[str]]) -> bool:
        """`own` has the stems of each of the claim's mentions."""
        if other.code.startswith(scope):
            return (
                other.weight >= claim.weight
                or not self.is_a("symptoms", claim.code)
                or len(scope) > 3
            )
        if claim.code in self.rules["vaguest"]:
            return (
                other.score >= claim.score * _FIRM
                and other.code[0] in self.rules["vaguest"][claim.code]
            )
        for stems in own:
            if not stems or not [one for one in other.mentions if stems < one.stems]:
                return False
        return not self.is_a("additional", claim.code)

    def _combine(self, claims: dict[str, Claim]) -> None:
        """Conditions whose link the ICD presumes have one code together."""
        firm = {code: claim for code, claim in claims.items() if claim.score >= _FIRM}
        starts = {self.system.category(code) for code in firm}
        replaced: set[str] = set()
        for rule in self.combinations:
            if not any(first[:3] in starts for first in rule["when"][0]):
                continue
            free = [code for code in firm if code not in replaced or rule.get("several")]
            parts = [covered(ranges, free) for ranges in rule["when"]]
            chosen = [firm[codes[0]] for codes in parts if codes]
            if (
                len({id(part) for part in chosen}) < len(parts)
                or rule["give"] not in self.system.titles
            ):
                continue
            made = claims.get(rule["give"]) or Claim(
                rule["give"],
                min(part.certainty for part in chosen),
                max(part.weight for part in chosen),
                [found for part in chosen for found in part.mentions],
                "combination of " + " and ".join(part.code for part in chosen),
            )
            claims[made.code] = made
            replaced |= {p.code for p in chosen if covers(rule["drop"], p.code) and p is not made}
        for code in replaced:
            claims.pop(code, None)

    def _explained_by(self, code: str) -> list[str]:
        table = self._symptom_table(code[0])
        return [one for causes, symptoms in table if covers(causes, code) for one in symptoms]

    def _symptoms_under(self, letter: str) -> list[tuple[list[str], list[str]]]:
        """The rows of causes and their symptoms that may hold for a code with this letter."""
        rows = ((a.split(), b.split()) for a, b in self.rules["explained_symptoms"].items())
        return [row for row in rows if any(c[0] <= letter <= c.split("-")[-1][0] for c in row[0])]

    def _drop_explained(self, claims: dict[str, Claim]) -> None:
        for cause in [claim for claim in claims.values() if claim.score >= _FIRM]:
            symptoms = self.explains(cause.code)
            for code in covered(symptoms, claims) if symptoms else ():
                if code != cause.code and cause.code in claims:
                    self._drop(claims, code, f"it is a usual symptom of {cause.code}")

    def _drop_excluded(self, claims: dict[str, Claim]) -> None:
        """Of two codes that Excludes1 parts, the one that the note points to stays."""
        for code, claim in sorted(claims.items(), key=lambda item: item[1].support):
            barred = self.table.excluded_by(str(self.system.nearest(code)))
            for other in [claims[one] for one in covered(barred, claims)] if barred else ():
                if other is claim or other.code not in claims or code not in claims:
                    continue
                yields = other.score < min(_FIRM, claim.score) or (
                    self.is_a("symptoms", other.code)
                    and not self.is_a("symptoms", code)
                    and claim.score >= _FIRM
                )
                loser, winner = (other, claim) if yields else (claim, other)
                self._drop(claims, loser.code, f"Excludes1 forbids it beside {winner.code}")

    def _weigh_causes(self, claims: dict[str, Claim]) -> None:
        """An external cause counts as much as the injury, wherever the note tells of it."""
        injuries = [claim.weight for code, claim in claims.items() if self.is_a("injuries", code)]
        causes = [claim for code, claim in claims.items() if self.is_a("external_causes", code)]
        if injuries and causes:
            best = max(causes, key=lambda claim: claim.certainty)
            best.weight = max(best.weight, max(injuries) * self.rules["cause_weight"])
