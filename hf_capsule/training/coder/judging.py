"""Fitting the judges of a table's coder, on matches by terms that have not seen the note."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from ...codes.tables import Wording
from ...corpora.corpus import Corpus
from ...model.code_table import CODES_FILE, TERMS_FILE
from ...model.matching import FEATURES, Match
from ...model.mention_head import log_sums
from ...model.predictor import Predictor
from ...model.term_reader import SECOND_FEATURES, SHARPNESS, TermReader, features_of
from ..recipe import Recipe
from .learned_terms import Learner, Note, as_labelled
from .own_table import fold_of
from .table_rows import TableRows

logger = logging.getLogger(__name__)

_ENOUGH_LABELS = 3000  # with fewer in the notes, synthetic rows make up the number
_MOST_CHARACTERS = 5_000_000  # of the notes that the judges learn from
_WIDTH, _BATCHES, _STEPS = 48, 60, 900
_PRIOR = -4.0  # the logit that a match starts from


def fit_judges(coder: Predictor, recipe: Recipe, corpus: Corpus) -> None:
    """Give the coder its terms and, unless it has inherited them, its judges."""
    logger.info("Learning how far each term can be trusted.")
    table, rules = coder.coder.table, coder.reader.rules
    names = Wording.unpack(coder.reader.files[TERMS_FILE]).terms
    learner = Learner(table, names, rules, may_save_words(recipe, corpus))
    examples = as_labelled(corpus.splits["train"], rules, recipe.training.labels_include_denied)
    notes = list(map(learner.read, examples))
    if notes and not learner.may_save:
        logger.info("To learn the notes' own wordings too, add --set tokenizer.max_words=100000.")
    matcher, judges = learner.learn(notes), table.judges
    if not judges:
        matched = _out_of_fold(learner, notes)
        missing = _ENOUGH_LABELS - sum(len(note.example.labels) for note in notes)
        maker = TableRows(names, rules, (), recipe.training.seed + 1)
        made = maker.rows(max(missing, 0)) + maker.near_misses(missing // 4)
        # A name must be known for itself, whether or not the notes have met it.
        matchers = cycle((matcher, learner.learn(())))
        matched += ((note, note.matches(next(matchers)), True) for note in map(learner.read, made))
        judges = _both_judges(coder, matched)
    terms = [list(term) for term in matcher.terms]
    if not corpus.about.public:
        learned = {term.stems for term in matcher.terms if not term.is_name}
        old = {term[0] for term in table.terms}
        coder.reader.private_words = sorted({*coder.reader.private_words, *(learned - old)})
    fitted = replace(table, terms=terms, uses=matcher.uses, judges=judges)
    coder.reader.replace_files({CODES_FILE: fitted.pack()})


def may_save_words(recipe: Recipe, corpus: Corpus) -> bool:
    return corpus.about.public or recipe.tokenizer.max_words > 0


#: A note, its matches, and whether it is new to the network.
Matched = tuple[Note, list[Match], bool]


def _out_of_fold(learner: Learner, notes: Sequence[Note]) -> list[Matched]:
    step = 1 + sum(len(note.example.text) for note in notes) // _MOST_CHARACTERS
    matched: list[Matched] = []
    for fold in sorted({fold_of(number) for number in range(len(notes))}):
        matcher = learner.learn([note for at, note in enumerate(notes) if fold_of(at) != fold])
        own = [note for at, note in enumerate(notes) if fold_of(at) == fold][::step]
        matched += ((note, note.matches(matcher), fold == 0) for note in own)
    return matched


def _both_judges(coder: Predictor, matched: list[Matched]) -> list[list[list[list[float]]]]:
    reader, vectors = coder.coder.reader, coder.leaf_vectors()
    assert isinstance(reader, TermReader)
    first = _fit([(note, matches) for note, matches, _ in matched], FEATURES)
    proposed = coder.propose([note.example.text for note, _, is_new in matched if is_new])
    rivals = []
    for note, matches, is_new in matched:
        said = reader.opinions(note.layout, next(proposed)[0], vectors) if is_new else (None, [])
        rivals.append((note, reader.among_rivals(matches, first, note.layout, *said)))
    return [
        [layer.round(5).tolist() for layer in own] for own in (first, _fit(rivals, SECOND_FEATURES))
    ]


@torch.enable_grad()
def _fit(notes: list[tuple[Note, list[Match]]], width: int) -> list[np.ndarray]:
    """The gold says only which codes a note has, so a code's matches there answer together."""
    groups: dict[tuple[int, str], int] = {}
    owners = torch.tensor(
        [
            groups.setdefault((at, m.code), len(groups))
            for at, (_, own) in enumerate(notes)
            for m in own
        ]
    )
    gold = torch.tensor([code in notes[at][0].example.labels for at, code in groups]).float()
    features = torch.from_numpy(features_of([m for _, own in notes for m in own], width))
    mean, spread = features.mean(0), features.std(0)
    scale = torch.where(spread > 1e-6, 1 / spread, 0)  # what never varied is ignored
    count = min(_BATCHES, len(gold))
    batches = [
        ((features[own] - mean) * scale, owners[own] // count, gold[number::count])
        for number in range(count)
        if (own := owners % count == number).any()
    ]

    torch.manual_seed(0)
    layers = [nn.Linear(width, _WIDTH), nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, 1)]
    nn.init.constant_(layers[-1].bias, _PRIOR)
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=_STEPS)
    for step in range(_STEPS):
        inputs, own, targets = batches[step % len(batches)]
        pooled = log_sums(SHARPNESS * network(inputs)[:, 0], own, len(targets)) / SHARPNESS
        F.binary_cross_entropy_with_logits(pooled, targets).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    with torch.no_grad():
        layers[0].weight.mul_(scale)
        layers[0].bias.sub_(layers[0].weight @ mean)
        return [torch.cat([one.weight.T, one.bias[None]]).double().numpy() for one in layers]
