"""How far a score may be from the one that more rows would give."""

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import binomtest

_RESAMPLES = 500


def intervals(
    chosen: np.ndarray | csr_array, gold: np.ndarray | csr_array, multi_label: bool
) -> dict[str, list[float]]:
    """95% intervals from booleans [texts, labels], by resampling the texts.

    Resampling a few rows that are all right would give no width at all. So each interval is at
    least as wide as Wilson's, for as many trials as there are gold labels.
    """
    given, truth = csr_array(chosen, dtype=float), csr_array(gold, dtype=float)
    given.resize(truth.shape)
    hits, rows = given * truth, truth.shape[0]
    exact = (hits.sum(1) == truth.sum(1)) & (hits.sum(1) == given.sum(1))

    def scores(weights: np.ndarray) -> tuple[float, float, float]:
        right, due, made = (matrix.T @ weights for matrix in (hits, truth, given))
        counted = due > 0 if multi_label else due + made > 0
        macro = (2 * right[counted] / (due + made)[counted]).sum() / max(counted.sum(), 1)
        return 2 * right.sum() / max((due + made).sum(), 1), macro, exact @ weights / rows

    draw = np.random.default_rng(0)
    samples = (
        np.bincount(draw.integers(rows, size=rows), minlength=rows) for _ in range(_RESAMPLES)
    )
    lows, highs = np.quantile(list(map(scores, samples)), [0.025, 0.975], axis=0).tolist()
    uses = max(int(truth.sum()), 1)
    trials = {"micro_f1": uses, "macro_f1": uses, "accuracy": rows}
    found = {}
    for name, value, low, high in zip(trials, scores(np.ones(rows)), lows, highs, strict=True):
        wilson = binomtest(round(value * trials[name]), trials[name]).proportion_ci(method="wilson")
        found[name] = [min(low, float(wilson.low)), max(high, float(wilson.high))]
    return found
