"""Picking a recipe for data that came without one."""

import logging
from collections.abc import Mapping
from statistics import mean

from ..codes.icd import SYSTEMS
from ..corpora.corpus import Corpus, Example
from ..loading import load
from ..model.language import NAMES
from .coder.own_table import has_own_table
from .initial import language_of
from .recipe import Recipe, load_recipe

logger = logging.getLogger(__name__)

_STEPS = 2_000  # about as many as it takes to fit new labels
_EPOCHS = (4, 30)
_ROW_CHARACTERS = 150  # of a note, in each of a coder's rows
_LONG = 400  # characters
_RECIPES: dict[str | None, str] = {"en": "fine-tune-en", "zh": "fine-tune-zh"}


def choose_recipe(corpus: Corpus, overrides: Mapping[str, object]) -> Recipe:
    """A recipe by language; batches by length; ICD wording for ICD codes."""
    if has_own_table(overrides.get("mentions.codes"), overrides.get("start_from")):
        logger.info("Picked the recipe any-codes, for a table of your own.")
        return load_recipe("any-codes", overrides)
    examples = corpus.splits["train"]
    language = language_of(corpus)
    long = mean(len(example.text) for example in examples) > _LONG
    system = corpus.about.code_system

    if system == "icd10" and language == "en" and _starts_from_a_coder(overrides):
        return _for_a_coder(examples, overrides)

    batch_size = 8 if len(examples) < 1000 else 16 if long else 64
    picked: dict[str, int] = {"training.batch_size": batch_size}
    rows = len(examples)
    if system and language == "en":
        picked["icd_wording.notes_per_epoch"] = min(max(len(corpus.labels), 50), 1000)
        picked["tokenizer.skip_denied"] = True
        rows += picked["icd_wording.notes_per_epoch"]
    picked["training.epochs"] = min(max(round(_STEPS * batch_size / rows), _EPOCHS[0]), _EPOCHS[1])
    recipe = load_recipe(_RECIPES.get(language, "any-language"), {**picked, **overrides})
    logger.info(
        "Picked the recipe %s (from %s, %d epochs%s) for %s %s texts with %s of %s %s each.",
        recipe.name,
        recipe.start_from or "scratch",
        recipe.training.epochs,
        ", with the ICD's wording" * bool(recipe.icd_wording),
        "long" if long else "short",
        NAMES.get(language or "", "other"),
        "any" if corpus.multi_label else "one",
        f"{len(corpus.labels):,}",
        f"{SYSTEMS[system].name} codes" if system else "labels",
    )
    return recipe


def _starts_from_a_coder(overrides: Mapping[str, object]) -> bool:
    base = overrides.get("start_from", "icd10-en")
    return base is not None and load(str(base), "cpu").is_coder


def _for_a_coder(examples: list[Example], overrides: Mapping[str, object]) -> Recipe:
    """About as many synthetic rows as the notes make, so that no code is forgotten."""
    rows = sum(len(example.text) for example in examples) // _ROW_CHARACTERS
    picked = {
        "mentions.rows_per_epoch": min(max(2 * rows, 2000), 200_000),
        "mentions.note_repeats": min(max(1000 // (rows + 1), 1), 30),
    }
    recipe = load_recipe("fine-tune-coder", {**picked, **overrides})
    logger.info(
        "Picked the recipe %s (from %s, %d epochs), which keeps every code.",
        recipe.name,
        recipe.start_from,
        recipe.training.epochs,
    )
    return recipe
