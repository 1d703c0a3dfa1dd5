"""Measure a coder's evidence on CodiEsp's dev split.

By default: how much of a note it is, and how far deleting it lowers the label's probability.
With --spans: how often the top phrase of a right label overlaps a gold span of the Spanish text.
"""

import random
import re
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

import hf_capsule
from hf_capsule.cli.console import run
from hf_capsule.corpora.corpus import Example
from hf_capsule.corpora.reading import load_corpus

Span = tuple[int, int]


def without(text: str, spans: list[Span]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:]
    return text


def deletion(model: Any, examples: list[Example]) -> None:
    draw, figures = random.Random(0), defaultdict(list)
    for example, labels in zip(
        examples, hf_capsule.explain(model, [e.text for e in examples]), strict=True
    ):
        text = example.text
        words = [match.span() for match in re.finditer(r"\w+", text)]
        variants, everything = [], set()
        for label in labels:
            spans = [(phrase["start"], phrase["end"]) for phrase in label["evidence"]]
            inside = {w for w in words if any(start < w[1] and w[0] < end for start, end in spans)}
            everything |= inside
            figures["share of the note's words, per label"].append(len(inside) / len(words))
            variants += [without(text, spans), without(text, draw.sample(words, len(inside)))]
        figures["share of the note's words, all labels"].append(len(everything) / len(words))
        found = hf_capsule.predict(model, variants, threshold=0)
        scores = [{one["label"]: one["score"] for one in each} for each in found]
        for place, label in enumerate(labels):
            after = [each.get(label["label"], 0) for each in scores[2 * place : 2 * place + 2]]
            figures["drop without the evidence"].append(label["score"] - after[0])
            figures["drop without as many random words"].append(label["score"] - after[1])
    for name, values in figures.items():
        print(f"{name:40}{mean(values):.4f}  (mean of {len(values):,})")


def overlap(model: Any, examples: list[Example], table: Path) -> None:
    """Every model explains the same pairs of note and gold label, predicted or not."""
    gold: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for line in table.read_text(encoding="utf-8").splitlines():
        case, kind, code, _, places = line.split("\t")
        if kind == "DIAGNOSTICO":
            gold[case, code[:3].upper()] += [tuple(map(int, p.split())) for p in places.split(";")]
    hits = defaultdict(list)
    for example in examples:
        for label in hf_capsule.explain(model, example.text, threshold=0):
            if spans := gold.get((example.id, label["label"])):
                hit = any(
                    a < top["end"] and top["start"] < b
                    for top in label["evidence"][:1]
                    for a, b in spans
                )
                hits["gold labels"].append(hit)
                if label["score"] >= model[0].config.threshold:
                    hits["gold labels that it predicts"].append(hit)
    for name, values in hits.items():
        print(f"top phrase overlaps a gold span, of {len(values):,} {name}: {mean(values):.3f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--data", required=True, help="CodiEsp, prepared in the model's language")
    parser.add_argument("--spans", type=Path, help="devX.tsv")
    arguments = parser.parse_args()
    model = hf_capsule.load(arguments.model)
    examples = load_corpus(arguments.data, wanted=("validation",)).splits["validation"]
    overlap(model, examples, arguments.spans) if arguments.spans else deletion(model, examples)


if __name__ == "__main__":
    run(main)
