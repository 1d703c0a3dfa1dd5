from typing import Any

import datasets
import evaluate

from hf_capsule.evaluation.metrics import single_label_metrics


class SingleLabel(evaluate.Metric):
    """Accuracy, macro and micro precision, recall and F1, and a table of the classes."""

    def _info(self) -> evaluate.MetricInfo:
        index = datasets.Value("int64")
        return evaluate.MetricInfo(
            description=str(self.__doc__),
            citation="",
            inputs_description="predictions and references: class indices. names: the classes.",
            features=datasets.Features({"predictions": index, "references": index}),
        )

    def _compute(self, predictions: Any, references: Any, **options: Any) -> dict[str, Any]:
        return single_label_metrics(predictions, references, **options)
