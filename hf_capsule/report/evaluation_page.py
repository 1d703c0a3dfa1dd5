"""One page on how a model does: by class, by confusion, by frequency and by score."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ..evaluation.names import METRICS
from ..evaluation.scoring import Scored
from . import plots
from .pages import render, write_page

_MATRIX_LABELS, _PAIRS, _EXAMPLES, _EXCERPT = 50, 12, 3, 300


def write_evaluation_page(
    path: Path, scored: Scored, texts: Sequence[str], titles: Mapping[str, str]
) -> None:
    results, names = scored.results, scored.names
    hits = scored.gold * scored.chosen
    # A confusion is a text where one label was missed and another was wrongly given.
    missed, invented = (scored.gold - hits).tocsc(), (scored.chosen - hits).tocsc()
    confusions = missed.T @ invented

    cells, pairs = confusions.tocoo(), []
    for cell in np.argsort(-cells.data, kind="stable")[:_PAIRS]:
        gold, given = cells.row[cell], cells.col[cell]
        rows = np.sort((missed[:, [gold]] * invented[:, [given]]).nonzero()[0])[:_EXAMPLES]
        examples = [texts[row][:_EXCERPT] + "…" * (len(texts[row]) > _EXCERPT) for row in rows]
        pairs.append(
            {
                "gold": names[gold],
                "given": names[given],
                "count": cells.data[cell],
                "examples": examples,
            }
        )

    per_class = sorted(results["per_class"], key=lambda row: -row["support"])
    common = [row["index"] for row in per_class[:_MATRIX_LABELS]]
    matrix = confusions.tocsr()[common][:, common].toarray() + np.diag(hits.sum(0)[common])
    groups = results.get("frequency_groups")
    body = render(
        "evaluation",
        rows=results["rows"],
        scores={METRICS[key]: results[key] for key in METRICS if key in results},
        intervals={METRICS[key]: ends for key, ends in results["intervals"].items()},
        per_class=per_class,
        titles=titles,
        matrix=list(zip(per_class, matrix.tolist(), strict=False)),
        pairs=pairs,
        calibration_error=results["calibration_error"],
        calibration=plots.calibration_curve(results["calibration"]),
        frequency=plots.auc_by_frequency(groups) if groups else None,
    )
    write_page(path, "Evaluation", body)
