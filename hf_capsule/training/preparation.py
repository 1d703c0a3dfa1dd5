"""What the first process makes once, for all to train on: the starting model and its rows."""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from ..codes.wording import phrases_for
from ..corpora.corpus import Corpus
from ..corpora.holdout import FEWEST_SCORED, hold_out
from ..errors import CapsuleError
from ..model.predictor import Predictor
from .batches import write_rows
from .checkpoints import Workspace
from .coder.building import prepare_coder
from .coder.own_table import OwnTable, has_own_table
from .distillation import taught_rows, teaches_restricted
from .initial import build_model
from .recipe import Mentions, Recipe
from .sources import RowSet, gold_rows
from .worded_notes import worded_rows

logger = logging.getLogger(__name__)


def arrange(corpus: Corpus, recipe: Recipe) -> None:
    """Give the corpus the validation split and the labels that the recipe needs."""
    splits, key = corpus.splits, corpus.about.code_system
    if "validation" not in splits:
        splits["train"], splits["validation"] = hold_out(splits["train"], seed=0)
        if held := len(splits["validation"]):
            how = " by patient" if any(example.patient for example in splits["train"]) else ""
            logger.info("Held out %s rows%s for validation.", f"{held:,}", how)
    if recipe.refit:
        joining, splits["validation"] = hold_out(splits["validation"], seed=0)
        splits["train"] = splits["train"] + joining
    if splits["train"] and len(splits["validation"]) < FEWEST_SCORED:
        splits["validation"] = []
        logger.warning(
            "Fewer than %d rows can validate, so the model gets no score and is not calibrated.",
            FEWEST_SCORED,
        )
    if recipe.mentions:
        _arrange_codes(corpus, recipe, recipe.mentions)
    if recipe.icd_wording and not key:
        raise CapsuleError(
            "`icd_wording` needs ICD codes as labels: pass --code-system, or turn it off."
        )
    if len(corpus.labels) < (1 if corpus.multi_label else 2):
        raise CapsuleError("Training needs at least two different labels: check the label column.")


def _arrange_codes(corpus: Corpus, recipe: Recipe, settings: Mentions) -> None:
    if (
        recipe.icd_wording
        or recipe.distillation
        or recipe.pair_table
        or recipe.training.consistency
    ):
        raise CapsuleError(
            "`mentions` takes no `icd_wording`, `distillation`, `pair_table` or `consistency`: "
            "change the recipe."
        )
    if has_own_table(settings.codes, recipe.start_from):
        OwnTable.of(recipe, corpus).adopt(corpus)
    elif corpus.about.code_system != "icd10":
        raise CapsuleError(
            "This coder needs ICD-10 codes as labels: pass --code-system icd10, or a table of "
            "your own codes as --codes."
        )


def prepare(corpus: Corpus, recipe: Recipe, workspace: Workspace, teachers: Sequence[Path]) -> None:
    """Save the starting model and the rows of every source in the workspace."""
    logger.info("Building the vocabulary and word vectors.")
    validation = sorted(corpus.splits["validation"], key=lambda example: len(example.text))
    if recipe.mentions:
        start, rows = prepare_coder(corpus, recipe, recipe.mentions)
        category = start.coder.table.system.category
        validation = [e._replace(labels=list(map(category, e.labels))) for e in validation]
    else:
        start, rows = _prepare_scorer(corpus, recipe, teachers)
    start.model.save_pretrained(workspace.start)
    start.tokenizer.save_pretrained(workspace.start)
    write_rows(workspace.rows("validation"), [RowSet(validation)], start)
    write_rows(workspace.rows("train"), rows, start)


def _prepare_scorer(
    corpus: Corpus, recipe: Recipe, teachers: Sequence[Path]
) -> tuple[Predictor, Iterator[RowSet]]:
    """A model that scores whole texts, and its rows."""
    training, wording, about = recipe.training, recipe.icd_wording, corpus.about
    phrases = phrases_for(corpus.labels, about.titles, str(about.code_system)) if wording else {}
    start, _ = build_model(recipe, corpus, list(chain(*phrases.values())), {})
    rows = gold_rows(corpus.splits["train"], training)
    if recipe.distillation:
        rows = taught_rows(teachers, corpus, recipe.distillation, training)
        start.config.restricted |= teaches_restricted(teachers, recipe.distillation)
    if wording:
        rows += worded_rows(
            phrases, corpus, wording.notes_per_epoch, training.epochs, training.seed
        )
    return start, iter(rows)
