"""Score a recipe on the train split alone: each row is predicted by a model that never saw it.

CHIP2019's train split has three times the rare classes' rows of its validation split, and has
guided no choice.
"""

import tempfile
import zlib
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import hf_capsule
from hf_capsule.cli.arguments import setting
from hf_capsule.corpora.corpus import Example
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.evaluation.scoring import score


def fold_of(example: Example, folds: int) -> int:
    """Copies of a text share a fold."""
    return zlib.crc32(example.text.encode()) % folds


def predict_fold(options: Namespace, fold: int) -> tuple[np.ndarray, list[list[str]]]:
    corpus = load_corpus(options.data, wanted=("train",))
    rows = corpus.splits["train"]
    held = [row for row in rows if fold_of(row, options.folds) == fold]
    kept = [row for row in rows if fold_of(row, options.folds) != fold]
    with tempfile.TemporaryDirectory() as folder:
        own = replace(corpus, splits={"train": kept, "validation": []})
        hf_capsule.train(own, folder, options.recipe, settings=dict(options.set), seed=fold)
        logits = hf_capsule.load(folder).logits([row.text for row in held])
    return logits, [row.labels for row in held]


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("recipe")
    parser.add_argument("--data", type=Path, required=True, help="prepared, with one label a row")
    parser.add_argument("--set", action="append", default=[], type=setting, metavar="KEY=VALUE")
    parser.add_argument("--folds", type=int, default=3, help="they train side by side")
    parser.add_argument("--logits", type=Path, help="save them, fold after fold, to this .npy")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.folds, get_context("spawn")) as pool:
        parts = list(pool.map(partial(predict_fold, options), range(options.folds)))
    logits, gold = np.concatenate([own for own, _ in parts]), [g for _, own in parts for g in own]
    names = dict(enumerate(load_corpus(options.data, wanted=("train",)).labels))
    results = score(hf_capsule.CapsuleConfig(id2label=names), logits, gold).results
    print(*(f"{name} {results[name]:.4f}" for name in ("macro_f1", "accuracy", "loss")))
    if options.logits:
        np.save(options.logits, logits.astype(np.float16))
