"""Scoring a model on labelled data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, log_softmax, softmax
from tqdm import tqdm

from ..codes.icd import code_system
from ..corpora.corpus import Example
from ..errors import CapsuleError, quote, suggest
from ..model.predictor import Predictor
from ..model.settings import Settings
from .intervals import intervals
from .metrics import (
    calibration,
    frequency_groups,
    label_aucs,
    multi_label_metrics,
    single_label_metrics,
)

_CHUNK = 8192


@dataclass
class Scored:
    results: dict[str, Any]
    names: list[str]  # of the columns
    gold: csr_array  # [texts, names], as 0 and 1
    chosen: csr_array

    @property
    def summary(self) -> dict[str, Any]:
        return {name: value for name, value in self.results.items() if name != "per_class"}


def score_examples(
    predictor: Predictor,
    examples: Sequence[Example],
    counts: Mapping[str, int] | None = None,
    threshold: float | None = None,
) -> Scored:
    gold = in_model_terms(predictor.config, examples)
    logits = logits_with_progress(predictor, [example.text for example in examples])
    return score(predictor.config, logits, gold, counts, threshold)


def probabilities(predictor: Predictor, texts: Sequence[str]) -> np.ndarray:
    return expit(logits_with_progress(predictor, texts))


def logits_with_progress(predictor: Predictor, texts: Sequence[str]) -> np.ndarray:
    parts = []
    with tqdm(total=len(texts), unit=" texts", delay=2, leave=False) as bar:
        for start in range(0, len(texts), _CHUNK):
            parts.append(predictor.logits(texts[start : start + _CHUNK]))
            bar.update(len(parts[-1]))
    return np.concatenate(parts)


def in_model_terms(config: Settings, examples: Sequence[Example]) -> list[list[str]]:
    """Gold labels in the model's letter case and, for a model of ICD categories, at its level."""
    own = {label.casefold(): label for label in config.labels} | {
        label: label for label in config.labels
    }

    def convert(label: str) -> str:
        if config.code_system and config.level == "category":
            label = code_system(config.code_system).category(label)
        return own.get(label) or own.get(label.casefold(), label)

    gold = [list(dict.fromkeys(map(convert, example.labels))) for example in examples]
    names = {label for labels in gold for label in labels}
    unknown = sorted(names - set(own))
    if unknown and (not config.multi_label or len(unknown) == len(names)):
        fix = suggest(unknown[0], config.labels, 8)
        raise CapsuleError(f"The model has no label {quote(unknown[0])}: {fix}")
    if not config.multi_label and any(len(labels) != 1 for labels in gold):
        raise CapsuleError("This model gives one label per text: give each row exactly one.")
    return gold


def gold_matrix(labels: list[str], gold: Sequence[list[str]]) -> tuple[np.ndarray, list[str]]:
    """Booleans [texts, names], where the names are `labels` and then any other gold label."""
    names = labels + sorted({label for row in gold for label in row} - set(labels))
    index = {name: number for number, name in enumerate(names)}
    matrix = np.zeros((len(gold), len(names)), dtype=bool)
    for flags, row in zip(matrix, gold, strict=True):
        flags[[index[label] for label in row]] = True
    return matrix, names


def score(
    config: Settings,
    logits: np.ndarray,
    gold: Sequence[list[str]],
    counts: Mapping[str, int] | None = None,
    threshold: float | None = None,
) -> Scored:
    """Every metric. `counts`, the labels' training frequencies, adds the frequency groups."""
    targets, names = gold_matrix(config.labels, gold)
    known = targets[:, : config.num_labels]
    if config.multi_label:
        scores, threshold = expit(logits), config.threshold if threshold is None else threshold
        chosen = scores >= threshold
        results = multi_label_metrics(scores, targets, threshold, names)
        results["loss"] = float((np.logaddexp(0, logits) - logits * known).mean())
        results["threshold"] = threshold
        results["unknown_gold_labels"] = int(targets[:, config.num_labels :].sum())
        shown = scores >= min(0.1, threshold)  # the rest are nearly all plain negatives
    else:
        scores = softmax(logits, axis=1)
        chosen = shown = np.arange(config.num_labels) == logits.argmax(1)[:, None]
        results = single_label_metrics(logits.argmax(1), targets.argmax(1), names)
        results["loss"] = float(-log_softmax(logits, axis=1)[known].mean())
        aucs = label_aucs(scores, known)
        for row in results["per_class"]:
            row["auc"] = aucs.get(row["index"])

    results |= {
        **calibration(scores[shown], known[shown]),
        "rows": len(gold),
        "intervals": intervals(chosen, targets, config.multi_label),
    }
    if counts:
        results["frequency_groups"] = frequency_groups(results["per_class"], dict(counts))
    given = csr_array(chosen, dtype=np.int32)
    given.resize(targets.shape)
    return Scored(results, names, csr_array(targets, dtype=np.int32), given)
