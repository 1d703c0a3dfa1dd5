"""Capsule networks for medical text, as ordinary Hugging Face models.

Names are imported on first use, because importing transformers takes seconds.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "CapsuleConfig": "model",
    "CapsuleForSequenceClassification": "model",
    "CapsuleModel": "model",
    "CapsuleTokenizer": "model",
    "CodingPipeline": "model",
    "dynamic_routing": "model",
    "CapsuleError": "errors",
    "Columns": "data.columns",
    "load": "hub.loading",
    "predict": "inference",
    "explain": "inference",
    "train": "training.run",
    "evaluate": "evaluation.scoring",
    "compare": "studies.comparison",
    "load_metric": "evaluation.modules",
    "export": "hub.folder",
    "publish": "hub.publishing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
