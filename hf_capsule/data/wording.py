"""Synthetic notes written from the ICD's own wording, so that a model knows codes it never met."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations
from pathlib import Path
from typing import Any

import yaml

from . import icd
from .corpus import Corpus, Example

Phrases = dict[str, dict[str, float]]  # label -> phrase -> how often to use it

_PHRASES_PER_NOTE = 32
_BRACKETS = re.compile(r"\([^)]*\)|\[[^]]*\]")
# What a classification needs to say, and a note never does.
_VAGUE = re.compile(
    r"\b(nos|nec|not elsewhere classified|not otherwise specified|(site|type) not specified"
    r"|other and unspecified|(of )?unspecified (site|type|organism|part of|side|cause)s?"
    r"|unspecified(?! behavior))\b"
)
_RESIDUAL = re.compile(r"\b(other specified|other|certain)\b|\b(without|except|not)\b.*")
_LEAD_INS = (
    *[", "] * 6,
    *[" and ", ". "] * 3,
    *(
        " with ",
        "; ",
        "\n",
        " due to ",
        " secondary to ",
        ", as well as ",
        ". No . ",
        ". Denies . ",
    ),
    *(". History of ", ". He has ", ". She has ", ". The patient has ", ". Known ", ". Reports "),
    *(". He was diagnosed with ", ". She was admitted for ", ". Presented with ", ". Treated for "),
    *(". Examination showed ", ". Imaging revealed a ", ". Findings were compatible with "),
    *(". Assessment: ", ". Diagnoses: ", ". She complains of ", ". Later he developed "),
)


def phrases_for(corpus: Corpus) -> Phrases:
    """Ways to name each label. Short ones count most, as they are the ones that people write."""
    system = str(corpus.about.code_system)
    claims: dict[str, dict[str, tuple[bool, bool, float]]] = defaultdict(dict)
    for label in corpus.labels:
        own = [(0, icd.Entry(corpus.about.titles.get(label, "")))]
        for depth, entry in [*own, *icd.family(label, system)]:
            for wording in (entry.title, *entry.terms, *entry.mentions):
                official = wording not in entry.mentions or wording in (entry.title, *entry.terms)
                for phrase, exact, weight in _variants(wording):
                    claim = (
                        exact,
                        official,
                        weight * (2 if depth == 0 else 1) / len(phrase.split()) ** 2.5,
                    )
                    claims[phrase][label] = max(claim, claims[phrase].get(label, claim))
        for name in _lists("icd10_names").get(label, []) if system == "icd10" else []:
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


def synthetic_notes(phrases: Phrases, corpus: Corpus, count: int, seed: int) -> list[Example]:
    """Notes that name random labels among scraps of the corpus's own text."""
    draw = random.Random(seed)
    labels = list(phrases)
    pools = {
        label: (list(pool), list(accumulate(pool.values()))) for label, pool in phrases.items()
    }
    # A category with many names needs more turns, though not in proportion.
    turns = list(accumulate(pools[label][1][-1] ** 0.5 for label in labels))
    fillers = _fillers(corpus, {phrase for pool in phrases.values() for phrase in pool}, draw)
    uses = [label for note in corpus.splits["train"] for label in note.labels if label in phrases]
    most = min(_PHRASES_PER_NOTE, 1 + len(labels) // 8) if corpus.multi_label else 1

    def choose() -> list[str]:
        size = most if (long := draw.random() < 0.75) else draw.randint(1, min(most, 4))
        # Half of the short notes follow the data, or "fever" alone would be as rare as "yaws".
        if uses and not long and draw.random() < 0.5:
            return draw.choices(uses, k=size)
        return draw.choices(labels, cum_weights=turns, k=size)

    def write(chosen: list[str]) -> Example:
        text = ""
        for label in chosen:
            if draw.random() < 0.5:
                text += draw.choice(_LEAD_INS)
            else:
                text += f"{draw.choice(',. ')} {draw.choice(fillers)} "
            text += draw.choices(pools[label][0], cum_weights=pools[label][1])[0]
        return Example(
            "", text.lstrip(",.; ") + draw.choice(("", ".")), list(dict.fromkeys(chosen))
        )

    return [write(choose()) for _ in range(count)]


def _fillers(corpus: Corpus, named: set[str], draw: random.Random) -> list[str]:
    """Short runs of the notes' words that name no label."""
    fillers = []
    for note in corpus.splits["train"][:2000]:
        words = re.findall(r"[\w'-]+|[,.]", note.text.lower())
        for start in range(0, len(words), 3):
            run = words[start : start + draw.randint(1, 7)]
            spans = combinations(range(len(run) + 1), 2)
            if not any(" ".join(run[first:last]) in named for first, last in spans):
                fillers.append(" ".join(run))
    return fillers or [""]
