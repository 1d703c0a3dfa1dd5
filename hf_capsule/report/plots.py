"""Charts, as SVG. Their text is left to the viewer's fonts, so that any script shows properly."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure

BLUE = "#2b6cb0"


def _figure(width: float, height: float, columns: int = 1) -> tuple[Figure, Any]:
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.subplots(1, columns)
    for one in figure.axes:
        one.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}):
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return text.getvalue()[text.getvalue().index("<svg") :]


def training_curves(history: Sequence[Mapping[str, float]]) -> str:
    figure, (losses, scores) = _figure(9, 3.2, columns=2)
    lines = [
        (losses, "loss", "train"),
        (losses, "eval_loss", "validation"),
        (scores, "eval_accuracy", "accuracy"),
        (scores, "eval_macro_f1", "macro-F1"),
        (scores, "eval_micro_f1", "micro-F1"),
    ]
    for axes, key, name in lines:
        entries = [entry for entry in history if key in entry]
        axes.plot([e["epoch"] for e in entries], [e[key] for e in entries], marker=".", label=name)
    for axes, title in ((losses, "Loss"), (scores, "Validation")):
        axes.set(title=title, xlabel="Epoch")
        axes.locator_params(axis="x", integer=True)
        axes.legend(frameon=False)
    return _svg(figure)


def calibration_curve(bins: Sequence[Mapping[str, float]]) -> str:
    figure, axes = _figure(4, 3.4)
    axes.plot([0, 1], [0, 1], ":", color="grey")
    axes.plot([one["score"] for one in bins], [one["right"] for one in bins], "o-", color=BLUE)
    axes.set(xlabel="Score", ylabel="Share that was right")
    return _svg(figure)


def auc_by_frequency(groups: Sequence[Mapping[str, Any]]) -> str:
    figure, axes = _figure(4.6, 3.4)
    scored = [group for group in groups if group["macro_auc"] is not None]
    bars = axes.bar([g["group"] for g in scored], [g["macro_auc"] for g in scored], color=BLUE)
    axes.bar_label(bars, fmt="%.3f")
    axes.set(xlabel="Training texts with the label", ylabel="Macro AUC", ylim=(0, 1.08))
    return _svg(figure)


def auc_curves(models: Mapping[str, Mapping[str, float]]) -> str:
    """Each model's macro AUC by group of label frequency."""
    figure, axes = _figure(6.5, 3.6)
    lines = [axes.plot(list(aucs), list(aucs.values()), marker="o")[0] for aucs in models.values()]
    axes.set(xlabel="Training texts with the label", ylabel="Macro AUC")
    figure.legend(lines, map(_literal, models), loc="outside right center", frameon=False)
    return _svg(figure)


def runs_by_model(models: Mapping[str, Sequence[float]], metric: str) -> str:
    figure, axes = _figure(6.5, 1.2 + 0.35 * len(models))
    for row, scores in enumerate(models.values()):
        axes.plot(scores, [row] * len(scores), "o", color=BLUE, alpha=0.5)
        axes.plot(sum(scores) / len(scores), row, "k|", markersize=14)
    axes.set_yticks(range(len(models)), map(_literal, models))
    axes.set(xlabel=metric, ylim=(len(models) - 0.5, -0.5))
    return _svg(figure)


def _literal(text: str) -> str:
    return text.replace("$", r"\$")  # or matplotlib would read it as mathematics
