"""The settings of the whole model family."""

from typing import Any, NamedTuple

from transformers import PretrainedConfig

from .saving import Portable

FORMAT_VERSION = 2
MULTI_LABEL, SINGLE_LABEL = "multi_label_classification", "single_label_classification"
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


class Calibration(NamedTuple):
    """Of a coder's scores in one scope."""

    scale: float = 1.0
    shift: float = 0.0
    threshold: float = 0.5


class Architecture:
    """The settings that a recipe may choose, with their defaults."""

    embedding_size: int = 128
    word_embedding_size: int = 128
    reading_length: int | None = None  # read only this many tokens; None reads them all
    label_similarity: bool = False  # join each word's cosine to every label to its vector

    encoder: str = "lstm"
    hidden_size: int = 128  # per direction, or per kernel size
    kernel_sizes: list[int] | tuple[int, ...] = (3, 4, 5)
    activation: str = "relu"
    encoder_config: dict[str, Any] | None = None  # `pretrained`: the hub encoder's own config
    chunk_length: int = 254  # `pretrained`: the tokens that it reads at once
    chunk_summary: bool = False  # `pretrained`: every token takes its chunk's [CLS] state

    head: str = "label_capsule"
    routing_iterations: int = 2
    capsule_size: int = 16  # `capsule` head; a label capsule is as wide as a word vector
    num_capsules: int | None = None  # `capsule` head; None is one per label
    readout: str = "length"  # `capsule` head: a label's logit is its capsule's length, or dense
    primary_capsule_size: int | None = None  # `capsule` head; None routes the encoder's states
    ngram_size: int = 3  # the window of the primary capsules, and of `leam`
    attention_size: int | None = None  # `label_attention`: LAAT's projection; None is CAML

    dropout: float = 0.2
    word_dropout: float = 0.0
    loss: str | None = None  # None is cross-entropy for one label, binary for several


class Learned:
    """The settings that come from the data and from calibration, with their defaults."""

    vocab_size: int = 1000
    word_vocab_size: int = 0  # with `characters+jieba`, each character's word has a vector too
    pair_buckets: int = 0  # rows of the table of tokens and pairs, whose scores join the logits
    tree_size: int = 0  # `mention` head: the codes of its table, and the leaves among them
    leaf_count: int = 0
    threshold: float = 0.5  # the score from which a multi-label model gives a label
    logit_scale: float = 1.0
    logit_shift: float = 0.0
    scope_calibration: dict[str, list[float]] | None = None  # `mention`: each `Calibration`
    code_shifts: dict[str, float] | None = None  # `mention`: how its data reports each code
    label_titles: dict[str, str] | None = None
    code_system: str | None = None  # `icd9` or `icd10`
    edition: str | None = None  # of a `mention` head's codes
    level: str | None = None  # of its codes: `category` or `billable`
    language: str | None = None  # text in another gets no label; None takes any
    restricted: bool = False


ARCHITECTURE = list(Architecture.__annotations__)
_DEFAULTS = {
    name: getattr(part, name) for part in (Architecture, Learned) for name in part.__annotations__
}


class CapsuleConfig(Portable, Architecture, Learned, PretrainedConfig):
    """text -> word vectors -> [label similarity] -> encoder -> head -> logits."""

    model_type = "capsule"
    keys_to_ignore_at_inference = ["couplings"]  # noqa: RUF012
    # The package empties this when it registers the pipeline, so that no remote code is needed.
    custom_pipelines: Any = property(lambda self: _pipelines(), lambda self, ignored: None)
    _auto_class = "AutoConfig"

    def __init__(self, **settings: Any) -> None:
        if settings.pop("format_version", FORMAT_VERSION) > FORMAT_VERSION:
            raise ValueError("This model was saved by a newer hf-capsule: upgrade the package.")
        settings.pop("custom_pipelines", None)
        own = {name: settings.pop(name, default) for name, default in _DEFAULTS.items()}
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
        if self.routing_iterations < 1:
            raise ValueError("`routing_iterations` must be at least 1.")

    @property
    def multi_label(self) -> bool:
        return self.problem_type == MULTI_LABEL

    @property
    def labels(self) -> list[str]:
        return [self.id2label[index] for index in range(self.num_labels)]

    def calibration(self, scope: str | None) -> Calibration:
        return Calibration(*(self.scope_calibration or {}).get(scope or "encounter", ()))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"custom_pipelines": _pipelines()}

    def to_diff_dict(self) -> dict[str, Any]:
        """Every setting is saved, so that a later change of default cannot alter a checkpoint."""
        names = [*_DEFAULTS, "pad_token_id", "format_version", "id2label", "label2id"]
        own = {name: getattr(self, name) for name in names}
        return super().to_diff_dict() | own | {"custom_pipelines": _pipelines()}
