"""Teachers' scores as a student's targets."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.special import expit, softmax

from ..corpora.corpus import Corpus, Example
from ..corpora.prepared import is_marked
from ..errors import CapsuleError
from ..evaluation.scoring import gold_matrix, logits_with_progress
from ..loading import load
from ..model.predictor import Predictor
from ..tables.columns import Columns
from ..tables.reading import read_table
from ..tables.table import as_text
from .augmentation import augmented_texts
from .precision import choose_precision
from .recipe import Distillation, Training
from .sources import EVERY_EPOCH, RowSet, over_epochs, reader

logger = logging.getLogger(__name__)


def taught_rows(
    teachers: Sequence[Path], corpus: Corpus, settings: Distillation, training: Training
) -> list[RowSet]:
    """Labelled, unlabelled and augmented texts, with the teachers' mean probabilities."""
    labelled = corpus.splits["train"]
    unlabelled = _unlabelled_texts(settings)
    sources = [*labelled, *(Example("", text, []) for text in unlabelled)]
    made = augmented_texts(sources, settings.augmented_per_epoch * training.epochs, seed=0)
    parts = [(EVERY_EPOCH, unlabelled)]
    parts += [(epoch, made[part]) for epoch, part in over_epochs(len(made), training.epochs)]
    sets = [RowSet(labelled)]
    sets += [RowSet([Example("", t, []) for t in texts], epoch) for epoch, texts in parts if texts]

    texts = [example.text for rows in sets for example in rows.examples]
    scores = np.mean([_scores(one, texts, corpus, settings, training) for one in teachers], axis=0)
    own = np.split(scores, np.cumsum([len(rows.examples) for rows in sets[:-1]]))
    gold = gold_matrix(corpus.labels, [example.labels for example in labelled])[0]
    own[0] += settings.gold_share * (gold - own[0])
    for rows, targets in zip(sets, own, strict=True):
        rows.soft_targets, rows.reads_denials = targets, training.labels_include_denied
    return sets


def teaches_restricted(teachers: Sequence[Path], settings: Distillation) -> bool:
    marked = settings.unlabelled and is_marked(read_table(settings.unlabelled, Columns()))
    return bool(marked) or any(load(one, "cpu").config.restricted for one in teachers)


def _scores(
    teacher: Path, texts: list[str], corpus: Corpus, settings: Distillation, training: Training
) -> np.ndarray:
    model, tokenizer = load(teacher)
    config, device = model.config, model.device.type
    if config.multi_label != corpus.multi_label or set(corpus.labels) - set(config.labels):
        raise CapsuleError(f"The teacher {teacher} has other labels: train it on this data.")
    logger.info("%s is scoring %s texts.", teacher.name, f"{len(texts):,}")
    config.logit_scale, config.logit_shift = 1 / settings.temperature, 0.0  # uncalibrated
    predictor = Predictor(model, reader(tokenizer, training.labels_include_denied))
    with torch.autocast(device, enabled=choose_precision(training.precision, device) != "fp32"):
        logits = logits_with_progress(predictor, texts)
    logits = logits[:, [config.label2id[label] for label in corpus.labels]]
    return expit(logits) if corpus.multi_label else softmax(logits, 1)


def _unlabelled_texts(settings: Distillation) -> list[str]:
    if not settings.unlabelled:
        return []
    table = read_table(settings.unlabelled, Columns())
    column = Columns().find_text(table)
    return [text for row in table if (text := as_text(row.get(column))).strip()]
