"""Picking a recipe for data that came without one."""

import logging
import re
from collections.abc import Mapping, Sequence
from statistics import mean
from typing import Any

from ..data.corpus import Corpus, Example
from ..data.icd import SYSTEMS
from .recipe import Recipe, load_recipe

logger = logging.getLogger(__name__)

_STEPS = 2_000  # about as many as it takes to fit new labels
_EPOCHS = (4, 30)
_LONG = 400  # characters


def is_chinese(examples: Sequence[Example]) -> bool:
    text = "".join(example.text[:2000] for example in examples[:: 1 + len(examples) // 1000])
    return len(re.findall("[\u4e00-\u9fff]", text)) > len(re.findall("[A-Za-z]+", text))


def choose_recipe(corpus: Corpus, overrides: Mapping[str, Any]) -> Recipe:
    """A bundled model to fine-tune, by language; batches by length; ICD wording for ICD codes."""
    examples = corpus.splits["train"]
    chinese = is_chinese(examples)
    long = mean(len(example.text) for example in examples) > _LONG
    system = corpus.about.code_system

    batch_size = 8 if len(examples) < 1000 else 16 if long else 64
    picked: dict[str, Any] = {"training.batch_size": batch_size}
    rows = len(examples)
    if system and not chinese:
        picked["icd_wording.notes_per_epoch"] = min(max(len(corpus.labels), 50), 1000)
        picked["tokenizer.skip_denied"] = True
        rows += picked["icd_wording.notes_per_epoch"]
    picked["training.epochs"] = min(max(round(_STEPS * batch_size / rows), _EPOCHS[0]), _EPOCHS[1])
    recipe = load_recipe("fine-tune-zh" if chinese else "fine-tune-en", picked | dict(overrides))
    logger.info(
        "Picked the recipe %s (from %s, %d epochs%s) for %s %s texts with %s of %s %s each.",
        recipe.name,
        recipe.start_from,
        recipe.training.epochs,
        ", with the ICD's wording" * bool(recipe.icd_wording),
        "long" if long else "short",
        "Chinese" if chinese else "English",
        "any" if corpus.multi_label else "one",
        f"{len(corpus.labels):,}",
        f"{SYSTEMS[system]} codes" if system else "labels",
    )
    return recipe
