"""One page on a study: means, tests of significance, and scores by class and frequency."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..evaluation.names import METRICS
from . import plots
from .pages import render, write_page


def shown_metrics(report: Mapping[str, Any]) -> dict[str, str]:
    """The study's own metric, then the others that say something new about its kind of labels."""
    several = "map" in next(iter(report["models"].values()))["scores"]
    usual = (
        ("micro_f1", "macro_f1", "micro_auc", "macro_auc", "top10_recall", "loss")
        if several
        else ("macro_f1", "macro_precision", "macro_recall", "accuracy")
    )
    return {
        key: METRICS.get(key, "Loss")
        for key in (report["metric"], *usual)
        if all(key in model["scores"] for model in report["models"].values())
    }


def write_comparison_page(path: Path, report: Mapping[str, Any]) -> None:
    models, metric = report["models"], report["metric"]
    runs = {name: model["scores"][metric]["runs"] for name, model in models.items()}
    body = render(
        "comparison",
        report=report,
        metrics=shown_metrics(report),
        runs=plots.runs_by_model(runs, METRICS[metric]),
        frequency=plots.auc_curves({name: one["auc_by_frequency"] for name, one in models.items()}),
    )
    write_page(path, report["name"], body)
