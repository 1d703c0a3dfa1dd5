"""Capsule networks for medical text, as ordinary Hugging Face models.

Names are imported on first use, because importing transformers takes seconds.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "CapsuleConfig": "model.registration",
    "CapsuleForSequenceClassification": "model.registration",
    "CapsuleModel": "model.registration",
    "CapsuleTokenizer": "model.registration",
    "CodingPipeline": "model.registration",
    "dynamic_routing": "model.registration",
    "CapsuleError": "errors",
    "Columns": "tables.columns",
    "load": "loading",
    "Predictor": "model.predictor",
    "Prediction": "model.results",
    "Selection": "model.selection",
    "predict": "api.predicting",
    "explain": "api.predicting",
    "train": "training.run",
    "evaluate": "api.evaluating",
    "compare": "studies.comparison",
    "load_metric": "evaluation.modules",
    "export": "hub.folder",
    "private_words": "hub.publishing",
    "publish": "hub.publishing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
