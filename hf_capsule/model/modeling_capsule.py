"""The model family, as transformers models."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import PreTrainedModel
from transformers.utils import ModelOutput

from .configuration_capsule import CapsuleConfig
from .embeddings import Embeddings, LabelVectors, WordVectors, cosines, drop
from .encoders import ENCODERS, take_positions
from .head_kinds import HEADS
from .heads import Encoded
from .pairs import PairTable
from .readouts import classification_loss
from .saving import Portable
from .settings import MULTI_LABEL
from .tasks import TASKS


@dataclass
class CapsuleModelOutput(ModelOutput):
    last_hidden_state: Tensor | None = None  # [batch, positions, hidden], zero at padding
    capsules: Tensor | None = None  # [batch, capsules, size]
    couplings: Tensor | None = None  # [batch, positions, capsules], on request


@dataclass
class CapsuleClassifierOutput(ModelOutput):
    loss: Tensor | None = None
    logits: Tensor | None = None
    couplings: Tensor | None = None


class CapsulePreTrainedModel(Portable, PreTrainedModel):
    config_class = CapsuleConfig
    config: CapsuleConfig
    base_model_prefix = "capsule"
    accepts_loss_kwargs = False  # the loss is a batch mean, which `Trainer` must scale itself

    @property
    def restricted(self) -> bool:
        return self.config.restricted

    @classmethod
    @torch.inference_mode(False)  # evidence may need gradients
    def from_pretrained(cls, *args: Any, **kwargs: Any) -> Any:
        # With kernels, a hub encoder on a GPU would fetch code from the hub.
        return super().from_pretrained(*args, **{"use_kernels": False} | kwargs)

    def _init_weights(self, module: nn.Module) -> None:
        # While this runs, transformers keeps the `init` functions off the weights that it loaded.
        if hasattr(module, "reset_parameters"):
            module.reset_parameters()  # type: ignore[operator]

    def _output(self, output: ModelOutput, return_dict: bool | None) -> ModelOutput:
        as_dict = self.config.return_dict if return_dict is None else return_dict
        return output if as_dict else output.to_tuple()


class CapsuleModel(CapsulePreTrainedModel):
    """Word vectors, encoder and head: everything but the logits."""

    _auto_class = "AutoModel"
    _keys_to_ignore_on_load_unexpected = ["readout", "pairs"]  # noqa: RUF012

    def __init__(self, config: CapsuleConfig) -> None:
        super().__init__(config)
        self.embeddings = Embeddings(config)
        self.labels: Any = None
        if config.label_similarity or HEADS[config.head].needs_label_vectors:
            self.labels = LabelVectors(config.num_labels, config.embedding_size)
        width = self.embeddings.output_size + config.label_similarity * config.num_labels
        self.encoder: Any = ENCODERS[config.encoder](config, width)
        self.head: Any = HEADS[config.head](config, self.encoder.output_size)
        self.post_init()

    def get_input_embeddings(self) -> nn.Module:
        return self.embeddings.tokens

    def set_input_embeddings(self, value: WordVectors) -> None:
        self.embeddings.tokens = value

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        word_input_ids: Tensor | None = None,
        output_couplings: bool = False,
        return_dict: bool | None = None,
        **unused: object,
    ) -> CapsuleModelOutput:
        text, order = self.encode(input_ids, attention_mask, word_input_ids)
        output = CapsuleModelOutput(
            last_hidden_state=restore_positions(text.states, text.mask, order),
            capsules=self.head.capsules(text),
            couplings=self.couplings(text, order) if output_couplings else None,
        )
        return self._output(output, return_dict)

    def encode(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        word_input_ids: Tensor | None = None,
    ) -> tuple[Encoded, Tensor]:
        """Encode a batch with its padding moved to the right; also return where each token was."""
        config = self.config
        if attention_mask is None:
            attention_mask = input_ids.ne(config.pad_token_id or 0)
        mask = attention_mask.bool()
        positions = torch.arange(mask.shape[1], device=mask.device).expand_as(mask)
        order = (positions + ~mask * mask.shape[1]).argsort(1)

        def tidy(rows: Tensor) -> Tensor:
            rows = rows.gather(1, order[:, : config.reading_length])
            return rows if rows.shape[1] else F.pad(rows, (0, 1))  # nn.LSTM needs a position

        ids, mask = tidy(input_ids).long(), tidy(mask)
        words = None if word_input_ids is None else tidy(word_input_ids).long()
        inputs = self.embeddings(ids, words)
        dropout = config.dropout * self.training
        inputs = drop(inputs, mask, dropout, config.word_dropout * self.training)
        vectors = inputs[..., : config.embedding_size]
        label_vectors = None if self.labels is None else self.labels.weight
        if config.label_similarity:
            inputs = torch.cat([inputs, cosines(vectors, label_vectors)], -1)  # type: ignore[arg-type]
        states = drop(self.encoder(inputs, mask), mask, dropout)
        return Encoded(states, vectors, ids, mask, label_vectors), order

    def couplings(self, text: Encoded, order: Tensor) -> Tensor:
        couplings = self.head.couplings(text)
        if couplings is None:
            raise ValueError(f"The {self.config.head} head has no couplings.")
        return restore_positions(couplings, text.mask, order)


def restore_positions(values: Tensor, mask: Tensor, order: Tensor) -> Tensor:
    """Put `values` [B, T, size] back where the caller had the tokens, with zeros elsewhere."""
    values = F.pad(values * mask[..., None], (0, 0, 0, order.shape[1] - values.shape[1]))
    return take_positions(values, order.argsort(1))


class CapsuleForSequenceClassification(CapsulePreTrainedModel):
    """Gives a text one label or, with `problem_type="multi_label_classification"`, several."""

    _auto_class = "AutoModelForSequenceClassification"

    def __init__(self, config: CapsuleConfig) -> None:
        super().__init__(config)
        self.num_labels = config.num_labels
        self.capsule = CapsuleModel(config)
        self.readout = self.capsule.head.readout(config)
        self.pairs = PairTable(config) if config.pair_buckets else None
        self.post_init()

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        word_input_ids: Tensor | None = None,
        labels: Tensor | None = None,
        output_couplings: bool = False,
        return_dict: bool | None = None,
        mentions: Tensor | None = None,
        mention_targets: Tensor | None = None,
        **unused: object,
    ) -> CapsuleClassifierOutput:
        """With gold `mentions`, a coder gives only its loss: see `MentionHead.loss`."""
        text, order = self.capsule.encode(input_ids, attention_mask, word_input_ids)
        if mentions is not None:
            words = self.get_input_embeddings().weight
            own = self.capsule.head.loss(text, words, self.readout, mentions, mention_targets)
            return self._output(CapsuleClassifierOutput(loss=own), return_dict)
        logits, loss = self.classify(text), None
        if labels is not None:
            if self.config.problem_type is None and labels.shape == logits.shape:
                self.config.problem_type = MULTI_LABEL  # as transformers' own classifiers infer it
            loss = classification_loss(logits, labels, self.config, self.readout)
        couplings = self.capsule.couplings(text, order) if output_couplings else None
        output = CapsuleClassifierOutput(loss=loss, logits=logits, couplings=couplings)
        return self._output(output, return_dict)

    def classify(self, text: Encoded) -> Tensor:
        """The calibrated logits of an encoded batch."""
        logits = self.network_logits(text)
        if self.pairs is not None:
            logits = logits + self.pairs(text.ids, text.mask)
        return logits * self.config.logit_scale + self.config.logit_shift

    def network_logits(self, text: Encoded) -> Tensor:
        return self.readout(self.capsule.head(text), text.label_vectors)

    @torch.inference_mode(False)  # evidence may need gradients
    @torch.no_grad()
    def run(self, task: str, *arrays: np.ndarray) -> list[np.ndarray]:
        """One of `TASKS`, which makes the model an `Engine`."""
        inputs = (torch.from_numpy(array).to(self.device) for array in arrays)
        outputs = TASKS[task](self, *inputs)
        return [(one.float() if one.is_floating_point() else one).cpu().numpy() for one in outputs]
