"""The ICD's own names for its codes, in the word order that notes use."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from .edition import Edition
from .index import Entry


class Term(NamedTuple):
    text: str
    code: str
    weight: float  # how far it can be trusted to mean this code; 1 is an official term
    exact: bool = True  # it means the code's default, and not just any code under it


_FOLLOWS = re.compile(
    r"(with|without|due to|in|of|on|at|by|for|from|to|following|during|after|and|as|complicat\w+"
    r"|associated|caused|involving|affecting|secondary to|type|stage|grade|meaning)\b"
)
_RESIDUAL = re.compile(r"\b(specified|other|certain|nec)\b|classified elsewhere", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(nos|nec|not elsewhere classified|not otherwise specified|(site|type) not specified"
    r"|other and unspecified|(of )?unspecified (site|type|organism|part of|side|cause)s?"
    r"|unspecified(?! behavior))\b",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\s*(\([^)]*\)|\[[^]]*\])")
_MOST_SPELLINGS = 4  # of one entry
_NEOPLASMS = (
    ("{} cancer", "malignant neoplasm of {}", "{} carcinoma", "adenocarcinoma of the {}"),
    ("{} metastases", "metastatic to the {}"),
    ("{} carcinoma in situ",),
    ("benign {} tumor",),
    ("{} neoplasm of uncertain behavior",),
    ("{} tumor",),
)
_BEHAVIOURS = ("malignant", "secondary", "in situ", "benign", "uncertain", "unspecified")
_POISONINGS = {
    0: ("{} poisoning", "{} overdose"),
    1: ("intentional {} overdose",),
    4: ("adverse effect of {}",),
}


def tidy(phrase: str) -> str:
    phrase = re.sub(r"\s+", " ", re.sub(r"\s*,[\s,]*", ", ", _FILLER.sub(" ", phrase))).strip(" ,")
    return re.sub(r"^(and|or|of) |,? (and|or|of|in|with|due to)$", "", phrase)


def tabular_terms(edition: Edition) -> Iterator[Term]:
    """Titles, inclusion terms and cross-references, with and without their words in brackets."""
    for code, title in edition.system.titles.items():
        is_leaf = code not in edition.system.children
        wording = [(title, 1.0, True)]
        wording += ((term, 1.0, is_leaf) for term in edition.terms.get(code, ()))
        wording += ((term, 0.3, False) for term in edition.references.get(code, ()))
        for text, weight, exact in wording:
            if re.search(r"classifi(able|ed) (to|in) |\b[A-Z]\d\d\b", text):
                continue
            if "nos" in text.lower().split():
                weight, exact = 1.5 * weight, True
            yield Term(tidy(_BRACKETS.sub("", text)), code, weight, exact)
            if _BRACKETS.search(text):
                yield Term(tidy(re.sub(r"[][()]", "", text)), code, 0.3 * weight, exact)
            if match := re.fullmatch(r"Other (?:specified )?(.+)", _BRACKETS.sub("", text)):
                yield Term(tidy(match[1]), code, 0.05, False)


def index_terms(index: dict[str, list[Entry]]) -> Iterator[Term]:
    for part, weight in (("diseases", 1.0), ("causes", 0.4)):
        paths = _paths(index[part] + index["neoplasms"])
        for entry in index[part]:
            yield from _entry_terms(entry, weight, paths)
    for entry in index["neoplasms"][1:]:
        for site in _phrases(entry.path[1:]):
            for code, frames in zip(entry.codes, _NEOPLASMS, strict=False):
                yield from (Term(frame.format(site), code, 0.4) for frame in frames if code)
    for entry in index["drugs"]:
        for column, frames in _POISONINGS.items():
            if not entry.parent and (code := "".join(entry.codes[column : column + 1])):
                yield from (Term(frame.format(drug_name(entry)), code, 0.1) for frame in frames)


def drug_name(entry: Entry) -> str:
    return tidy(entry.title.partition(", ")[0]).lower()


def _entry_terms(entry: Entry, weight: float, paths: dict[str, Entry]) -> Iterator[Term]:
    path, code = entry.path, entry.codes[0]
    if any(_RESIDUAL.match(step.title) for step in path):
        weight *= 0.1
    phrases = _phrases(path)
    if not code and entry.see:
        code, target = _follow(entry.see, paths)
        weight *= 0.6
        # A synonym takes the subterms of the term that it points to.
        for child in target.children if target and len(path) == 1 else ():
            if child.codes[0] and len(child.codes) == 1 and not _RESIDUAL.match(child.title):
                yield Term(_phrases([entry, child])[0], child.codes[0], 0.2 * weight)
    if not code:
        return
    for number, phrase in enumerate(phrases):
        yield Term(phrase, code, weight * (0.7 if number else 1))
    modifiers = re.findall(r"\(([a-zA-Z][^()]{2,})\)", entry.modifiers) if len(path) < 4 else []
    for modifier in modifiers:
        if not _FOLLOWS.fullmatch(modifier) and "," not in modifier:
            joined = (phrases[0], modifier) if _FOLLOWS.match(modifier) else (modifier, phrases[0])
            yield Term(" ".join(joined), code, 0.25 * weight)


def _spellings(entry: Entry) -> list[str]:
    """`Abdomen, abdominal` is two spellings of a word, and `Fracture, traumatic` is one phrase."""
    title = _BRACKETS.sub("", entry.title)
    if not entry.parent and "'" not in title and title[1:] == title[1:].lower():
        title = title.lower()
    parts = [part.strip() for part in title.split(", ")]
    if all(part[:3].lower() == parts[0][:3].lower() for part in parts) or (
        entry.parent and not any(" " in part for part in parts)
    ):
        return parts
    if entry.parent or _FOLLOWS.match(parts[-1]):
        return [title.replace(",", "")]
    return [parts[0]] if parts[1:] == ["traumatic"] else [" ".join(reversed(parts))]


def _phrases(path: list[Entry]) -> list[str]:
    """`Pain, joint, knee` is "knee joint pain". From a word such as "with", the order stays."""
    phrases = []
    for head, *subterms in islice(product(*map(_spellings, path)), _MOST_SPELLINGS):
        before: list[str] = []
        after: list[str] = []
        for subterm in subterms:
            if _FOLLOWS.match(subterm) or (after and _FOLLOWS.fullmatch(after[-1].split()[-1])):
                after.append(subterm)
            elif after and not re.match(r"type|stage|grade", after[-1]):
                after.append(f", {subterm}")
            else:
                before.insert(0, subterm)
        phrases.append(tidy(" ".join([*before, head, *after])))
    return phrases


def _path_key(titles: list[str]) -> str:
    return ",".join(" ".join(re.findall(r"\w+", tidy(title).lower())) for title in titles)


def _paths(entries: list[Entry]) -> dict[str, Entry]:
    """Entries by the ways in which a cross-reference may name them."""
    paths: dict[str, Entry] = {}
    for entry in entries:
        titles = [_BRACKETS.sub("", step.title).split(", ") for step in entry.path]
        for named in ([own[0] for own in titles], [part for own in titles for part in own]):
            paths.setdefault(_path_key(named), entry)
    return paths


def _follow(see: str, paths: dict[str, Entry], hops: int = 2) -> tuple[str, Entry | None]:
    """The code that a cross-reference leads to, and its entry."""
    named = [part.strip() for part in see.split(",") if not part.strip().startswith("by ")]
    behaviour = next((part for part in named if part.startswith(_BEHAVIOURS)), None)
    if named[:1] == ["Neoplasm"] and behaviour:
        site = paths.get(_path_key([part for part in named if part != behaviour]))
        column = next(n for n, name in enumerate(_BEHAVIOURS) if behaviour.startswith(name))
        return "".join(site.codes[column : column + 1]) if site else "", None
    target = paths.get(_path_key(named))
    if target and not target.codes[0] and target.see and hops:
        return _follow(target.see, paths, hops - 1)
    return (target.codes[0], target) if target and len(target.codes) == 1 else ("", None)
