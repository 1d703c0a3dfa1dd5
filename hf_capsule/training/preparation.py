"""What the first process makes once, for all to train on: the starting model and its rows."""

import logging
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ..data import icd
from ..data.corpus import Corpus, hold_out
from ..data.wording import Phrases, phrases_for, synthetic_notes
from ..errors import CapsuleError
from ..model import CapsuleTokenizer
from .batches import encode_examples, training_reader, write_rows
from .checkpoints import Workspace
from .distillation import Lessons, gold_targets, teach
from .initial import build_model
from .recipe import Recipe

logger = logging.getLogger(__name__)


def arrange(corpus: Corpus, recipe: Recipe) -> None:
    """Give the corpus the validation split and the labels that the recipe needs."""
    for note in corpus.notes:
        logger.info(note)
    splits, system = corpus.splits, corpus.about.code_system
    if "validation" not in splits:
        splits["train"], splits["validation"] = hold_out(splits["train"], seed=0)
        how = " by patient" * any(example.patient for example in splits["train"])
        logger.info("Held out %s rows%s for validation.", f"{len(splits['validation']):,}", how)
    if recipe.refit:
        joining, splits["validation"] = hold_out(splits["validation"], seed=0)
        splits["train"] = splits["train"] + joining
    if recipe.icd_wording and not system:
        raise CapsuleError(
            "`icd_wording` needs ICD codes as labels: pass --code-system, or turn it off."
        )
    if recipe.icd_wording and recipe.icd_wording.every_category and system:
        corpus.labels, corpus.multi_label = icd.categories(system), True
        titles = {code: icd.entries(system)[code].title for code in corpus.labels}
        corpus.about = replace(corpus.about, titles=titles)
        for example in chain(*splits.values()):
            example.labels[:] = dict.fromkeys(map(icd.category, example.labels))
        for example in splits["train"]:
            example.labels[:] = [label for label in example.labels if label in titles]
    if len(corpus.labels) < 2 - corpus.multi_label:
        raise CapsuleError("Training needs at least two different labels: check the label column.")


def prepare(
    corpus: Corpus, recipe: Recipe, workspace: Workspace, teachers: Sequence[Path | str]
) -> None:
    """Save the starting model and the tokenised rows in the workspace."""
    logger.info("Building the vocabulary and word vectors.")
    phrases = phrases_for(corpus) if recipe.icd_wording else {}
    model, tokenizer = build_model(recipe, corpus, chain(*phrases.values()))
    lessons = None
    if recipe.distillation:
        lessons = teach(teachers, corpus, recipe.distillation, recipe.training)
        model.config.restricted = tokenizer.restricted = tokenizer.restricted or lessons.restricted
    workspace.begin()
    model.save_pretrained(workspace.start)
    tokenizer.save_pretrained(workspace.start)
    by_length = sorted(corpus.splits["validation"], key=lambda example: len(example.text))
    write_rows(workspace.rows("validation"), encode_examples(by_length, tokenizer, model.config))
    rows = _training_rows(corpus, recipe, tokenizer, model.config, phrases, lessons)
    write_rows(workspace.rows("train"), rows)


def _training_rows(
    corpus: Corpus,
    recipe: Recipe,
    tokenizer: CapsuleTokenizer,
    config: Any,
    phrases: Phrases,
    lessons: Lessons | None,
) -> Iterator[Any]:
    """The rows of every epoch, and then each epoch's own made-up ones."""
    training = recipe.training
    examples = lessons.examples if lessons else corpus.splits["train"]
    augmented = recipe.distillation.augmented_per_epoch if recipe.distillation else 0
    worded = recipe.icd_wording.notes_per_epoch if recipe.icd_wording else 0
    notes = (
        synthetic_notes(phrases, corpus, worded * training.epochs, training.seed) if worded else []
    )
    reader, whole_reader = training_reader(tokenizer, training), copy(tokenizer)
    whole_reader.skip_denied = False  # a title such as "no ST elevation" is read whole

    def encode(start: int, count: int) -> Iterator[Any]:
        part = slice(start, start + count)
        return encode_examples(examples[part], reader, config, lessons and lessons.targets[part])

    regular = len(examples) - augmented * training.epochs
    yield from encode(0, regular)
    for epoch in range(training.epochs):
        yield from encode(regular + epoch * augmented, augmented)
        own = notes[epoch * worded : (epoch + 1) * worded]
        gold = lessons and gold_targets(own, corpus.labels)
        yield from encode_examples(own, whole_reader, config, gold)
