"""A recipe's own labelled rows, which join the data's for training alone."""

import logging
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..corpora.corpus import Corpus
from ..corpora.reading import load_corpus
from ..tables.columns import Columns
from .recipe import RECIPES, Recipe

logger = logging.getLogger(__name__)


def with_extra_examples(corpus: Corpus, recipe: Recipe) -> Corpus:
    """Add the table's rows to the train split, but for those of other labels or known texts."""
    if not recipe.extra_examples:
        return corpus
    columns = Columns(code_system=corpus.about.code_system or "none")
    extra = load_corpus(recipe.extra_examples, columns, wanted=("train",))
    names = {label.casefold(): label for label in corpus.labels}
    known = {example.text for example in chain(*corpus.splits.values())}
    offered = extra.splits["train"]
    rows = [
        example._replace(labels=[names[label.casefold()] for label in example.labels])
        for example in offered
        if example.text not in known
        and all(label.casefold() in names for label in example.labels)
        and (corpus.multi_label or len(example.labels) == 1)
    ]
    logger.info("%s of the %s extra rows suit this data.", f"{len(rows):,}", f"{len(offered):,}")
    public = extra.about.public or Path(recipe.extra_examples).parent == RECIPES
    about = replace(
        corpus.about,
        restricted=corpus.about.restricted or extra.about.restricted,
        credit=corpus.about.credit if public else "",  # which makes its words private
    )
    splits = corpus.splits | {"train": corpus.splits["train"] + rows}
    return replace(corpus, splits=splits, about=about)
