"""Scoring a coder. With 74,719 codes, each text's labels are a short list and never a row."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from tqdm import tqdm

from ..corpora.corpus import Example
from ..model.code_system import CodeSystem
from ..model.predictor import Predictor
from ..model.results import Prediction
from ..model.selection import Selection
from .intervals import intervals
from .metrics import calibration, ranking_metrics, set_metrics
from .scoring import Scored

_CHUNK = 1024
_LEAST = 0.01  # the lowest score that is ranked


def in_gold_terms(system: CodeSystem, labels: Iterable[str], gold: Sequence[str]) -> list[str]:
    """The edition rule: a gold code that is not billable is matched by any one code under it."""
    labels = list(labels)
    waiting = [code for code in gold if not system.is_billable(code) and code not in labels]
    waiting.sort(key=len, reverse=True)
    renamed = []
    for label in labels:
        above = (
            None
            if label in gold
            else next((code for code in waiting if system.is_under(label, code)), None)
        )
        if above:
            waiting.remove(above)
        renamed.append(above or label)
    return renamed


def predictions(coder: Predictor, texts: Sequence[str], selection: Selection) -> list[Prediction]:
    found: list[Prediction] = []
    with tqdm(total=len(texts), unit=" texts", delay=2, leave=False) as bar:
        for start in range(0, len(texts), _CHUNK):
            found += coder.predict(texts[start : start + _CHUNK], selection)
            bar.update(len(found) - bar.n)
    return found


def gold_at(level: str | None, system: CodeSystem, examples: Sequence[Example]) -> list[list[str]]:
    convert = system.category if level == "category" else str
    spelled = (map(system.spell, example.labels) for example in examples)
    return [list(dict.fromkeys(map(convert, labels))) for labels in spelled]


def judged(
    coder: Predictor, examples: Sequence[Example], selection: Selection
) -> list[list[tuple[float, bool]]]:
    """For each text, the score of each label that it could get, and whether that label is right."""
    system = coder.coder.system
    wide = Selection(_LEAST, level=selection.level, scope=selection.scope)
    found = predictions(coder, [example.text for example in examples], wide)
    return [
        [
            (label["score"], name in gold)
            for label, name in zip(
                own, in_gold_terms(system, (one["label"] for one in own), gold), strict=True
            )
        ]
        for own, gold in zip(found, gold_at(selection.level, system, examples), strict=True)
    ]


def score_codes(coder: Predictor, examples: Sequence[Example], selection: Selection) -> Scored:
    system = coder.coder.system
    gold = gold_at(selection.level, system, examples)
    found = predictions(coder, [example.text for example in examples], selection)
    given = [
        in_gold_terms(system, (label["label"] for label in own), due)
        for own, due in zip(found, gold, strict=True)
    ]
    names = sorted({label for row in given + gold for label in row})
    chosen, truth = _matrix(given, names), _matrix(gold, names)

    ranked = judged(coder, examples, selection)
    hits = np.zeros((len(ranked), max(15, *map(len, ranked))), dtype=bool)
    for flags, own in zip(hits, ranked, strict=True):
        flags[: len(own)] = [right for _, right in own]
    scores, right = np.array([pair for own in ranked for pair in own]).reshape(-1, 2).T
    results: dict[str, Any] = {
        **set_metrics(chosen, truth, names),
        **ranking_metrics(hits, np.array(list(map(len, gold)))),
        "threshold": selection.threshold
        if selection.threshold is not None
        else coder.config.calibration(selection.scope).threshold,
        "level": selection.level or "billable",
        "scope": selection.scope or "encounter",
        **calibration(scores[scores >= 0.1], right[scores >= 0.1]),
        "rows": len(examples),
        "intervals": intervals(chosen, truth, multi_label=True),
    }
    return Scored(results, names, truth, chosen)


def _matrix(rows: Sequence[Sequence[str]], names: list[str]) -> csr_array:
    index = {name: number for number, name in enumerate(names)}
    columns = [index[label] for row in rows for label in row]
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array(
        (np.ones(len(columns), dtype=np.int32), columns, starts), (len(rows), len(names))
    )
