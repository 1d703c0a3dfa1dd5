"""Text in to labels out, beside BERT and TF-IDF."""

import csv
import tempfile
from argparse import Namespace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import torch
from measure import DEVICE, compare, hf_capsule_command, timed
from sklearn.metrics import f1_score
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

import hf_capsule
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.studies.baseline import TfidfSvm


def bert(name: str, labels: int) -> tuple[Any, Any]:
    """With an untrained head, which costs what a trained one would."""
    model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=labels)
    return model.to(DEVICE).eval(), AutoTokenizer.from_pretrained(name)


@torch.no_grad()
def bert_labels(model: Any, tokenizer: Any, texts: list[str], batch: int) -> list[int]:
    """Batched by length, and long texts in chunks."""
    chunks = tokenizer(texts, truncation=True, max_length=512, return_overflowing_tokens=True)
    rows, found = sorted(chunks["input_ids"], key=len), []
    for start in range(0, len(rows), batch):
        inputs = tokenizer.pad({"input_ids": rows[start : start + batch]}, return_tensors="pt")
        found += model(**inputs.to(DEVICE)).logits.argmax(1).tolist()
    return found


def criteria(options: Namespace) -> None:
    corpus = load_corpus(options.chip)
    texts = [example.text for example in corpus.splits["validation"]]
    gold = [example.labels[0] for example in corpus.splits["validation"]]
    ours, peer = hf_capsule.load("criteria-zh"), bert("google-bert/bert-base-chinese", 44)
    seconds, found = timed(lambda: hf_capsule.predict(ours, texts))
    bert_labels(*peer, texts[:32], 32)
    sample = texts[::4]
    theirs = (
        timed(lambda: bert_labels(*peer, sample, 32), 1, warm=False)[0] * len(texts) / len(sample)
    )
    compare(f"criteria-zh, {len(texts):,} sentences", seconds, "BERT", theirs)

    stock = pipeline("text-classification", model=ours[0], tokenizer=ours[1])
    coding = pipeline("medical-coding", model=ours[0], tokenizer=ours[1], evidence=False)
    piped, labelled = timed(lambda: stock(texts, batch_size=64), 1, warm=False)
    assert [one["label"] for one in labelled] == [labels[0]["label"] for labels in found]
    compare("  through the stock pipeline, in the given order", piped, "BERT", theirs)

    svm = TfidfSvm(corpus)
    linear, guessed = timed(lambda: [corpus.labels[i] for i in svm.logits(texts).argmax(1)])
    score = f1_score(gold, guessed, average="macro")  # ours has trained on most of these rows
    compare("  beside a linear model", seconds, f"TF-IDF SVM at macro-F1 {score:.4f}", linear)

    def latency(classify: Any) -> float:
        sentences = iter(texts)
        return 1000 * timed(lambda: classify(next(sentences)), 200)[0]

    theirs = latency(pipeline("text-classification", model=peer[0], tokenizer=peer[1]))
    compare("One sentence through the stock pipeline", latency(stock), "BERT", theirs, "ms")
    compare("  through medical-coding", latency(coding), "BERT", theirs, "ms")


def notes_of(options: Namespace, count: int, length: int) -> list[str]:
    """CodiEsp's cases, run together and cut to `length` words."""
    cases = load_corpus(options.codiesp).splits["validation"]
    words = cycle(word for case in cases for word in case.text.split())
    return [" ".join(islice(words, length)) for _ in range(count)]


def coding(options: Namespace) -> None:
    notes = notes_of(options, 60, 1500)
    ours, peer = hf_capsule.load("icd10-en"), bert("google-bert/bert-base-uncased", 1918)
    bert_labels(*peer, notes[:1], 8)
    theirs = timed(lambda: bert_labels(*peer, notes[:10], 8), 1, warm=False)[0] / 10
    for name, work in (
        ("icd10-en, a note of 1,500 words", hf_capsule.predict),
        ("  with evidence", hf_capsule.explain),
    ):
        seconds = timed(partial(work, ours, notes))[0] / len(notes)
        compare(name, seconds, "BERT-base in chunks", theirs)


def scaling(options: Namespace) -> None:
    coder = hf_capsule.load("icd10-en")
    for length in (1_000, 10_000, 100_000):
        (note,) = notes_of(options, 1, length)
        seconds = timed(partial(hf_capsule.predict, coder, note))[0]
        print(f"One note of {length:,} words: {seconds:.3f} s")

    texts = [example.text for example in load_corpus(options.chip).splits["validation"]]
    with tempfile.TemporaryDirectory() as scratch:
        table, output = Path(scratch, "in.csv"), Path(scratch, "out.csv")
        for rows in (1, options.rows // 10, options.rows):
            with table.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([["id", "text"], *enumerate(islice(cycle(texts), rows))])
            seconds, memory = hf_capsule_command(
                "predict", "criteria-zh", "--input", table, "--output", output
            )
            print(
                f"hf-capsule predict, {rows:,} rows, CSV to CSV: {seconds:.1f} s, {memory:.2f} GB"
            )
    print(f"hf-capsule --help: {hf_capsule_command('--help')[0]:.2f} s")
