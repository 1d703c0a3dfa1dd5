"""The settings of the whole model family, without transformers."""

from typing import Any, NamedTuple, Self

FORMAT_VERSION = 2
MODEL_TYPE = "capsule"
MULTI_LABEL, SINGLE_LABEL = "multi_label_classification", "single_label_classification"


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
    int8: bool = False  # onnxruntime runs the LSTM in 8 bits, which validation found harmless


ARCHITECTURE = list(Architecture.__annotations__)
DEFAULTS = {
    name: getattr(part, name) for part in (Architecture, Learned) for name in part.__annotations__
}


class Settings(Architecture, Learned):
    """What prediction needs of a config."""

    id2label: dict[int, str]
    label2id: dict[str, int]
    problem_type: str | None = None

    @classmethod
    def of(cls, saved: dict[str, Any]) -> Self:
        """From the content of a `config.json`."""
        settings = cls()
        settings.__dict__.update(saved)
        settings.id2label = {int(index): label for index, label in saved["id2label"].items()}
        return settings

    @property
    def multi_label(self) -> bool:
        return self.problem_type == MULTI_LABEL

    @property
    def num_labels(self) -> int:
        return len(self.id2label)

    @property
    def labels(self) -> list[str]:
        return [self.id2label[index] for index in range(self.num_labels)]

    def calibration(self, scope: str | None) -> Calibration:
        return Calibration(*(self.scope_calibration or {}).get(scope or "encounter", ()))
