"""Make a data set of long notes by joining short labelled texts, such as OHSUMED's abstracts.

Each split's notes come from that split's texts alone. The scores of a constant guess are printed.
"""

import random
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from hf_capsule.cli.preparation import dataset_parser, run_preparation
from hf_capsule.corpora.corpus import Example
from hf_capsule.corpora.prepared import write_prepared
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.evaluation.metrics import best_threshold, multi_label_metrics
from hf_capsule.evaluation.scoring import gold_matrix


def join(examples: list[Example], count: int, words: int, seed: int) -> dict[str, list[Any]]:
    draw, notes = random.Random(seed), []
    for _ in range(count):
        parts: list[Example] = []
        while sum(len(part.text.split()) for part in parts) < words:
            parts.append(draw.choice(examples))
        notes.append(parts)
    return {
        "id": [str(number) for number in range(count)],
        "text": ["\n\n".join(part.text for part in parts) for parts in notes],
        "labels": [sorted({label for part in parts for label in part.labels}) for parts in notes],
    }


def prepare(source: Path, output: Path, count: int, words: int, seed: int) -> dict[str, int]:
    corpus = load_corpus(source)
    splits = {name: join(rows, count, words, seed) for name, rows in corpus.splits.items()}
    train, gold = (
        gold_matrix(corpus.labels, splits[s]["labels"])[0] for s in ("train", "validation")
    )
    guess = np.broadcast_to(train.mean(0), gold.shape)
    for name, threshold in (("commonest labels", best_threshold(guess, gold)), ("all labels", 0)):
        scores = multi_label_metrics(guess, gold, threshold)
        figures = (f"{key} {scores[key]:.4f}" for key in ("micro_f1", "macro_f1", "macro_auc"))
        print(f"Always guessing {name}:", ", ".join(figures))
    about = replace(corpus.about, name="synthetic joins of short texts")
    return write_prepared(
        output, {name: [rows] for name, rows in splits.items()}, corpus.labels, about
    )


if __name__ == "__main__":
    parser = dataset_parser(__doc__, "a data set with train and validation splits")
    parser.add_argument("--count", type=int, default=1000, help="notes per split")
    parser.add_argument("--words", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    run_preparation(parser, prepare)
