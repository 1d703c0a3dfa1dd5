"""The family's settings, as a transformers config."""

from typing import Any

from transformers import PretrainedConfig

from .saving import Portable
from .settings import DEFAULTS, FORMAT_VERSION, MODEL_TYPE, Settings

CODING_TASK = "medical-coding"

_CHOICES = {
    "encoder": ("lstm", "gru", "cnn", "pretrained", "none"),
    "head": ("max_pool", "capsule", "label_capsule", "label_attention", "leam", "mention"),
    "readout": ("length", "dense"),
    "loss": (None, "cross_entropy", "binary", "margin"),
}
# Saving sets only the saved class's entry, and every Auto class should open every checkpoint.
_AUTO_MAP = {
    "AutoConfig": "configuration_capsule.CapsuleConfig",
    "AutoModel": "modeling_capsule.CapsuleModel",
    "AutoModelForSequenceClassification": "modeling_capsule.CapsuleForSequenceClassification",
}


def _pipelines() -> dict[str, Any]:
    """A new copy each time, since `pipeline` changes the one that it is given."""
    entry = {
        "impl": "pipeline_capsule.CodingPipeline",
        "pt": ["AutoModelForSequenceClassification"],
    }
    return {CODING_TASK: entry | {"type": "text"}}


class CapsuleConfig(Portable, PretrainedConfig, Settings):
    """text -> word vectors -> [label similarity] -> encoder -> head -> logits."""

    model_type = MODEL_TYPE
    keys_to_ignore_at_inference = ["couplings"]  # noqa: RUF012
    # The package empties this when it registers the pipeline, so that no remote code is needed.
    custom_pipelines: Any = property(lambda self: _pipelines(), lambda self, ignored: None)
    _auto_class = "AutoConfig"

    def __init__(self, **settings: Any) -> None:
        if settings.pop("format_version", FORMAT_VERSION) > FORMAT_VERSION:
            raise ValueError("This model was saved by a newer hf-capsule: upgrade the package.")
        settings.pop("custom_pipelines", None)
        own = {name: settings.pop(name, default) for name, default in DEFAULTS.items()}
        super().__init__(**{"pad_token_id": 0} | settings | {"auto_map": dict(_AUTO_MAP)})
        self.__dict__.update(own, format_version=FORMAT_VERSION)
        self.kernel_sizes = list(self.kernel_sizes)
        self._check()

    def _check(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise ValueError(
                    f"Unknown {name} {value!r}: use {', '.join(filter(None, choices))}."
                )
        if self.encoder == "pretrained" and not self.encoder_config:
            raise ValueError("A pretrained encoder needs a name: set `pretrained_encoder`.")
        if self.encoder == "pretrained" and self.label_similarity:
            raise ValueError("A pretrained encoder's input cannot widen: unset `label_similarity`.")
        if self.int8 and self.encoder != "lstm":
            raise ValueError("`int8` is for an LSTM: unset it.")
        if self.routing_iterations < 1:
            raise ValueError("`routing_iterations` must be at least 1.")

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"custom_pipelines": _pipelines()}

    def to_diff_dict(self) -> dict[str, Any]:
        """Every setting is saved, so that a later change of default cannot alter a checkpoint."""
        names = [*DEFAULTS, "pad_token_id", "format_version", "id2label", "label2id"]
        own = {name: getattr(self, name) for name in names}
        return super().to_diff_dict() | own | {"custom_pipelines": _pipelines()}
