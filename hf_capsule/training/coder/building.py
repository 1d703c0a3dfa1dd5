"""The coder that training starts from, and the sources of its rows."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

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
from .frames import ROW, sentences
from .learned_terms import Learner, as_labelled, with_matched_spans
from .material import Material
from .own_table import OwnTable, fold_of, has_own_table
from .synthesis import Synthesis
from .table_rows import TableRows

logger = logging.getLogger(__name__)

_TURNS = 50  # in an epoch, at most, for each name of a small table


def prepare_coder(
    corpus: Corpus, recipe: Recipe, settings: Mentions
) -> tuple[Predictor, Iterator[RowSet]]:
    if has_own_table(settings.codes, recipe.start_from):
        return _prepare_own(corpus, recipe, settings)
    material = Material.of(recipe)
    words = [] if recipe.start_from else material.words()
    start = _build(corpus, recipe, material.table, material.files, words)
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
    own = [part for note in notes for part in sentences(note, ROW)]
    yield RowSet(own * settings.note_repeats, has_mentions=True)
    ours = [part for note in material.notes for part in sentences(note, ROW)]
    lexicon, tokens = start.coder.lexicon, start.tokenizer.tokens
    synthesis = Synthesis(material, lexicon, tokens, material.notes + notes, recipe.training.seed)
    count = settings.rows_per_epoch
    for epoch in range(recipe.training.epochs):
        from_notes = synthesis.draw.choices(ours, k=count // 10)
        yield RowSet(synthesis.rows(count) + from_notes, epoch, has_mentions=True)


def _prepare_own(
    corpus: Corpus, recipe: Recipe, settings: Mentions
) -> tuple[Predictor, Iterator[RowSet]]:
    own = OwnTable.of(recipe, corpus)
    start = _build(corpus, recipe, own.table, own.files(), [term.text for term in own.names])
    learner = Learner(own.table, own.names, start.reader.rules, may_save=True)  # nothing is saved
    examples = as_labelled(
        corpus.splits["train"], start.reader.rules, recipe.training.labels_include_denied
    )
    read = [learner.read(e) for at, e in enumerate(examples) if fold_of(at) or own.table.judges]
    matcher = learner.learn(read)
    notes = [with_matched_spans(note, matcher) for note in read]
    made = TableRows(own.names, start.reader.rules, notes, recipe.training.seed)
    count = min(settings.rows_per_epoch, _TURNS * len(made.terms))
    real = [part for note in notes for part in sentences(note, ROW)] * settings.note_repeats
    epochs = (
        RowSet(made.rows(count), at, has_mentions=True) for at in range(recipe.training.epochs)
    )
    return start, chain([RowSet(real, has_mentions=True)], epochs)


@torch.no_grad()
def _build(
    corpus: Corpus, recipe: Recipe, table: CodeTable, files: dict[str, bytes], words: list[str]
) -> Predictor:
    system = table.system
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
        "edition": system.edition or None,
        "label_titles": None,  # the table has them
    }
    start, base = build_model(recipe, by_category, words, facts)
    start.tokenizer.replace_files(files)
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
