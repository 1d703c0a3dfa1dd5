"""Teachers' scores as a student's targets."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import expit, softmax

from ..data.augmentation import augmented_texts
from ..data.columns import Columns
from ..data.corpus import Corpus, Example
from ..data.tables import as_text, read_table
from ..errors import CapsuleError
from ..evaluation.scoring import gold_matrix, logits_with_progress
from ..hub.loading import load
from .batches import training_reader
from .recipe import Distillation, Training
from .trainer import choose_precision

logger = logging.getLogger(__name__)


class Lessons(NamedTuple):
    examples: list[Example]  # the labelled rows, the unlabelled, then each epoch's augmented ones
    targets: np.ndarray  # [examples, labels]
    restricted: bool


def teach(
    teachers: Sequence[Path | str], corpus: Corpus, settings: Distillation, training: Training
) -> Lessons:
    """The teachers' mean probabilities, mixed with the gold labels where there are any."""
    labelled = corpus.splits["train"]
    more = _unlabelled_texts(settings.unlabelled) if settings.unlabelled else []
    more += augmented_texts(labelled, settings.augmented_per_epoch * training.epochs, seed=0)
    texts = [example.text for example in labelled] + more
    targets = np.zeros((len(texts), len(corpus.labels)), dtype=np.float32)
    restricted = False
    for teacher in teachers:
        model, tokenizer = load(teacher)
        config, device = model.config, model.device.type
        if config.multi_label != corpus.multi_label or set(corpus.labels) - set(config.labels):
            raise CapsuleError(f"The teacher {teacher} has other labels: train it on this data.")
        logger.info("%s is scoring %s texts.", Path(teacher).name, f"{len(texts):,}")
        config.logit_scale, config.logit_shift = 1 / settings.temperature, 0.0  # uncalibrated
        reader = training_reader(tokenizer, training)
        with torch.autocast(device, enabled=choose_precision(training.precision, device) != "fp32"):
            logits = logits_with_progress(model, reader, texts)
        logits = logits[:, [config.label2id[label] for label in corpus.labels]]
        targets += (expit(logits) if corpus.multi_label else softmax(logits, 1)) / len(teachers)
        restricted |= config.restricted

    known = targets[: len(labelled)]
    known += settings.gold_share * (gold_targets(labelled, corpus.labels) - known)
    return Lessons(labelled + [Example("", text, []) for text in more], targets, restricted)


def gold_targets(examples: Sequence[Example], labels: list[str]) -> np.ndarray:
    return gold_matrix(labels, [example.labels for example in examples])[0].astype(np.float32)


def _unlabelled_texts(path: str) -> list[str]:
    table = read_table(path, Columns())
    column = str(Columns().find("text", table.columns, required=True))
    return [text for row in table if (text := as_text(row.get(column))).strip()]
