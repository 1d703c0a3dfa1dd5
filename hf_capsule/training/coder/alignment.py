"""Finding the words behind a note's codes, where the data gives no exact spans."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional as F
from tqdm import tqdm

from ...corpora.corpus import Example, Marked
from ...model.layout import STOPS, Layout
from ...model.mention_head import BEGINS, INSIDE, OUTSIDE
from ...model.predictor import Predictor
from ...model.selection import Selection

logger = logging.getLogger(__name__)

_LONGEST, _LONGEST_PHRASE = 7, 3  # words of a span, and of one that is chosen for recurring
_LEAST = -4.0  # the log-score below which a span is not believed
_RECURRENCE = 12.0  # what a phrase gains if it comes with a code always, and never without it
_FARTHEST = 400  # characters outside its stretch
_CHUNK = 256  # notes
Phrase = tuple[str, ...]


class Candidates(NamedTuple):
    """Every short run of a note's words, with what the coder makes of it."""

    spans: np.ndarray  # [runs, 2], in characters
    phrases: list[Phrase]
    capsules: torch.Tensor
    boundaries: np.ndarray  # how likely each is to be a whole mention, as a log


def with_spans(coder: Predictor, notes: Sequence[Example], exhaustive: bool) -> list[Example]:
    """The notes with all their mentions marked.

    Each code takes the run of words that the coder finds likeliest for it, helped by phrases that
    recur with that code. Other mentions keep the code that the coder gives them. But if the gold
    is `exhaustive`, and codes every mention, then they are taught to be none.
    """
    coder.model.eval()
    recurring = Recurrence(coder, notes)
    marked = []
    with tqdm(total=len(notes), unit=" notes", delay=2, leave=False) as bar:
        for start in range(0, len(notes), _CHUNK):
            chunk = notes[start : start + _CHUNK]
            selection = Selection(0.0, evidence=True, scope="all" if exhaustive else "encounter")
            own = coder.predict([note.text for note in chunk], selection)
            for note, prediction in zip(chunk, own, strict=True):
                # No words mean a code that a guideline makes, such as a family history's.
                made = {label["label"] for label in prediction if "rule" in label}
                worded = [label for label in note.labels if label not in made]
                spans = _gold_spans(coder, note._replace(labels=worded), recurring)
                kinds = {label[:3] for label in worded}
                for one in prediction.mentions or ():
                    if one["code"][:3] in kinds or not exhaustive:
                        code = one["code"] if _agrees(one["code"], note, kinds) else ""
                        _add(spans, Marked(one["start"], one["end"], code))
                marked.append(note._replace(spans=tuple(sorted(spans))))
                bar.update()
    found = sum(len({span.label for span in note.spans} & set(note.labels)) for note in marked)
    due = sum(len(note.labels) for note in notes)
    logger.info("Found the words for %s of the notes' %s codes.", f"{found:,}", f"{due:,}")
    return marked


def _agrees(code: str, note: Example, categories: set[str]) -> bool:
    """The note's gold has this code, or says nothing of its category."""
    return code[:3] not in categories or any(code.startswith(label) for label in note.labels)


def _add(spans: list[Marked], new: Marked) -> bool:
    is_free = all(new.end <= span.start or span.end <= new.start for span in spans)
    if is_free:
        spans.append(new)
    return is_free


def _stretches(note: Example) -> list[Marked]:
    """Where each code that has no exact span must be looked for."""
    placed = {span.label for span in note.spans}
    anywhere = (Marked(0, len(note.text), label) for label in note.labels if label not in placed)
    return [*(span for span in note.spans if not span.exact), *anywhere]


def _runs(layout: Layout, longest: int) -> Iterator[tuple[int, int]]:
    """Runs of words within a sentence, which neither begin nor end with a mark or a small word."""
    words, edges = layout.words, layout.rules.edge_words
    may_end = [word[0].isalnum() and word not in edges for word in words]
    for first in (at for at, word in enumerate(words) if may_end[at] and not word[0].isdigit()):
        for last in range(first, min(first + longest, len(words))):
            if words[last] in STOPS or words[last] in ",:":
                break
            if may_end[last]:
                yield first, last + 1


class Recurrence:
    """Which phrases come with which codes, across the notes."""

    def __init__(self, coder: Predictor, notes: Sequence[Example]) -> None:
        self.together: dict[str, Counter[Phrase]] = defaultdict(Counter)
        self.notes_with: Counter[Phrase | str] = Counter()
        for note in notes[:: 1 + len(notes) // 2000]:
            layout = Layout(note.text, coder.reader.rules)
            runs = list(_runs(layout, _LONGEST_PHRASE))
            self.notes_with.update({tuple(layout.words[first:last]) for first, last in runs})
            near: dict[str, set[Phrase]] = defaultdict(set)
            for stretch in _stretches(note):
                start, end = layout.covering(stretch.start, stretch.end)
                inside = (run for run in runs if start <= run[0] and run[1] <= end)
                near[stretch.label].update(tuple(layout.words[a:b]) for a, b in inside)
            for label, phrases in near.items():
                self.together[label].update(phrases)
                self.notes_with[label] += 1

    def strength(self, phrase: Phrase, label: str) -> float:
        """From 0 to 1. This note itself does not count, so one note alone proves nothing."""
        others = self.together[label].get(phrase, 0) - 1
        if others < 1:
            return 0.0
        return others / (self.notes_with[phrase] + 1) * (others / self.notes_with[label]) ** 0.25


def _gold_spans(coder: Predictor, note: Example, recurring: Recurrence) -> list[Marked]:
    spans = [span for span in note.spans if span.exact]
    table = coder.coder.table
    stretches = [one for one in _stretches(note) if table.system.nearest(one.label)]
    if not stretches or not (runs := _candidates(coder, note.text)):
        return spans
    model = coder.model
    with torch.no_grad():
        shares = model.readout.log_shares(runs.capsules, model.capsule.labels.weight).cpu().numpy()
    lexicon = coder.coder.lexicon
    choices: list[tuple[float, Marked, int, int]] = []
    for stretch in stretches:
        category = table.system.category(stretch.label)
        # A translation may have moved the words, so those outside the stretch only lose a little.
        gaps = np.maximum(stretch.start - runs.spans[:, 1], runs.spans[:, 0] - stretch.end).clip(
            min=0
        )
        near = np.flatnonzero(gaps < _FARTHEST)
        scores = shares[near, coder.config.label2id[category]].clip(min=-9) + runs.boundaries[near]
        scores += [_RECURRENCE * recurring.strength(runs.phrases[at], stretch.label) for at in near]
        scores -= np.log1p(gaps[near] / 30)
        for place in np.argsort(-scores)[:8]:
            term = lexicon.find(lexicon.stems(" ".join(runs.phrases[near[place]]))) or ""
            bonus = term.startswith(category) + term.startswith(stretch.label)
            start, end = runs.spans[near[place]].tolist()
            choices.append((scores[place] + bonus, stretch, start, end))
    placed = set()
    for score, stretch, start, end in sorted(choices, reverse=True):
        if (
            score > _LEAST
            and stretch not in placed
            and _add(spans, Marked(start, end, stretch.label))
        ):
            placed.add(stretch)
    return spans


@torch.no_grad()
def _candidates(coder: Predictor, text: str) -> Candidates | None:
    model, head = coder.model, coder.model.capsule.head
    layout = Layout(text, coder.reader.rules)
    (tokens,) = coder.tokenizer.cut([text], offsets=True)
    if not (runs := list(_runs(layout, _LONGEST))):
        return None
    spans = np.array([(layout.starts[first], layout.ends[last - 1]) for first, last in runs])
    offsets = tokens.offsets
    firsts = np.searchsorted(offsets[:, 1], spans[:, 0], side="right").clip(max=len(offsets) - 1)
    lasts = np.searchsorted(offsets[:, 0], spans[:, 1])

    ids, shapes = (torch.tensor([row], device=model.device) for row in tokens[:2])
    encoded = model.capsule.encode(ids, word_input_ids=shapes)[0]
    votes = F.pad(head.votes(encoded.states, encoded.vectors)[0].double().cumsum(0), (0, 0, 1, 0))
    tags = head.tags(encoded.states)[0].log_softmax(-1).cpu().numpy()
    within = np.pad((tags[:, INSIDE].clip(min=-3)).cumsum(), (1, 0))
    after = np.append(np.logaddexp(tags[:, OUTSIDE], tags[:, BEGINS]), 0).clip(min=-3)
    whole = tags[firsts, BEGINS].clip(min=-3) + within[lasts] - within[firsts + 1] + after[lasts]
    capsules = head.capsule((votes[lasts] - votes[firsts]).float())
    return Candidates(spans, [tuple(layout.words[a:b]) for a, b in runs], capsules, 0.5 * whole)
