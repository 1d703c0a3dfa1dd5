"""Synthetic notes written from the ICD's own wording, so that a model knows codes it never met."""

import random
import re
from itertools import accumulate, combinations

from ..codes.wording import Phrases
from ..corpora.corpus import Corpus, Example
from .sources import RowSet, over_epochs

_PHRASES_PER_NOTE = 32
_LEAD_INS = (
    *[", "] * 6,
    *[" and ", ". "] * 3,
    *(
        " with ",
        "; ",
        "\n",
        " due to ",
        " secondary to ",
        ", as well as ",
        ". No . ",
        ". Denies . ",
    ),
    *(". History of ", ". He has ", ". She has ", ". The patient has ", ". Known ", ". Reports "),
    *(". He was diagnosed with ", ". She was admitted for ", ". Presented with ", ". Treated for "),
    *(". Examination showed ", ". Imaging revealed a ", ". Findings were compatible with "),
    *(". Assessment: ", ". Diagnoses: ", ". She complains of ", ". Later he developed "),
)


def worded_rows(
    phrases: Phrases, corpus: Corpus, per_epoch: int, epochs: int, seed: int
) -> list[RowSet]:
    """New notes for each epoch. A title such as "no ST elevation" is read whole."""
    notes = synthetic_notes(phrases, corpus, per_epoch * epochs, seed)
    return [
        RowSet(notes[part], epoch, reads_denials=True)
        for epoch, part in over_epochs(len(notes), epochs)
    ]


def synthetic_notes(phrases: Phrases, corpus: Corpus, count: int, seed: int) -> list[Example]:
    """Notes that name random labels among scraps of the corpus's own text."""
    draw = random.Random(seed)
    labels = list(phrases)
    pools = {
        label: (list(pool), list(accumulate(pool.values()))) for label, pool in phrases.items()
    }
    # A category with many names needs more turns, though not in proportion.
    turns = list(accumulate(pools[label][1][-1] ** 0.5 for label in labels))
    fillers = _fillers(corpus, {phrase for pool in phrases.values() for phrase in pool}, draw)
    uses = [label for note in corpus.splits["train"] for label in note.labels if label in phrases]
    most = min(_PHRASES_PER_NOTE, 1 + len(labels) // 8) if corpus.multi_label else 1

    def choose() -> list[str]:
        size = most if (long := draw.random() < 0.75) else draw.randint(1, min(most, 4))
        # Half of the short notes follow the data, or "fever" alone would be as rare as "yaws".
        if uses and not long and draw.random() < 0.5:
            return draw.choices(uses, k=size)
        return draw.choices(labels, cum_weights=turns, k=size)

    def write(chosen: list[str]) -> Example:
        text = ""
        for label in chosen:
            if draw.random() < 0.5:
                text += draw.choice(_LEAD_INS)
            else:
                text += f"{draw.choice(',. ')} {draw.choice(fillers)} "
            text += draw.choices(pools[label][0], cum_weights=pools[label][1])[0]
        return Example(
            "", text.lstrip(",.; ") + draw.choice(("", ".")), list(dict.fromkeys(chosen))
        )

    return [write(choose()) for _ in range(count)]


def _fillers(corpus: Corpus, named: set[str], draw: random.Random) -> list[str]:
    """Short runs of the notes' words that name no label."""
    fillers = []
    for note in corpus.splits["train"][:2000]:
        words = re.findall(r"[\w'-]+|[,.]", note.text.lower())
        for start in range(0, len(words), 3):
            run = words[start : start + draw.randint(1, 7)]
            spans = combinations(range(len(run) + 1), 2)
            if not any(" ".join(run[first:last]) in named for first, last in spans):
                fillers.append(" ".join(run))
    return fillers or [""]
