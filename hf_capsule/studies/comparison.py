"""Running a study, from wherever it stopped, and reporting it."""

import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..api.evaluating import evaluate
from ..corpora.corpus import Corpus, Example
from ..corpora.holdout import hold_out
from ..corpora.reading import load_corpus
from ..errors import CapsuleError
from ..evaluation.scoring import score
from ..files import FolderKind, claimed, refuse_input, refuse_used, staged_file
from ..report.comparison_page import write_comparison_page
from ..tables.columns import Columns
from ..tables.reading import Data
from ..training.recipe import Recipe
from ..training.run import train
from .baseline import TfidfSvm
from .statistics import significance, summarise
from .study import Study, load_study

logger = logging.getLogger(__name__)


def compare(
    data: Data,
    output: Path | str,
    study: Path | str | None = None,
    *,
    recipes: Sequence[str] = (),
    seeds: Sequence[int] = (),
    settings: Mapping[str, object] | None = None,
    vary: Mapping[str, Sequence[object]] | None = None,
    split: str | None = None,
    columns: Columns | None = None,
) -> dict[str, Any]:
    """Train each recipe with each seed, and write the report to `output` as a page and as JSON.

    The keyword arguments change `study`, or stand in for one. Runs are kept in `output/runs`,
    under a name made from their settings and data, so that studies can share them.

    Example:
        >>> hf_capsule.compare("notes.csv", "study", recipes=["fine-tune-en", "tfidf-svm"])
    """
    changes = {"recipes": recipes, "seeds": seeds, "settings": settings, "vary": vary}
    plan, output = load_study(study, changes | {"split": split}), Path(output)
    plan.entries()  # a mistake in them is refused before the data is read
    reports = [output / f"{plan.name}.{ending}" for ending in ("json", "html")]
    with claimed(output):
        kind = FolderKind("study", _is_study, [path.name for path in reports])
        refuse_used(output, kind, (output / "runs").is_dir(), "one that `compare` wrote")
        corpus, reported = _set_aside(data, columns, plan.split)
        refuse_input(reports[0], corpus.files)
        (output / "runs").mkdir(exist_ok=True)
        report = _report(plan, corpus, reported, output)
        _write_json(reports[0], report)
        write_comparison_page(reports[1], report)
    return report


def _is_study(folder: Path) -> bool:
    return any(b'"anova":' in path.read_bytes() for path in folder.glob("*.json"))


def _report(plan: Study, corpus: Corpus, reported: list[Example], output: Path) -> dict[str, Any]:
    digest = replace(corpus, splits=corpus.splits | {"reported": reported}).digest()
    models = {}
    for name, seeded in plan.entries():
        runs = []
        for recipe in seeded:
            logger.info("%s, seed %d", name, recipe.training.seed)
            runs.append(_run(recipe, corpus, reported, output / "runs" / recipe.run_name(digest)))
        models[name] = summarise(runs or [_baseline(corpus, reported)])
    if any(plan.metric not in model["scores"] for model in models.values()):
        raise CapsuleError(f"These labels have no {plan.metric}: set the study's `metric`.")
    return {
        **plan.model_dump(include={"name", "description", "metric", "split", "seeds"}),
        "data": corpus.about.name,
        "rows": {name: len(rows) for name, rows in corpus.splits.items()}
        | {"reported": len(reported)},
        "support": dict(Counter(label for e in reported for label in e.labels).most_common()),
        "models": models,
        **significance({name: one["scores"][plan.metric]["runs"] for name, one in models.items()}),
    }


def _set_aside(data: Data, columns: Columns | None, split: str) -> tuple[Corpus, list[Example]]:
    """The rows to learn from, and those to report on, which choose no epoch and no threshold."""
    corpus = load_corpus(data, columns, wanted=tuple(dict.fromkeys(("train", "validation", split))))
    splits = corpus.splits
    if split in splits:
        reported = splits.pop(split)
    elif split == "test":
        raise CapsuleError("The data has no test split: pass --split validation.")
    else:
        splits["train"], reported = hold_out(splits["train"], seed=1)
    if not reported:
        raise CapsuleError("There are too few rows to set enough aside: a study needs 100 or more.")
    if "validation" not in splits:
        splits["train"], splits["validation"] = hold_out(splits["train"], seed=0)
    return corpus, reported


def _run(recipe: Recipe, corpus: Corpus, reported: list[Example], folder: Path) -> dict[str, Any]:
    scores = folder / "scores.json"
    if not scores.exists():
        train(corpus, folder, recipe.model_dump(), resume=True)
        as_data = replace(corpus, splits={"validation": reported})
        scope = "all" if recipe.mentions and recipe.training.labels_include_denied else None
        _write_json(scores, evaluate(folder, as_data, scope=scope))
    return json.loads(scores.read_bytes())


def _baseline(corpus: Corpus, reported: list[Example]) -> dict[str, Any]:
    model = TfidfSvm(corpus)
    logits = model.logits([example.text for example in reported])
    counts = Counter(label for example in corpus.splits["train"] for label in example.labels)
    return score(model.config, logits, [example.labels for example in reported], counts).results


def _write_json(path: Path, value: object) -> None:
    with staged_file(path) as staged:
        staged.write_text(json.dumps(value, ensure_ascii=False, indent=1), encoding="utf-8")
