"""Fitting a model's scores and threshold to its validation split."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from ..model.configuration_capsule import CapsuleConfig
from .metrics import best_threshold
from .scoring import gold_matrix

_PRIOR = 2.0  # holds the scale near 1 where a few rows would send it to infinity
_RELEVANT = -7.0  # logits below it are the many obvious negatives, which would swamp the fit


def calibrate(config: CapsuleConfig, logits: np.ndarray, gold: Sequence[list[str]]) -> np.ndarray:
    """Set the config's scale, shift and threshold; return the logits that it will now give.

    Temperature scaling for one label and Platt scaling for several. Neither changes the ranking.
    """
    targets, _ = gold_matrix(config.labels, gold)
    known = targets[:, : config.num_labels]
    values = logits.astype(np.float64)
    pairs, truth = values[values > _RELEVANT], known[values > _RELEVANT]

    def loss(fit: np.ndarray) -> float:
        scale, shift = np.exp(fit[0]), fit[1]
        if config.multi_label:
            fitted = pairs * scale + shift
            error = (np.logaddexp(0, fitted) - fitted * truth).sum()
        else:
            error = -log_softmax(values * scale, axis=1)[known].sum()
        return float(error + _PRIOR * fit @ fit)

    fit = minimize(
        loss,
        np.zeros(2),
        method="Nelder-Mead",
        options={"initial_simplex": [[0, 0], [-0.2, 0], [0, 0.2]], "xatol": 1e-3, "fatol": np.inf},
    ).x
    config.logit_scale = round(float(np.exp(fit[0])), 3)
    config.logit_shift = round(float(fit[1]), 3) if config.multi_label else 0.0
    logits = logits * config.logit_scale + config.logit_shift
    if config.multi_label and known.any():
        config.threshold = float(expit(best_threshold(logits, known, int(targets.sum()))))
    return logits
