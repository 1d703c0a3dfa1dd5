"""Text in to labels out on a CPU, beside fast peers, and through each interface."""

import csv
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from measure import apart, compare, hf_capsule_command, on_cores, python_command, timed
from peers import Labeller, minilm, outside

import hf_capsule
from hf_capsule.codes.wording import category_names
from hf_capsule.corpora.reading import load_corpus

_ROUNDS, _TERMS = 3, 2800


def texts_of(data: Path) -> tuple[list[str], list[str]]:
    """Texts to warm up on, and others to be timed on, so that no cache has met them."""
    splits = load_corpus(data).splits
    timed_on = [row.text for row in splits["validation"]]
    return [row.text for row in splits["train"][: len(timed_on)]], timed_on


def ours(name: str) -> Labeller:
    return partial(hf_capsule.predict, hf_capsule.load(name, "cpu"))  # type: ignore[arg-type]


def _seconds(build: Callable[[], Labeller], warm_up: list[str], texts: list[str]) -> float:
    label = build()
    label(warm_up)
    return timed(lambda: label(texts), repeats=1, warm=False)[0]


def _beside_minilm(name: str, labels: int, data: Path) -> float:
    """Each round has a new process for each side. It returns our seconds on one core."""
    texts, own = texts_of(data), {}
    for cores in (1, 2):
        with on_cores(cores):
            sides = partial(ours, name), partial(minilm, labels)
            rounds = [[apart(_seconds, side, *texts) for side in sides] for _ in range(_ROUNDS)]
        own[cores], theirs = map(median, zip(*rounds, strict=True))
        work = f"{name}, {len(texts[1]):,} texts, {cores} of the cores"
        compare(work, own[cores], "MiniLM-L6 int8", theirs)
    compare("  two cores", own[2], "one", own[1])
    return own[1]


def criteria(options: Namespace) -> None:
    _beside_minilm("criteria-zh", 44, options.chip)


def coding(options: Namespace) -> None:
    seconds = _beside_minilm("icd10-en", 1918, options.codiesp)
    if options.peers:
        warm_up, texts = texts_of(options.codiesp)
        uses = hf_capsule.load("icd10-en", "cpu").coder.table.uses
        names = sorted(category_terms(), key=lambda term: -uses.get(term[1], 0))[:_TERMS]
        job = {"terms": names, "warm_up": warm_up, "texts": texts, "repeats": _ROUNDS}
        with on_cores(1):
            compare(
                "  one core",
                seconds,
                "medspaCy",
                outside(options.peers, "medspacy", job)["seconds"],
            )


def category_terms() -> list[tuple[str, str]]:
    return [(name, category) for category, names in category_names().items() for name in names]


def start_up(options: Namespace) -> None:
    torch = median(python_command("import torch")[0] for _ in range(5))
    for name, text in (("icd10-en", "COPD"), ("criteria-zh", "年龄大于18岁")):
        seconds = median(hf_capsule_command("predict", name, text)[0] for _ in range(5))
        compare(f"hf-capsule predict {name} {text}", seconds, "import torch", torch)


def interfaces(options: Namespace) -> None:
    from transformers import pipeline

    for name, data in (("icd10-en", options.codiesp), ("criteria-zh", options.chip)):
        warm_up, texts = texts_of(data)
        model, tokenizer = hf_capsule.load(name, "cpu")
        ways: dict[str, Labeller] = {
            "predict": ours(name),
            "explain": partial(hf_capsule.explain, hf_capsule.load(name, "cpu")),  # type: ignore[dict-item]
            "medical-coding": pipeline(
                "medical-coding", model=model, tokenizer=tokenizer, evidence=False, device="cpu"
            ),
        }
        for way, label in ways.items():
            label(warm_up)
            whole = timed(partial(label, texts), repeats=1, warm=False)[0]
            alone = median(timed(partial(label, [text]), 1, False)[0] for text in warm_up[:200])
            print(f"{name}, {way}: {whole:.2f} s for {len(texts):,}; {1000 * alone:.2f} ms for one")


def _from_csv(command: str, name: str, texts: list[str]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        table, output = Path(scratch, "in.csv"), Path(scratch, "out.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["id", "text"], *enumerate(texts)])
        return hf_capsule_command(command, name, "--input", table, "--output", output)


def long_notes(options: Namespace) -> None:
    """CodiEsp's cases, run together."""
    warm_up, texts = texts_of(options.codiesp)
    coder, words = hf_capsule.load("icd10-en", "cpu"), " ".join(texts).split(" ")
    hf_capsule.predict(coder, warm_up)
    notes = {f"{n:,} words": " ".join(islice(cycle(words), n)) for n in (10_000, 100_000)}
    for name, note in (notes | {'100,000 times "no"': "no " * 100_000}).items():
        seconds = timed(partial(hf_capsule.explain, coder, note))[0]
        memory = _from_csv("explain", "icd10-en", [note])[1]
        print(f"One note of {name}, with evidence: {seconds:.3f} s; the command's {memory:.2f} GB")


def tables(options: Namespace) -> None:
    diagnoses = [name for name, _ in category_terms()]
    for name, texts in (("criteria-zh", texts_of(options.chip)[1]), ("icd10-en", diagnoses)):
        label, rows = ours(name), list(islice(cycle(texts), options.rows))
        warm = timed(partial(label, texts))[0] / len(texts)
        for count in (len(rows) // 10, len(rows)):
            seconds, memory = _from_csv("predict", name, rows[:count])
            share = f"{warm * count / seconds:.0%} of the warm rate"
            print(f"{name}, {count:,} rows, CSV to CSV: {seconds:.1f} s, {share}, {memory:.2f} GB")
