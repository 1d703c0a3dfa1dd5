"""Means over seeds, and whether their differences are more than chance."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import mean, stdev
from typing import Any

import numpy as np
from scipy import stats


def summarise(runs: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """One model's scores over its seeds. A single run has no deviation."""
    scores = {
        name: {
            "mean": mean(values),
            "deviation": stdev(values) if runs[1:] else None,
            "runs": values,
        }
        for name in runs[0]
        if isinstance(runs[0][name], float) and (values := [run[name] for run in runs])
    }
    classes = (row for run in runs for row in run["per_class"] if row["support"])
    groups = (row for run in runs for row in run.get("frequency_groups", []))
    return {
        "scores": scores,
        "f1_by_class": _means((row["label"], row["f1"]) for row in classes),
        "auc_by_frequency": _means((row["group"], row["macro_auc"]) for row in groups),
    }


def _means(pairs: Iterable[tuple[str, float | None]]) -> dict[str, float]:
    values = defaultdict(list)
    for key, value in pairs:
        if value is not None:
            values[key].append(value)
    return {key: mean(own) for key, own in values.items()}


def significance(samples: Mapping[str, Sequence[float]]) -> dict[str, Any]:
    """One-way ANOVA and Tukey's pairwise tests, over the models that have several runs."""
    names = [name for name, values in samples.items() if len(values) > 1]
    groups = [np.array(samples[name]) for name in names]
    if len(groups) < 2 or not any(np.ptp(group) for group in groups):
        return {"anova": None, "pairs": []}
    pooled = np.concatenate(groups)
    within = float(sum(len(group) * group.var() for group in groups))
    freedom = len(groups) - 1, len(pooled) - len(groups)
    test, tukey = stats.f_oneway(*groups), stats.tukey_hsd(*groups)
    anova = {
        "between": {"squares": float(len(pooled) * pooled.var() - within), "freedom": freedom[0]},
        "within": {"squares": within, "freedom": freedom[1]},
        "f": float(test.statistic),
        "p": float(test.pvalue),
        "critical_f": float(stats.f.isf(0.05, *freedom)),
    }
    pairs = [
        {
            "first": names[one],
            "second": names[other],
            "difference": float(tukey.statistic[one, other]),
            "p": float(tukey.pvalue[one, other]),
        }
        for one, other in combinations(range(len(names)), 2)
    ]
    return {"anova": anova, "pairs": pairs}
