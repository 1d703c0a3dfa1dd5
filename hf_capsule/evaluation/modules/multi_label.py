from typing import Any

import datasets
import evaluate

from hf_capsule.evaluation.metrics import multi_label_metrics


class MultiLabel(evaluate.Metric):
    """Micro and macro F1 and AUC, top-10 recall, precision at k, MAP, and a table of the labels."""

    def _info(self) -> evaluate.MetricInfo:
        scores, flags = (datasets.List(datasets.Value(kind)) for kind in ("float64", "int8"))
        return evaluate.MetricInfo(
            description=str(self.__doc__),
            citation="",
            inputs_description="predictions: a score per label. references: 0 or 1 per label. "
            "threshold: 0.5 unless given. names: the labels.",
            features=datasets.Features({"predictions": scores, "references": flags}),
        )

    def _compute(self, predictions: Any, references: Any, **options: Any) -> dict[str, Any]:
        return multi_label_metrics(predictions, references, **options)
