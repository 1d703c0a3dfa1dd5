"""Heads: a text's states, pooled or routed into a fixed number of vectors [B, count, size]."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .configuration_capsule import CapsuleConfig
from .embeddings import LabelVectors, cosines
from .encoders import NGramConvolution
from .readouts import DenseReadout, LengthReadout, PerLabelReadout, Readout, SimilarityReadout
from .routing import Routed, attend, attention_weights, dynamic_routing, squash

_SHORT_TEXT = 512  # tokens


class Encoded(NamedTuple):
    """A batch as the heads see it: padded on the right, with zeros."""

    states: Tensor  # [B, T, H]
    vectors: Tensor  # [B, T, E], the tokens' own
    ids: Tensor  # [B, T]
    mask: Tensor  # [B, T]
    label_vectors: Tensor | None  # [J, E]


class Head(nn.Module):
    """Each is built from the config and the size of the encoder's states."""

    count: int
    size: int
    #: Whether pooled vector j stands for label j, so that its couplings are that label's evidence.
    per_label = False
    needs_label_vectors = False
    #: Whether it finds mentions, and needs a code table to name them.
    needs_codes = False

    def forward(self, text: Encoded) -> Tensor:
        raise NotImplementedError

    def capsules(self, text: Encoded) -> Tensor:
        """The pooled vectors as `AutoModel` gives them."""
        return self(text)

    def readout(self, config: CapsuleConfig) -> Readout:
        """A new layer that turns this head's vectors into logits."""
        kind = SimilarityReadout if config.label_similarity else DenseReadout
        return kind(config, self.count, self.size)

    def couplings(self, text: Encoded, which: Tensor | slice = slice(None)) -> Tensor | None:
        """How strongly each position feeds each chosen pooled vector: [B, T, chosen]."""
        return None


class MaxPoolHead(Head):
    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.count, self.size = 1, input_size

    def forward(self, text: Encoded) -> Tensor:
        pooled = text.states.masked_fill(~text.mask[..., None], -torch.inf).amax(1, keepdim=True)
        return torch.where(text.mask[:, :1, None], pooled, 0)


class CapsuleHead(Head):
    """The papers' head: optional n-gram and primary capsules, then dynamic routing."""

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.count, self.size = config.num_capsules or config.num_labels, config.capsule_size
        self.per_label = config.readout == "length"
        if self.per_label and config.num_capsules:
            raise ValueError("`readout: length` has one capsule per label: unset `num_capsules`.")
        self.iterations = config.routing_iterations
        self.primary = None
        if size := config.primary_capsule_size:
            ngrams = NGramConvolution(input_size, size, config.ngram_size)
            self.primary = nn.Sequential(ngrams, nn.ReLU(), nn.Linear(size, size))
        self.weight = nn.Parameter(torch.empty(self.count, size or input_size, self.size))

    def reset_parameters(self) -> None:
        nn.init.normal_(self.weight, std=self.weight.shape[1] ** -0.5)

    def readout(self, config: CapsuleConfig) -> Readout:
        return LengthReadout() if self.per_label else super().readout(config)

    def forward(self, text: Encoded) -> Tensor:
        return self._route(text, False).capsules

    def couplings(self, text: Encoded, which: Tensor | slice = slice(None)) -> Tensor:
        return self._route(text, True).couplings[..., which]  # type: ignore[index]

    def _route(self, text: Encoded, return_couplings: bool) -> Routed:
        inputs = text.states if self.primary is None else squash(self.primary(text.states))
        return dynamic_routing(inputs, self.weight, text.mask, self.iterations, return_couplings)


class LabelCapsuleHead(Head):
    """Routing that starts from each label's own vector, with the softmax over positions.

    Positions are read in the space of the word vectors, where a label's description already points
    at the words that name it. Each round adds a label's capsule to its query.
    """

    per_label = needs_label_vectors = True

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.count, self.size = config.num_labels, config.embedding_size
        self.iterations = config.routing_iterations
        self.primary = nn.Linear(input_size, self.size)

    def readout(self, config: CapsuleConfig) -> Readout:
        return PerLabelReadout(config, self.size, described=True)

    def forward(self, text: Encoded) -> Tensor:
        return attend(*self._last_round(text, slice(None)), text.mask)

    def capsules(self, text: Encoded) -> Tensor:
        return squash(self(text))

    def couplings(self, text: Encoded, which: Tensor | slice = slice(None)) -> Tensor:
        queries, keys, _ = self._last_round(text, which)
        return attention_weights(queries, keys, text.mask)

    def _last_round(self, text: Encoded, which: Tensor | slice) -> tuple[Tensor, Tensor, Tensor]:
        inputs = self.primary(text.states)
        inputs = inputs.add(text.vectors.to(inputs.dtype), alpha=0.5)
        # Sharper in longer texts, or the softmax would drown a single mention.
        sharpness = text.mask.sum(1).clamp(min=_SHORT_TEXT).float().log() / math.log(_SHORT_TEXT)
        keys = inputs * sharpness.to(inputs.dtype)[:, None, None]
        queries = text.label_vectors[which]  # type: ignore[index]
        for _ in range(self.iterations - 1):
            queries = queries + 0.5 * squash(attend(queries, keys, inputs, text.mask))
        return queries, keys, inputs


class LabelAttentionHead(Head):
    """CAML (Mullenbach et al., 2018) or, with a projection, LAAT (Vu et al., 2020)."""

    per_label = True

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.count, self.size = config.num_labels, input_size
        self.keys: nn.Module = nn.Identity()
        if size := config.attention_size:
            self.keys = nn.Sequential(nn.Linear(input_size, size, bias=False), nn.Tanh())
        self.queries = LabelVectors(self.count, size or input_size)

    def readout(self, config: CapsuleConfig) -> Readout:
        return PerLabelReadout(config, self.size, described=False)

    def forward(self, text: Encoded) -> Tensor:
        return attend(self.queries.weight, self.keys(text.states), text.states, text.mask)

    def couplings(self, text: Encoded, which: Tensor | slice = slice(None)) -> Tensor:
        return attention_weights(self.queries.weight[which], self.keys(text.states), text.mask)


class LeamHead(Head):
    """LEAM (Wang et al., 2018): words weighted by how well their phrase matches any label."""

    needs_label_vectors = True

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.count, self.size = 1, input_size
        self.phrases = NGramConvolution(config.num_labels, config.num_labels, config.ngram_size)
        self.hidden = nn.Linear(input_size, input_size)

    def forward(self, text: Encoded) -> Tensor:
        similarities = cosines(text.vectors, text.label_vectors)  # type: ignore[arg-type]
        match = F.relu(self.phrases(similarities)).amax(-1, keepdim=True)
        pooled = attend(match.new_ones(1, 1), match, text.states, text.mask)
        return F.relu(self.hidden(pooled))
