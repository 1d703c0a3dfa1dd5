"""Peers whose pins conflict with ours. Each reads a job as JSON, and prints its labels and time.

python -m venv peers
peers/bin/pip install medspacy fasttext datasets "pyarrow<22" "model2vec[train,distill]"
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

Labeller = Callable[[list[str]], list[Any]]


def medspacy_peer(job: dict[str, Any]) -> Labeller:
    import medspacy
    from loguru import logger
    from medspacy.ner import TargetRule

    logger.remove()  # its sentence splitter logs each token
    reader = medspacy.load()
    reader.add_pipe("medspacy_sectionizer")
    reader.get_pipe("medspacy_target_matcher").add([TargetRule(*term) for term in job["terms"]])
    return lambda texts: [
        [one.label_ for one in note.ents if not one._.is_negated] for note in reader.pipe(texts)
    ]


def fasttext_peer(job: dict[str, Any]) -> Labeller:
    """On characters and their pairs and triples."""
    import fasttext

    def spaced(text: str) -> str:
        return " ".join("".join(text.lower().split()))

    with tempfile.TemporaryDirectory() as scratch:
        rows = (f"__label__{label} {spaced(text)}\n" for text, label in job["train"])
        Path(scratch, "train").write_text("".join(rows), encoding="utf-8")
        model = fasttext.train_supervised(
            f"{scratch}/train", verbose=0, thread=1, **job["settings"]
        )
    return lambda texts: [
        int(own[0].removeprefix("__label__")) for own in model.predict(list(map(spaced, texts)))[0]
    ]


def model2vec_peer(job: dict[str, Any]) -> Labeller:
    from model2vec.distill import distill
    from model2vec.train import StaticModelForClassification

    vectors = distill("google-bert/bert-base-chinese", device="cpu")
    classifier = StaticModelForClassification.from_static_model(model=vectors)
    texts, labels = zip(*job["train"], strict=True)
    classifier.fit(list(texts), list(map(str, labels)), device="cpu")
    pipeline = classifier.to_pipeline()
    return lambda texts: list(map(int, pipeline.predict(texts, use_multiprocessing=False)))


if __name__ == "__main__":
    job = json.load(sys.stdin)
    label, seconds = globals()[f"{sys.argv[1]}_peer"](job), []
    label(job["warm_up"])
    for _ in range(job["repeats"]):
        start = time.perf_counter()
        found = label(job["texts"])
        seconds.append(time.perf_counter() - start)
    print("\n" + json.dumps({"seconds": median(seconds), "labels": found}))
