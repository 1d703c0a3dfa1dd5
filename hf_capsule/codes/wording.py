"""The ways in which notes may put the ICD's wording."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from .icd import edition

Phrases = dict[str, dict[str, float]]  # label -> phrase -> how often to use it

_BRACKETS = re.compile(r"\([^)]*\)|\[[^]]*\]")
# What a classification needs to say, and a note never does.
_VAGUE = re.compile(
    r"\b(nos|nec|not elsewhere classified|not otherwise specified|(site|type) not specified"
    r"|other and unspecified|(of )?unspecified (site|type|organism|part of|side|cause)s?"
    r"|unspecified(?! behavior))\b"
)
_RESIDUAL = re.compile(r"\b(other specified|other|certain)\b|\b(without|except|not)\b.*")


def phrases_for(labels: Sequence[str], titles: Mapping[str, str], system: str) -> Phrases:
    """Ways to name each label. Short ones count most, as they are the ones that people write."""
    claims: dict[str, dict[str, tuple[bool, bool, float]]] = defaultdict(dict)
    for label in labels:
        for wording, own, official in [(titles.get(label, ""), True, True), *_below(label, system)]:
            for phrase, exact, weight in _variants(wording):
                claim = (exact, official, weight * (2 if own else 1) / len(phrase.split()) ** 2.5)
                claims[phrase][label] = max(claim, claims[phrase].get(label, claim))
        for name in category_names().get(label, []) if system == "icd10" else []:
            claim = (True, False, 4 / len(name.split()) ** 1.5)
            claims[name][label] = max(claim, claims[name].get(label, claim))

    phrases: Phrases = defaultdict(dict)
    for phrase, claimants in claims.items():
        # "Sepsis" belongs to "Sepsis, unspecified" before "Other sepsis".
        best = max(claim[:2] for claim in claimants.values())
        owners = {label: claim[2] for label, claim in claimants.items() if claim[:2] == best}
        if len(owners) <= 2:
            for label, weight in owners.items():
                phrases[label][phrase] = weight
    return dict(phrases)


def _below(label: str, system: str) -> Iterator[tuple[str, bool, bool]]:
    """The wording of a code's family; whether it is the code's own; and whether it is official."""
    known = edition(system)
    for code in known.system.family(label) if label in known.system.titles else ():
        for wording in (known.system.titles[code], *known.terms.get(code, ())):
            yield wording, code == label, True
        yield from ((wording, code == label, False) for wording in known.references.get(code, ()))


def _variants(wording: str) -> Iterator[tuple[str, bool, float]]:
    """A title as notes might put it; whether nothing that matters was cut; and its weight."""
    usage = _usage()
    lower = wording.lower()
    forms = {re.sub(r"[][()]", "", lower): 0.3} | {_BRACKETS.sub("", lower): 1.0}
    for form, weight in forms.items():
        full = _tidy(_VAGUE.sub(" ", form))
        phrase = _tidy(_RESIDUAL.sub(" ", full))
        if not phrase:
            continue
        exact = phrase == full
        swapped = [(phrase, weight)]
        if match := usage.word.search(phrase):
            others = usage.words[match[0]]
            swapped += [
                (phrase.replace(match[0], other, 1), weight / len(others)) for other in others
            ]
        for text, share in swapped:
            yield text, exact, share
            if match := re.fullmatch(r"([\w' -]+) (?:of|in) (\w+(?: \w+){0,2})", text):
                for site in (match[2], *usage.words.get(match[2], [])):
                    yield f"{site} {match[1]}", exact, share / 2
        if (core := re.sub(r"^(acute|chronic) |,.*", "", phrase)) != phrase:
            yield core, False, weight / 2
        for other in usage.phrases.get(phrase, []):
            yield other, exact, 2 * weight


def _tidy(phrase: str) -> str:
    phrase = re.sub(r"\s+", " ", re.sub(r"\s*,[\s,]*", ", ", phrase)).strip(" ,")
    return re.sub(r"^(and|or|of) |,? (and|or|of|in|with|due to)$", "", phrase)


def category_names() -> dict[str, list[str]]:
    """What notes call the conditions of each ICD-10-CM category."""
    return _lists("icd10_names")


@cache
def _lists(file: str) -> dict[str, Any]:
    """A YAML file beside this one, with the names in each entry split apart."""

    def split(value: Any) -> Any:
        if isinstance(value, str):
            return value.split(", ")
        return {key: split(inner) for key, inner in value.items()}

    return split(yaml.safe_load(Path(__file__).with_name(f"{file}.yaml").read_bytes()))


class _Usage:
    def __init__(self) -> None:
        lists = _lists("clinical_english")
        self.phrases = lists["abbreviations"] | lists["phrases"]
        self.words = lists["words"]
        self.word = re.compile(rf"\b({'|'.join(self.words)})\b")


_usage = cache(_Usage)
