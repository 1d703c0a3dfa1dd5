"""The coder that training starts from, and the sources of its rows."""

import logging
from collections.abc import Iterator
from dataclasses import replace

import torch

from ...corpora.corpus import Corpus, Example
from ...model.code_table import CODES_FILE, CodeTable
from ...model.mention_head import PATH_CODES, TITLE_TOKENS
from ...model.predictor import Predictor
from ..batches import padded
from ..initial import build_model
from ..recipe import Mentions, Recipe
from ..sources import RowSet
from .alignment import with_spans
from .material import Material
from .synthesis import Synthesis, sentences

logger = logging.getLogger(__name__)

_ROW = 150  # characters of a note that make a row, so that notes batch with synthetic rows


def prepare_coder(
    corpus: Corpus, recipe: Recipe, settings: Mentions
) -> tuple[Predictor, Iterator[RowSet]]:
    material = Material.of(recipe)
    start = _build(corpus, recipe, material)
    notes: list[Example] = []
    if recipe.start_from:  # finding the words behind a note's codes takes a coder that works
        notes = with_spans(start, corpus.splits["train"], recipe.training.labels_include_denied)
    if not material.table.lexicon or (corpus.about.public and notes):
        material.table.lexicon = material.lexicon(notes if corpus.about.public else []).codes
        start.tokenizer.replace_files({CODES_FILE: material.table.pack()})
    return start, _rows(start, material, notes, recipe, settings)


def _rows(
    start: Predictor, material: Material, notes: list[Example], recipe: Recipe, settings: Mentions
) -> Iterator[RowSet]:
    """Every epoch gets new synthetic rows, so that what the notes leave out is not forgotten."""
    own = [part for note in notes for part in sentences(note, _ROW)]
    yield RowSet(own * settings.note_repeats, has_mentions=True)
    ours = [part for note in material.notes for part in sentences(note, _ROW)]
    lexicon, tokens = start.coder.lexicon, start.tokenizer.tokens
    synthesis = Synthesis(material, lexicon, tokens, material.notes + notes, recipe.training.seed)
    count = settings.rows_per_epoch
    for epoch in range(recipe.training.epochs):
        from_notes = synthesis.draw.choices(ours, k=count // 10)
        yield RowSet(synthesis.rows(count) + from_notes, epoch, has_mentions=True)


@torch.no_grad()
def _build(corpus: Corpus, recipe: Recipe, material: Material) -> Predictor:
    table, system = material.table, material.table.system
    titles = {code: system.titles[code] for code in system.categories}
    by_category = replace(
        corpus,
        labels=system.categories,
        multi_label=True,
        about=replace(corpus.about, titles=titles),
    )
    facts = {
        "head": "mention",
        "tree_size": len(system.titles),
        "leaf_count": len(table.leaves),
        "level": "billable",
        "edition": system.edition,
        "label_titles": None,  # the table has them
    }
    start, base = build_model(
        recipe, by_category, [] if recipe.start_from else material.words(), facts
    )
    start.tokenizer.replace_files(material.files)
    leaves = start.model.capsule.head.leaves
    rows = {code: row for row, code in enumerate(system.titles, 1)}
    leaves.title_tokens.copy_(padded(_title_tokens(start, table), TITLE_TOKENS))
    paths = [[rows[code] for code in system.path(leaf)[:PATH_CODES]] for leaf in table.leaves]
    leaves.paths.copy_(padded(paths, PATH_CODES))
    if base and base.is_coder:  # whose edition may have other codes
        old = {code: row for row, code in enumerate(base.coder.table.system.titles, 1)}
        shared = [code for code in rows if code in old]
        learned = base.model.capsule.head.leaves.code_vectors[[old[code] for code in shared]]
        leaves.code_vectors[[rows[code] for code in shared]] = learned
        start.config.code_shifts = base.config.code_shifts
    return start


def _title_tokens(start: Predictor, table: CodeTable) -> list[list[int]]:
    """Each leaf's tokens, but for those that tell it from none of its category's other leaves."""
    cuts = start.tokenizer.cut([table.system.titles[leaf] for leaf in table.leaves])
    tokens: list[list[int]] = []
    for category in table.system.categories:
        own = [cut.ids for cut in cuts[slice(*table.ranges[category])]]
        shared = set.intersection(*map(set, own))
        tokens += (
            [t for t in dict.fromkeys(ids) if t not in shared][-TITLE_TOKENS:] for ids in own
        )
    return tokens
