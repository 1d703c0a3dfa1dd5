"""Readouts: a head's vectors [B, count, size] to logits [B, labels], and the losses on those."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .configuration_capsule import CapsuleConfig
from .embeddings import cosines

_LENGTH_SCALE = 16.0  # lengths lie in [0, 1), which is too narrow for a softmax or a sigmoid


class Readout(nn.Module):
    output: nn.Linear  # where there is one

    def presence(self, logits: Tensor) -> Tensor:
        """Each label's strength from 0 to 1, for the margin loss."""
        return logits.sigmoid()

    def start(self, bias: float | None) -> None:
        """Set the weights that training starts from. `bias` is the logit of a label's prior."""
        if bias is not None and hasattr(self, "output"):
            self.output.bias.fill_(bias)


class LengthReadout(Readout):
    """A label is as likely as its capsule is long."""

    def presence(self, logits: Tensor) -> Tensor:
        return logits / _LENGTH_SCALE + 0.5

    def forward(self, pooled: Tensor, label_vectors: Tensor | None) -> Tensor:
        return _LENGTH_SCALE * (torch.linalg.vector_norm(pooled, dim=-1) - 0.5)


class DenseReadout(Readout):
    def __init__(self, config: CapsuleConfig, count: int, size: int) -> None:
        super().__init__()
        self.output = nn.Linear(count * size, config.num_labels)

    def forward(self, pooled: Tensor, label_vectors: Tensor | None) -> Tensor:
        return self.output(pooled.flatten(1))


class SimilarityReadout(Readout):
    """The ICD paper's equations 9 and 10: the text's vector beside its cosine to each label."""

    def __init__(self, config: CapsuleConfig, count: int, size: int) -> None:
        super().__init__()
        self.text = nn.Linear(count * size, config.embedding_size)
        self.output = nn.Linear(config.embedding_size + config.num_labels, config.num_labels)

    def forward(self, pooled: Tensor, label_vectors: Tensor) -> Tensor:
        text = self.text(pooled.flatten(1))
        return self.output(torch.cat([text, cosines(text, label_vectors)], -1))


class PerLabelReadout(Readout):
    """Each label scores its own vector; a label capsule starts from the label's description."""

    def __init__(self, config: CapsuleConfig, size: int, described: bool) -> None:
        super().__init__()
        self.output = nn.Linear(size, config.num_labels)
        self.described = described

    def start(self, bias: float | None) -> None:
        super().start(bias)
        if self.described:
            self.output.weight.zero_()

    def forward(self, pooled: Tensor, label_vectors: Tensor) -> Tensor:
        weight = self.output.weight + label_vectors if self.described else self.output.weight
        return (pooled * weight).sum(-1) + self.output.bias


def classification_loss(
    logits: Tensor, labels: Tensor, config: CapsuleConfig, readout: Readout
) -> Tensor:
    """The loss for class indices [B], where -100 is ignored, or for 0/1 targets [B, labels]."""
    logits = logits.to(torch.promote_types(logits.dtype, torch.float32))
    several = labels.shape == logits.shape and config.multi_label
    kind = config.loss or ("binary" if several else "cross_entropy")
    if labels.shape == logits.shape:
        targets = labels.to(logits.dtype)
    elif kind == "cross_entropy":
        return F.cross_entropy(logits, labels.flatten())
    else:
        labels = labels.flatten()
        logits = logits[labels >= 0]
        targets = F.one_hot(labels[labels >= 0], config.num_labels).to(logits.dtype)

    if kind == "cross_entropy":
        return F.cross_entropy(logits, targets)
    if kind == "binary":
        return F.binary_cross_entropy_with_logits(logits, targets)
    presence = readout.presence(logits)  # the margin loss of Sabour et al. (2017)
    missed, invented = F.relu(0.9 - presence) ** 2, F.relu(presence - 0.1) ** 2
    return (targets * missed + 0.5 * (1 - targets) * invented).sum(-1).mean()
