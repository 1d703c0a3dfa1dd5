"""Fitting a model's scores and threshold to its validation split."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from ..model.settings import Settings
from .metrics import best_threshold
from .scoring import gold_matrix

_PRIOR = 2.0  # holds the scale near 1 where a few rows would send it to infinity
_RELEVANT = -7.0  # logits below it are the many obvious negatives, which would swamp the fit


def calibrate(config: Settings, logits: np.ndarray, gold: Sequence[list[str]]) -> np.ndarray:
    """Set the config's scale, shift and threshold; return the logits that it will now give.

    Temperature scaling for one label and Platt scaling for several. Neither changes the ranking.
    """
    targets, _ = gold_matrix(config.labels, gold)
    known = targets[:, : config.num_labels]
    values = logits.astype(np.float64)
    if config.multi_label:
        relevant = values > _RELEVANT
        config.logit_scale, config.logit_shift = fit_platt(values[relevant], known[relevant])
    else:
        config.logit_scale, _ = _fit(lambda scale, _: -log_softmax(values * scale, 1)[known].sum())
    logits = logits * config.logit_scale + config.logit_shift
    if config.multi_label and known.any():
        config.threshold = float(expit(best_threshold(logits, known, int(targets.sum()))))
    return logits


def fit_platt(logits: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    """The scale and shift that make the logits those of being right."""

    def error(scale: float, shift: float) -> float:
        fitted = logits * scale + shift
        return (np.logaddexp(0, fitted) - fitted * right).sum()

    return _fit(error)


def _fit(error: Callable[[float, float], float]) -> tuple[float, float]:
    fit = minimize(
        lambda fit: float(error(np.exp(fit[0]), fit[1]) + _PRIOR * fit @ fit),
        np.zeros(2),
        method="Nelder-Mead",
        options={"initial_simplex": [[0, 0], [-0.2, 0], [0, 0.2]], "xatol": 1e-3, "fatol": np.inf},
    ).x
    return round(float(np.exp(fit[0])), 3), round(float(fit[1]), 3)
