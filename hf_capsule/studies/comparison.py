"""Running a study, from wherever it stopped, and reporting it."""

import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..data.columns import Columns
from ..data.corpus import Corpus, Example, hold_out, load_corpus
from ..errors import CapsuleError
from ..evaluation.scoring import score, score_examples
from ..files import refuse_used, staged_file
from ..hub.loading import load
from ..report.comparison_page import write_comparison_page
from ..training.recipe import Recipe
from ..training.run import train
from .baseline import TfidfSvm
from .statistics import significance, summarise
from .study import load_study

logger = logging.getLogger(__name__)


def compare(
    data: Any,
    output: Path | str,
    study: Path | str | None = None,
    *,
    recipes: Sequence[str] = (),
    seeds: Sequence[int] = (),
    settings: Mapping[str, Any] | None = None,
    vary: Mapping[str, Sequence[Any]] | None = None,
    split: str | None = None,
    columns: Columns | None = None,
) -> dict[str, Any]:
    """Train each recipe with each seed, and write the report to `output` as a page and as JSON.

    The keyword arguments change `study`, or stand in for one. Runs are kept in `output/runs`,
    under a name made from their settings and data, so that studies can share them.
    """
    changes = {"recipes": recipes, "seeds": seeds, "settings": settings, "vary": vary}
    plan, output = load_study(study, changes | {"split": split}), Path(output)
    entries = plan.entries()
    refuse_used(output, (output / "runs").is_dir(), "one that `compare` wrote")
    corpus, reported = _set_aside(data, columns, plan.split)
    (output / "runs").mkdir(parents=True, exist_ok=True)

    digest = replace(corpus, splits=corpus.splits | {"reported": reported}).digest()
    models = {}
    for name, seeded in entries:
        runs = []
        for recipe in seeded:
            logger.info("%s, seed %d", name, recipe.training.seed)
            runs.append(_run(recipe, corpus, reported, output / "runs" / recipe.run_name(digest)))
        models[name] = summarise(runs or [_baseline(corpus, reported)])
    if any(plan.metric not in model["scores"] for model in models.values()):
        raise CapsuleError(f"These labels have no {plan.metric}: set the study's `metric`.")
    report = {
        **plan.model_dump(include={"name", "description", "metric", "split", "seeds"}),
        "data": corpus.about.name,
        "rows": {name: len(rows) for name, rows in corpus.splits.items()}
        | {"reported": len(reported)},
        "support": dict(Counter(label for e in reported for label in e.labels).most_common()),
        "models": models,
        **significance({name: one["scores"][plan.metric]["runs"] for name, one in models.items()}),
    }
    _write_json(output / f"{plan.name}.json", report)
    write_comparison_page(output / f"{plan.name}.html", report)
    return report


def _set_aside(data: Any, columns: Columns | None, split: str) -> tuple[Corpus, list[Example]]:
    """The rows to learn from, and those to report on, which choose no epoch and no threshold."""
    corpus = load_corpus(data, columns, wanted=tuple(dict.fromkeys(("train", "validation", split))))
    for note in corpus.notes:
        logger.info(note)
    splits = corpus.splits
    if split in splits:
        reported = splits.pop(split)
    elif split == "test":
        raise CapsuleError("The data has no test split: pass --split validation.")
    else:
        splits["train"], reported = hold_out(splits["train"], seed=1)
    if "validation" not in splits:
        splits["train"], splits["validation"] = hold_out(splits["train"], seed=0)
    return replace(corpus, notes=[]), reported


def _run(recipe: Recipe, corpus: Corpus, reported: list[Example], folder: Path) -> dict[str, Any]:
    scores = folder / "scores.json"
    if not scores.exists():
        train(corpus, folder, recipe.model_dump(), resume=True)
        _write_json(scores, score_examples(*load(folder), reported).results)
    return json.loads(scores.read_bytes())


def _baseline(corpus: Corpus, reported: list[Example]) -> dict[str, Any]:
    model = TfidfSvm(corpus)
    logits = model.logits([example.text for example in reported])
    counts = Counter(label for example in corpus.splits["train"] for label in example.labels)
    return score(model.config, logits, [example.labels for example in reported], counts).results


def _write_json(path: Path, value: Any) -> None:
    with staged_file(path) as staged:
        staged.write_text(json.dumps(value, ensure_ascii=False, indent=1), encoding="utf-8")
