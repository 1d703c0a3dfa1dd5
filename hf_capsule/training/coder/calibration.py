"""Fitting a coder's scores and thresholds, for each scope, to notes that it did not train on."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from ...corpora.corpus import Corpus, Example
from ...evaluation.calibration import fit_platt
from ...evaluation.coding import gold_at, judged, predictions
from ...evaluation.metrics import best_threshold
from ...model.coder import log_odds
from ...model.predictor import Predictor
from ...model.results import SCOPES
from ...model.selection import Selection
from ...model.settings import Calibration
from .material import calibration_notes

_HABIT_PRIOR = 2  # as many notes as our own score counts for
_MOST_NOTES = 20_000
_RELEVANT = 0.1  # lower scores are nearly all plain negatives, which would swamp the fit


def calibrate_coder(coder: Predictor, corpus: Corpus, scope: str) -> None:
    """The data's validation split serves for its own scope, and synthetic notes for the others."""
    if coder.coder.system.is_own:  # which has no such notes
        own = _fit(coder, corpus.splits["validation"], scope, least=0)
        coder.config.scope_calibration = {name: list(own) for name in SCOPES}
        return
    notes = calibration_notes()
    rows: dict[str, Sequence[Example]] = {
        "encounter": notes,
        "present": [_labelled(note, ("present", "historical")) for note in notes],
        "all": [_labelled(note, None) for note in notes],
    }
    config, is_billable = (
        coder.config,
        coder.coder.system.level(corpus.labels) == "billable",
    )
    inherited = config.code_shifts or {}
    config.scope_calibration = config.code_shifts = None
    # Synthetic notes are easier than real ones, so they may not pass a raw score under a half.
    fitted = {name: _fit(coder, own, name, least=0.5) for name, own in rows.items()}
    if is_billable and corpus.splits["validation"]:
        fitted[scope] = _fit(coder, corpus.splits["validation"], scope, least=0)
    config.scope_calibration = {name: list(own) for name, own in fitted.items()}
    learned = _habits(coder, corpus.splits["train"]) if is_billable and scope == "encounter" else {}
    config.code_shifts = inherited | learned


def _habits(coder: Predictor, notes: Sequence[Example]) -> dict[str, float]:
    """For each code, how much more or less often the notes' coders report it than we do."""
    notes = notes[:: 1 + len(notes) // _MOST_NOTES]
    found = predictions(coder, [note.text for note in notes], Selection(_RELEVANT))
    seen = defaultdict(list)
    for note, labels in zip(notes, found, strict=True):
        for label in labels:
            seen[label["label"]].append(
                (label["score"], label["label"].startswith(tuple(note.labels)))
            )
    shifts = {}
    for code, pairs in seen.items():
        expected, reported = np.mean(pairs, axis=0)
        blended = (len(pairs) * reported + _HABIT_PRIOR * expected) / (len(pairs) + _HABIT_PRIOR)
        shifts[code] = round(log_odds(blended) - log_odds(expected), 2)
    return {code: shift for code, shift in shifts.items() if len(seen[code]) > 1}


def _labelled(note: Example, statuses: Sequence[str] | None) -> Example:
    codes = (span.label for span in note.spans if not statuses or span.status in statuses)
    return note._replace(labels=list(dict.fromkeys(codes)))


def _fit(coder: Predictor, examples: Sequence[Example], scope: str, least: float) -> Calibration:
    pairs = [pair for own in judged(coder, examples, Selection(scope=scope)) for pair in own]
    logits = np.array([log_odds(score) for score, _ in pairs if score >= _RELEVANT])
    right = np.array([is_right for score, is_right in pairs if score >= _RELEVANT])
    if not right.any():
        return Calibration()
    scale, shift = fit_platt(logits, right)
    due = sum(map(len, gold_at(None, coder.coder.system, examples)))
    lowest = max(best_threshold(logits, right, due), log_odds(least))
    return Calibration(scale, shift, round(float(expit(lowest * scale + shift)), 3))
