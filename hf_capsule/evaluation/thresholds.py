"""Choosing the threshold that gives a wanted recall or precision."""

from collections.abc import Sequence

import numpy as np

from ..corpora.corpus import Example
from ..errors import CapsuleError
from ..model.predictor import Predictor
from ..model.selection import Selection
from .coding import gold_at, judged
from .scoring import gold_matrix, in_model_terms, probabilities


def threshold_for(
    predictor: Predictor,
    examples: Sequence[Example],
    selection: Selection,
    recall: float | None,
    precision: float | None,
) -> float:
    """The highest that reaches the recall, or the lowest that keeps the precision."""
    scores, right, positives = _pairs(predictor, examples, selection)
    order = np.argsort(-scores, kind="stable")
    scores, hits = scores[order], right[order].cumsum()
    is_cut = np.append(scores[:-1] > scores[1:], True)[: len(scores)]  # ties stay together
    name, wanted, reached = "recall", recall, hits / max(positives, 1)
    if recall is None:
        name, wanted, reached = "precision", precision, hits / np.arange(1, len(hits) + 1)
    if not len(enough := np.flatnonzero(is_cut & (reached >= wanted))):
        best = reached[is_cut].max(initial=0)
        raise CapsuleError(f"No threshold gives a {name} of {wanted}: the most is {best:.3f}.")
    last = enough[0 if recall is not None else -1]
    return float(scores[last : last + 2].mean() * (1 if scores[last + 1 :].size else 0.999))


def _pairs(
    predictor: Predictor, examples: Sequence[Example], selection: Selection
) -> tuple[np.ndarray, np.ndarray, int]:
    """Every score, whether its label is right, and how many labels are due."""
    config = predictor.config
    if predictor.is_coder:
        pairs = [pair for own in judged(predictor, examples, selection) for pair in own]
        gold = gold_at(selection.level, predictor.coder.system, examples)
        scores, right = np.array(pairs).reshape(-1, 2).T
        return scores, right, sum(map(len, gold))
    if not config.multi_label:
        raise CapsuleError("This model gives each text its one best label, so it has no threshold.")
    targets, _ = gold_matrix(config.labels, in_model_terms(config, examples))
    scores = probabilities(predictor, [example.text for example in examples])
    return scores.ravel(), targets[:, : config.num_labels].ravel(), int(targets.sum())
