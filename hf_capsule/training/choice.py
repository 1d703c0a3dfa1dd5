"""Picking a recipe for data that came without one."""

import logging
from collections.abc import Mapping
from statistics import mean

from ..codes.icd import SYSTEMS
from ..corpora.corpus import Corpus
from ..model.language import NAMES
from .initial import language_of
from .recipe import Recipe, load_recipe

logger = logging.getLogger(__name__)

_STEPS = 2_000  # about as many as it takes to fit new labels
_EPOCHS = (4, 30)
_LONG = 400  # characters
_RECIPES: dict[str | None, str] = {"en": "fine-tune-en", "zh": "fine-tune-zh"}


def choose_recipe(corpus: Corpus, overrides: Mapping[str, object]) -> Recipe:
    """A recipe by language; batches by length; ICD wording for ICD codes."""
    examples = corpus.splits["train"]
    language = language_of(corpus)
    long = mean(len(example.text) for example in examples) > _LONG
    system = corpus.about.code_system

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
