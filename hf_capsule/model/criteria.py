"""An eligibility section as a registry holds it: its criteria, and the parts of a mixed one."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import log

from .results import Criterion, Label, Part, Prediction, Span

MIXED = "Multiple"  # CHIP2019's class for a criterion of several kinds

_HEADING = re.compile(
    r"(?:(?<![^\s。；;])|(?=\w{4}[:：]))(?:[一二三\d][、.．]\s*|[(（][一二三\d][)）]\s*)?[【\[]?(?:主要|病例|受试者)?"
    r"(?:(?P<inclusion>(?:纳入|入选|入组)标准|inclusion criteria)|排除标准|exclusion criteria)"
    r"(?:[】\]]\s*[:：]?|\s*[:：]|(?=\s|$|[(（]?[1①]))",
    re.IGNORECASE,
)
_NUMERALS = "一二三四五六七八九十"
# Each style of numbering, whose group is the number. A decimal or a range is none.
_STYLES = [
    re.compile(style)
    for style in (
        r"[(（]\s*(\d{1,2})\s*[)）]",
        r"(?<![\d(（.])(\d{1,2})\s*[)）]",
        r"(?<![\d.~～-])(\d{1,2})\s*、",
        r"(?<![\d~～-])(?<!\d\.)(\d{1,2})\s*[.．]",
        r"([①-⑳])",
        r"([⑴-⒇])",
        r"([⒈-⒛])",
        rf"[(（]([{_NUMERALS}])[)）]",
        rf"([{_NUMERALS}])、",
        r"(?<![A-Za-z])[(（]?([a-z])[)）.]",
    )
]
_BULLET = re.compile(r"[•●■◆▪◦‧]|(?<![^\s；;。])[-*·](?=\s|[^\W\d])")
_BRACKETED = re.compile(r"[(（][^()（）]{0,80}[)）]|&#?\w{2,6};")
_SENTENCE_END = re.compile(r"[；;。]+")
_CLAUSE_END = re.compile(r"[，,；;。、]+|(?=并且|且|或者|同时)")
_MOST_CLAUSES, _LONGEST_PART = 40, 6  # clauses
_PART_COST = 0.1  # so that clauses of one kind stay together


def split_criteria(text: str, at_sentences: bool = True) -> Iterator[tuple[Span, str | None]]:
    """Each criterion's span, without its number, and its section.

    Text that has no numbers, bullets or lines is cut `at_sentences`, unless that is off.
    """
    headings = list(_HEADING.finditer(text))
    starts = [0, *(heading.end() for heading in headings)]
    ends = [*(heading.start() for heading in headings), len(text)]
    sections = [None, *("inclusion" if one["inclusion"] else "exclusion" for one in headings)]
    for start, end, section in zip(starts, ends, sections, strict=True):
        for span in _items(text, start, end, at_sentences or section is not None):
            if re.search(r"\w", text[slice(*span)]):
                yield _stripped(text, *span), section


def _items(text: str, start: int, end: int, at_sentences: bool) -> list[Span]:
    lines = [m.span() for m in re.compile(r"\S[^\r\n]*").finditer(text, start, end)]
    if not lines:
        return []
    numbered = max((_numbering(text, lines[0][0], end, style) for style in _STYLES), key=len)
    opening = {first for first, _ in lines}
    # Where lines outnumber the marks, the lines are the criteria, and their numbers are haphazard.
    begins_well = bool(numbered) and (
        numbered[0][0] in opening or text[numbered[0][0] - 1] in ":："
    )
    if len(numbered) > 1 and begins_well and 3 * len(numbered) > len(lines):
        return _between(lines[0][0], numbered, end)
    bullets = [m.span() for m in _BULLET.finditer(text, start, end)]
    bullets = [
        span
        for span in bullets
        if bullets[0][0] in opening and text[span[0]] == text[bullets[0][0]]
    ]
    if len(bullets) > 1 and 3 * len(bullets) > len(lines):
        return _between(lines[0][0], bullets, end)
    if len(lines) == 1 and at_sentences:
        lines = _cut(text, *lines[0], _SENTENCE_END)
    return [(_after_mark(text, first, last), last) for first, last in lines]


def _numbering(text: str, start: int, end: int, style: re.Pattern[str]) -> list[Span]:
    """The marks of one style that count upwards. One that opens a line or a sentence may skip."""
    marks: list[Span] = []
    last = 0
    for match in style.finditer(text, start, end):
        number, at = _value(match[1]), match.start()
        before = text[max(at - 4, start) : at].rstrip(" \t\u3000")
        opens = not before.strip() if at - start < 4 else before[-1:] in "\r\n；;。"
        is_decimal = (
            text[match.end() - 1] in ".．" and text[match.end() : match.end() + 1].isdigit()
        )
        follows_mark = bool(marks) and not text[marks[-1][1] : at].strip()
        is_next = number == last + 1 and (opens or not is_decimal)
        if not follows_mark and (
            is_next or (opens and not is_decimal and (not marks or 0 < number - last < 3))
        ):
            marks.append(match.span())
            last = number
    return marks


def _value(mark: str) -> int:
    if mark.isdecimal():
        return int(mark)
    if mark in _NUMERALS:
        return _NUMERALS.index(mark) + 1
    return ord(mark) - max(ord(first) for first in "a①⑴⒈" if first <= mark) + 1


def _between(start: int, marks: list[Span], end: int) -> list[Span]:
    """The stretches before, between and after the marks."""
    return [(one[1], other[0]) for one, other in pairwise([(0, start), *marks, (end, 0)])]


def _after_mark(text: str, start: int, end: int) -> int:
    marks = (style.match(text, start, end) for style in (*_STYLES, _BULLET))
    mark = next(
        (one for one in marks if one and not re.match(r"\d+[.．]\d", text[start : start + 5])), None
    )
    return mark.end() if mark else start


def _cut(text: str, start: int, end: int, edge: re.Pattern[str]) -> list[Span]:
    """At each edge that stands outside brackets."""
    masked = _BRACKETED.sub(lambda match: "_" * len(match[0]), text[start:end])
    edges = [(start + match.start(), start + match.end()) for match in edge.finditer(masked)]
    spans = (_stripped(text, *span) for span in _between(start, edges, end))
    return [span for span in spans if re.search(r"\w", text[slice(*span)])]


def _stripped(text: str, start: int, end: int) -> Span:
    own = text[start:end]
    return start + len(own) - len(own.lstrip()), start + len(own.rstrip("；;。，, \t\r\n\u3000"))


def part_candidates(text: str, span: Span) -> list[Span]:
    """Every short run of a criterion's clauses but the whole of it."""
    clauses = _cut(text, *span, _CLAUSE_END)
    if len(clauses) > _MOST_CLAUSES:
        clauses[_MOST_CLAUSES:] = [(clauses[_MOST_CLAUSES][0], clauses[-1][1])]
    runs = [
        (first[0], last[1])
        for at, first in enumerate(clauses)
        for last in clauses[at : at + _LONGEST_PART]
    ]
    return [run for run in runs if run != (clauses[0][0], clauses[-1][1])] or runs


def best_parts(text: str, candidates: Sequence[Span], found: Sequence[Prediction]) -> list[Part]:
    """The cutting whose parts are each most surely of one class, from two labels for each."""
    starts = sorted({start for start, _ in candidates})
    ends = sorted({end for _, end in candidates})
    before = dict(zip(starts, [None, *ends], strict=False))
    best: dict[int | None, tuple[float, list[Part]]] = {None: (0.0, [])}
    for (start, end), labels in sorted(
        zip(candidates, found, strict=True), key=lambda pair: pair[0]
    ):
        label = next((one for one in labels if one["label"] != MIXED), None)
        total, parts = best[before[start]]
        if label:
            part = Part(
                start=start,
                end=end,
                text=text[start:end],
                label=label["label"],
                score=label["score"],
            )
            parts = [*parts, part]
        total += (log(max(label["score"], 1e-9)) if label else -10) - _PART_COST
        if end not in best or total > best[end][0]:
            best[end] = total, parts
    return best[ends[-1]][1] if ends else []


def read_criteria(
    texts: Sequence[str],
    classify: Callable[[list[str]], list[Prediction]],
    best_two: Callable[[list[str]], list[Prediction]],
) -> list[Prediction]:
    """Each text's `criteria`. Its own labels are their classes, each at its best score."""
    places = [(row, *item) for row, text in enumerate(texts) for item in split_criteria(text)]
    found = classify([texts[row][slice(*span)] for row, span, _ in places])
    mixed = [
        (texts[row], label, part_candidates(texts[row], span))
        for (row, span, _), labels in zip(places, found, strict=True)
        for label in labels
        if label["label"] == MIXED
    ]
    scored = iter(best_two([text[slice(*run)] for text, _, runs in mixed for run in runs]))
    for text, label, runs in mixed:
        label["parts"] = best_parts(text, runs, [next(scored) for _ in runs])

    criteria: list[list[Criterion]] = [[] for _ in texts]
    for (row, (start, end), section), labels in zip(places, found, strict=True):
        for phrase in (phrase for label in labels for phrase in label.get("evidence", ())):
            phrase["start"] += start
            phrase["end"] += start
        text = texts[row][start:end]
        criteria[row].append(
            Criterion(start=start, end=end, text=text, section=section, labels=labels)
        )
        if labels.skipped:
            criteria[row][-1]["skipped"] = labels.skipped
    return list(map(_summary, criteria))


def _summary(criteria: list[Criterion]) -> Prediction:
    best: dict[str, Label] = {}
    for label in sorted(
        (one for c in criteria for one in c["labels"]), key=lambda one: -one["score"]
    ):
        best.setdefault(label["label"], label)
    prediction = Prediction(best.values())
    prediction.criteria = criteria
    return prediction
