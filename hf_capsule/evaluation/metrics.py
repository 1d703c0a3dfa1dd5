"""Scores of predictions against gold labels, on scikit-learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

#: The ICD paper's groups of labels, by how many training notes have them, and the unseen.
FREQUENCY_GROUPS = {
    "0": (0, 0),
    "1-10": (1, 10),
    "11-50": (11, 50),
    "51-100": (51, 100),
    "101+": (101, np.inf),
}
_RANKS = (5, 8, 15)


def single_label_metrics(
    predicted: ArrayLike, gold: ArrayLike, names: Sequence[str] | None = None
) -> dict[str, Any]:
    """From class indices. Macro averages run over the classes that are gold or predicted."""
    predicted, gold = np.asarray(predicted), np.asarray(gold)
    present = np.union1d(predicted, gold)
    table = precision_recall_fscore_support(gold, predicted, labels=present, zero_division=0)
    accuracy = float((predicted == gold).mean())
    micro = dict.fromkeys(("micro_precision", "micro_recall", "micro_f1", "accuracy"), accuracy)
    return _macro(table, slice(None)) | micro | {"per_class": _per_class(table, present, names)}


def multi_label_metrics(
    scores: ArrayLike, gold: ArrayLike, threshold: float = 0.5, names: Sequence[str] | None = None
) -> dict[str, Any]:
    """From scores and 0/1 targets [texts, labels].

    Macro averages leave out labels with no gold text, and macro-F1 is the mean of the labels' F1.
    Columns of `gold` past those of `scores` are labels that the model lacks: each is a miss.
    """
    scores, gold = np.asarray(scores), np.asarray(gold, dtype=bool)
    known = scores.shape[1]
    results = set_metrics(scores >= threshold, gold, names)

    aucs = label_aucs(scores, gold[:, :known])
    if aucs:
        results["macro_auc"] = float(np.mean(list(aucs.values())))
        results["micro_auc"] = float(roc_auc_score(gold[:, :known].ravel(), scores.ravel()))
    for row in results["per_class"]:
        row["auc"] = aucs.get(row["index"])
    hits = np.take_along_axis(gold, np.argsort(-scores, axis=1, kind="stable"), 1)
    return results | ranking_metrics(hits, gold.sum(1))


def set_metrics(
    chosen: np.ndarray | csr_array, gold: np.ndarray | csr_array, names: Sequence[str] | None
) -> dict[str, Any]:
    """From booleans [texts, labels]. `gold` may have more labels, which are never chosen."""
    truth, given = (csr_array(matrix, dtype=np.int32, copy=True) for matrix in (gold, chosen))
    for matrix in (truth, given):  # scikit-learn takes a single column for a binary task
        matrix.resize(gold.shape[0], gold.shape[1] + 2)
    table = precision_recall_fscore_support(truth, given, zero_division=0)
    micro = precision_recall_fscore_support(truth, given, average="micro", zero_division=0)
    present = np.flatnonzero((truth + given).sum(0))
    return {
        **{
            f"micro_{name}": float(micro[i]) for i, name in enumerate(("precision", "recall", "f1"))
        },
        **_macro(table, table[3] > 0),
        "accuracy": float((abs(truth - given).sum(1) == 0).mean()),
        "per_class": _per_class([column[present] for column in table], present, names),
    }


def label_aucs(scores: np.ndarray, gold: np.ndarray) -> dict[int, float]:
    """The AUC of each label that has both kinds of text."""
    mixed = np.flatnonzero(gold.any(0) & ~gold.all(0))
    return {int(label): float(roc_auc_score(gold[:, label], scores[:, label])) for label in mixed}


def ranking_metrics(hits: np.ndarray, sizes: np.ndarray) -> dict[str, float]:
    """Means over the texts that have gold labels, from `hits` [texts, ranks] and their number."""
    if not sizes.any():
        return {}
    hits, sizes = hits[sizes > 0], sizes[sizes > 0]
    found = hits.cumsum(1, dtype=np.int32)
    last = hits.shape[1] - 1
    in_top = found[np.arange(len(found)), np.minimum(np.maximum(sizes, 10) - 1, last)]
    rows, ranks = np.nonzero(hits)
    precisions = np.bincount(rows, found[rows, ranks] / (ranks + 1), len(hits))
    return {
        "top10_recall": float((in_top / sizes).mean()),
        "map": float((precisions / sizes).mean()),
        **{f"precision_at_{k}": float(found[:, min(k - 1, last)].mean() / k) for k in _RANKS},
    }


def frequency_groups(
    per_class: list[dict[str, Any]], counts: dict[str, int]
) -> list[dict[str, Any]]:
    """Macro AUC and pooled recall of the labels in each range of training frequency."""
    groups = []
    for name, (low, high) in FREQUENCY_GROUPS.items():
        rows = [r for r in per_class if r["support"] and low <= counts.get(r["label"], 0) <= high]
        aucs = [row["auc"] for row in rows if row.get("auc") is not None]
        if support := sum(row["support"] for row in rows):
            recall = sum(row["recall"] * row["support"] for row in rows) / support
            auc = float(np.mean(aucs)) if aucs else None
            groups.append(
                {
                    "group": name,
                    "labels": len(rows),
                    "support": support,
                    "recall": recall,
                    "macro_auc": auc,
                }
            )
    return groups


def calibration(scores: np.ndarray, right: np.ndarray) -> dict[str, Any]:
    bins = _reliability(scores, right)
    gaps = sum(one["count"] * abs(one["score"] - one["right"]) for one in bins)
    return {"calibration_error": gaps / max(len(scores), 1), "calibration": bins}


def _reliability(scores: np.ndarray, right: np.ndarray, bins: int = 10) -> list[dict[str, float]]:
    """For each tenth of the score range: how many scores, their mean, and how many were right."""
    place = np.minimum((scores * bins).astype(int), bins - 1)
    return [
        {
            "count": int(inside.sum()),
            "score": float(scores[inside].mean()),
            "right": float(right[inside].mean()),
        }
        for inside in (place == number for number in range(bins))
        if inside.any()
    ]


def best_threshold(scores: np.ndarray, gold: np.ndarray, positives: int | None = None) -> float:
    """The cut with the best micro-F1, halfway between two scores. `positives` may add misses."""
    scores, gold = scores.ravel(), gold.ravel()
    positives = positives or int(gold.sum())
    candidates = min(len(scores), 20 * positives + 100)  # any lower cut has a precision under 0.05
    top = np.argpartition(-scores, candidates - 1)[:candidates]
    top = top[np.argsort(-scores[top], kind="stable")]
    ranked = np.append(scores[top], scores[top[-1]] - 1e-3)
    f1 = (
        gold[top].cumsum() / (np.arange(1, candidates + 1) + positives) * (ranked[:-1] > ranked[1:])
    )
    return float(ranked[f1.argmax() : f1.argmax() + 2].mean(dtype=np.float64))


def quick_metrics(logits: np.ndarray, targets: np.ndarray) -> dict[str, float]:
    """What training watches after each epoch, with a multi-label model at its best threshold."""
    if targets.ndim == 1:
        results = single_label_metrics(logits.argmax(1), targets)
    else:
        gold = targets > 0
        results = set_metrics(logits >= best_threshold(logits, gold), gold, None)
    return {name: results[name] for name in ("accuracy", "micro_f1", "macro_f1")}


def _macro(table: Sequence[np.ndarray], counted: np.ndarray | slice) -> dict[str, float]:
    columns = zip(("precision", "recall", "f1"), table, strict=False)
    return {
        f"macro_{name}": float(v[counted].mean()) if len(v[counted]) else 0.0 for name, v in columns
    }


def _per_class(
    table: Sequence[np.ndarray], indices: np.ndarray, names: Sequence[str] | None
) -> list[dict[str, Any]]:
    keys = ("index", "precision", "recall", "f1", "support")
    rows = zip(indices.tolist(), *(column.tolist() for column in table), strict=True)
    return [
        {"label": names[row[0]] if names else str(row[0])} | dict(zip(keys, row, strict=True))
        for row in rows
    ]
