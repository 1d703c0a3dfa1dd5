"""Score a coder on every measuring set that docs/results.md reports.

--sets is a folder of aci-bench/, nlm-conditions/ and negex/, each with SPLIT.jsonl.
"""

import json
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from statistics import mean
from typing import Any

import hf_capsule
from hf_capsule import Predictor, Selection
from hf_capsule.cli.console import run
from hf_capsule.corpora.marked import read_marked
from hf_capsule.evaluation.coding import in_gold_terms
from hf_capsule.model.code_table import covers
from hf_capsule.model.context import Context
from hf_capsule.model.layout import Layout

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests/data/coding-cases.jsonl"
NOTES = ROOT / "benchmarks/context-notes.txt"
_NOT_TO_CODE = ("denied", "family", "hypothetical", "allergy", "resolved")
_HISTORY_AND_ALLERGY = ("Z80-Z88", "Z91.0", "I25.2")

Rows = list[dict[str, Any]]


def read(path: Path) -> Rows:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def f1(results: dict[str, Any]) -> str:
    low, high = results["intervals"]["micro_f1"]
    parts = f"precision {results['micro_precision']:.3f}, recall {results['micro_recall']:.3f}"
    return f"{results['micro_f1']:.3f} ({low:.3f} to {high:.3f}; {parts})"


def clinic_notes(coder: Predictor, rows: Rows) -> None:
    print(f"ACI-Bench, exact codes: {f1(results := hf_capsule.evaluate(coder, rows))}")
    print(f"  categories: {f1(hf_capsule.evaluate(coder, rows, level='category'))}")
    print(f"  calibration error: {results['calibration_error']:.3f}")
    for one in results["calibration"][-3:]:
        print(f"  of {one['count']} scores near {one['score']:.2f}, right: {one['right']:.2f}")


def names(coder: Predictor, rows: Rows) -> str:
    """A name that gets no answer counts as wrong."""
    system, codes, categories = coder.coder.system, [], []
    for row, labels in zip(rows, coder.predict([row["text"] for row in rows]), strict=True):
        first = [label["label"] for label in labels[:1]]
        codes.append(bool(set(in_gold_terms(system, first, row["labels"])) & set(row["labels"])))
        kinds = map(system.category, row["labels"])
        categories.append(not set(map(system.category, first)).isdisjoint(kinds))
    return f"right code {mean(codes):.3f}, right category {mean(categories):.3f}"


def negation(coder: Predictor, rows: Rows) -> None:
    found = coder.predict([row["text"] for row in rows], Selection(evidence=True))
    on_gold, on_found = [], []
    for row, prediction in zip(rows, found, strict=True):
        layout = Layout(row["text"], coder.reader.rules)
        words = layout.covering(row["start"], row["end"])
        on_gold.append(Context(layout, [words]).status(*words) == "denied")
        mentions = prediction.mentions or []
        touching = (m for m in mentions if m["start"] < row["end"] and row["start"] < m["end"])
        on_found.append(any(mention["status"] == "denied" for mention in touching))
    gold = [row["negation"] == "Negated" for row in rows]
    for name, denied in (("the gold spans", on_gold), ("the mentions that it finds", on_found)):
        hits = sum(one and other for one, other in zip(denied, gold, strict=True))
        print(f"NegEx, F1 of denied on {name}: {2 * hits / (sum(denied) + sum(gold)):.3f}")


def failed_cases(coder: Predictor, cases: Rows) -> Rows:
    """A case has codes that are `due` and codes that are `wrong`, each with all under it."""
    failed = []
    for case, labels in zip(cases, coder.predict([case["text"] for case in cases]), strict=True):
        given = [label["label"] for label in labels]
        has_due = all(any(code.startswith(due) for code in given) for due in case["due"])
        wrong = tuple(code.strip("*") for code in case["wrong"])
        if not has_due or any(code.startswith(wrong) for code in given):
            failed.append(case | {"given": given})
    return failed


def wrongly_coded(coder: Predictor) -> None:
    """A mention is coded if it is a label's evidence, or its category is given without cause."""
    notes = read_marked(NOTES)
    coded: list[bool] = []
    for note, labels in zip(notes, hf_capsule.explain(coder, [n.text for n in notes]), strict=True):
        conditions = [one for one in labels if not covers(_HISTORY_AND_ALLERGY, one["label"])]
        phrases = [phrase for label in conditions for phrase in label["evidence"]]
        rightful = [*note.labels, *(s.label for s in note.spans if s.status not in _NOT_TO_CODE)]
        uncaused = {label["category"] for label in conditions} - {code[:3] for code in rightful}
        coded += (
            span.label[:3] in uncaused
            or any(p["start"] < span.end and span.start < p["end"] for p in phrases)
            for span in note.spans
            if span.status in _NOT_TO_CODE
        )
    print(f"Synthetic notes: codes for {mean(coded):.1%} of {len(coded)} mentions not to be coded")
    rows = [{"text": note.text, "labels": note.labels} for note in notes]
    print(f"  exact codes: {f1(hf_capsule.evaluate(coder, rows))}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--sets", type=Path, required=True)
    parser.add_argument("--codiesp", required=True, help="prepared with --level full")
    parser.add_argument("--split", default="validation")
    parser.add_argument("--cases", type=Path, nargs="*", default=[CASES])
    arguments = parser.parse_args()
    coder = hf_capsule.load(arguments.model)

    def measuring_set(name: str) -> Rows:
        return read(arguments.sets / name / f"{arguments.split}.jsonl")

    clinic_notes(coder, measuring_set("aci-bench"))
    print(f"NLM names: {names(coder, measuring_set('nlm-conditions'))}")
    for level in ("billable", "category"):
        options = {"split": arguments.split, "level": level, "scope": "all"}
        print(f"CodiEsp, {level}: {f1(hf_capsule.evaluate(coder, arguments.codiesp, **options))}")
    negation(coder, measuring_set("negex"))
    for path in arguments.cases:
        cases = read(path)
        print(f"{path.name}: {len(cases) - len(failed_cases(coder, cases))} of {len(cases)}")
    wrongly_coded(coder)
    with tempfile.TemporaryDirectory() as folder:
        rows = [{"text": note.text, "labels": note.labels} for note in read_marked(NOTES)]
        hf_capsule.train(rows, folder, start_from=arguments.model)
        tuned = names(hf_capsule.load(folder), measuring_set("nlm-conditions"))
        print(f"NLM names, after fine-tuning on {len(rows)} notes: {tuned}")


if __name__ == "__main__":
    run(main)
