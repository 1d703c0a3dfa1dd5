"""Accuracy beside speed on CHIP2019's validation split. All sides train on the same rows."""

import tempfile
from argparse import Namespace
from pathlib import Path

import numpy as np
from measure import apart, on_cores, timed
from onnxruntime.quantization import QuantType, quantize_dynamic
from peers import Labeller, in_batches, outside
from sklearn.metrics import f1_score

import hf_capsule
from hf_capsule.corpora.corpus import Corpus
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.studies.baseline import TfidfSvm
from hf_capsule.training.extra import with_extra_examples
from hf_capsule.training.recipe import load_recipe

_FASTTEXT = {"wordNgrams": 3, "epoch": 25, "lr": 1.0, "dim": 50}  # the best of three tried


def _ours(corpus: Corpus, folder: Path) -> Labeller:
    predictor, ids = hf_capsule.load(folder, "cpu"), {n: at for at, n in enumerate(corpus.labels)}
    return lambda texts: [ids[own[0]["label"]] if own else -1 for own in predictor.predict(texts)]


def _svm(corpus: Corpus, folder: None) -> Labeller:
    model = TfidfSvm(corpus)
    return lambda texts: model.logits(texts).argmax(1).tolist()


def _minilm(corpus: Corpus, folder: Path) -> Labeller:
    """With its products in int8."""
    scratch = tempfile.TemporaryDirectory()
    exported = hf_capsule.export(folder, scratch.name, onnx=True)
    graph, reader = exported / "int8.onnx", hf_capsule.load(folder, "cpu").reader
    settings = {"weight_type": QuantType.QInt8, "per_channel": True, "reduce_range": True}
    quantize_dynamic(exported / "model.onnx", graph, ["MatMul"], **settings)

    def label(texts: list[str], kept: object = scratch) -> list[int]:
        rows = [tokens.ids for tokens in reader.cut(texts)]
        return in_batches(graph, rows, lambda logits, mask: logits.argmax(1)).tolist()

    return label


def _measure(build: object, corpus: Corpus, folder: Path | None) -> dict[str, object]:
    label = build(corpus, folder)  # type: ignore[operator]
    seconds, labels = timed(lambda: label([row.text for row in corpus.splits["validation"]]))
    return {"seconds": seconds, "labels": labels}


def trained(options: Namespace) -> None:
    corpus = with_extra_examples(load_corpus(options.chip), load_recipe("criteria-zh-distilled"))
    train, validation = (
        [(row.text, corpus.labels.index(row.labels[0])) for row in corpus.splits[split]]
        for split in ("train", "validation")
    )
    texts, gold = map(list, zip(*validation, strict=True))
    job = {"train": train, "texts": texts, "warm_up": texts, "repeats": 3, "settings": _FASTTEXT}
    sides = {"ours": (_ours, options.student), "TF-IDF SVM": (_svm, None)}
    sides |= {"MiniLM int8": (_minilm, options.minilm)} if options.minilm else {}
    with on_cores(1):
        found = {name: apart(_measure, own, corpus, path) for name, (own, path) in sides.items()}
        for name in ("fasttext", "model2vec") if options.peers else ():
            found[name] = outside(options.peers, name, job)
    for name, own in found.items():
        score = f1_score(gold, own["labels"], labels=np.unique(gold), average="macro")
        print(f"{name}: macro-F1 {score:.4f}; {own['seconds']:.3g} s on one core")
