"""One page on how a model does: by class, by mistake, by confusion, by frequency and by score."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..evaluation.names import METRICS
from ..evaluation.outcomes import Outcome
from ..model.results import Prediction
from . import plots
from .pages import render, write_page

_MATRIX_LABELS, _PAIRS = 50, 12
_TEXTS = 20  # shown for each label's misses, and as many for its false alarms
_EXCERPT, _CONTEXT = 240, 60  # characters


class Subject(NamedTuple):
    model: str
    data: str
    titles: Mapping[str, str]
    are_kin: Callable[[str, str], bool]  # whether two labels are codes of one category


def write_evaluation_page(
    path: Path,
    subject: Subject,
    results: dict[str, Any],
    outcomes: Sequence[Outcome],
    explain: Callable[[list[str]], list[Prediction]],
) -> None:
    wrong: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row, outcome in enumerate(outcomes):
        for kind, labels in (("missed", outcome.missed), ("false", outcome.false)):
            for label in labels:
                wrong[label, kind].append(row)
    shown = sorted({row for rows in wrong.values() for row in rows[:_TEXTS]})
    explained = dict(zip(shown, explain([outcomes[row].text for row in shown]), strict=True))

    def mistakes(label: str, kind: str) -> list[dict[str, object]]:
        rows = wrong.get((label, kind), [])[:_TEXTS]
        return [_mistake(outcomes[row], label, explained[row]) for row in rows]

    classes = [
        row
        | {kind: len(wrong.get((row["label"], kind), ())) for kind in ("missed", "false")}
        | {"texts": {kind: mistakes(row["label"], kind) for kind in ("missed", "false")}}
        for row in results["per_class"]
    ]
    confusions = Counter(pair for one in outcomes for pair in _confusions(one, subject.are_kin))
    common = sorted(classes, key=lambda row: -row["support"])[:_MATRIX_LABELS]
    for row in common:
        confusions[row["label"], row["label"]] = row["support"] - row["missed"]
    pairs = [(pair, count) for pair, count in confusions.most_common() if pair[0] != pair[1]]
    groups = results.get("frequency_groups")
    body = render(
        "evaluation",
        subject=subject,
        results=results,
        scores={key: METRICS[key] for key in METRICS if key in results},
        classes=sorted(classes, key=lambda row: -row["missed"] - row["false"]),
        most_texts=_TEXTS,
        matrix=[
            (row, [confusions[row["label"], one["label"]] for one in common]) for row in common
        ],
        pairs=pairs[:_PAIRS],
        calibration=plots.calibration_curve(results["calibration"]),
        frequency=plots.auc_by_frequency(groups) if groups else None,
    )
    write_page(path, "Evaluation", body)


def _confusions(outcome: Outcome, are_kin: Callable[[str, str], bool]) -> list[tuple[str, str]]:
    """A miss and a false alarm in one long note have nothing to do with each other, as a rule."""
    is_one_for_one = len(outcome.gold) == len(outcome.given) == 1
    pairs = ((missed, false) for missed in outcome.missed for false in outcome.false)
    return [pair for pair in pairs if is_one_for_one or are_kin(*pair)]


def _mistake(outcome: Outcome, label: str, found: Prediction) -> dict[str, object]:
    """With the label's evidence or, for a coder's miss, any mention of its category."""
    spans = [
        (p["start"], p["end"], "")
        for one in found
        if one["label"] == label
        for p in one["evidence"]
    ]
    spans += (
        (one["start"], one["end"], one.get("reason") or f"read as {one['code']}")
        for one in (found.mentions or () if not spans else ())
        if one["code"][:3] == label[:3]
    )
    text = outcome.text
    quotes = [
        (
            text[max(start - _CONTEXT, 0) : start],
            text[start:end],
            text[end : end + _CONTEXT],
            remark,
        )
        for start, end, remark in spans[:3]
    ]
    excerpt = f"{text[:_EXCERPT]}…" if text[_EXCERPT:] else text
    return {"outcome": outcome, "quotes": quotes, "excerpt": excerpt}
