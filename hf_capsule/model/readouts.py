"""Readouts: a head's vectors [B, count, size] to logits [B, labels], and the losses on those."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .configuration_capsule import CapsuleConfig
from .embeddings import cosines
from .heads import Head

_LENGTH_SCALE = 16.0  # lengths lie in [0, 1), which is too narrow for a softmax or a sigmoid


class LengthReadout(nn.Module):
    """A label is as likely as its capsule is long."""

    def __init__(self, config: CapsuleConfig, head: Head) -> None:
        super().__init__()

    def forward(self, pooled: Tensor, label_vectors: Tensor | None) -> Tensor:
        return _LENGTH_SCALE * (torch.linalg.vector_norm(pooled, dim=-1) - 0.5)


class DenseReadout(nn.Module):
    def __init__(self, config: CapsuleConfig, head: Head) -> None:
        super().__init__()
        self.output = nn.Linear(head.count * head.size, config.num_labels)

    def forward(self, pooled: Tensor, label_vectors: Tensor | None) -> Tensor:
        return self.output(pooled.flatten(1))


class SimilarityReadout(nn.Module):
    """The ICD paper's equations 9 and 10: the text's vector beside its cosine to each label."""

    def __init__(self, config: CapsuleConfig, head: Head) -> None:
        super().__init__()
        self.text = nn.Linear(head.count * head.size, config.embedding_size)
        self.output = nn.Linear(config.embedding_size + config.num_labels, config.num_labels)

    def forward(self, pooled: Tensor, label_vectors: Tensor) -> Tensor:
        text = self.text(pooled.flatten(1))
        return self.output(torch.cat([text, cosines(text, label_vectors)], -1))


class PerLabelReadout(nn.Module):
    """Each label scores its own vector; a label capsule starts from the label's description."""

    def __init__(self, config: CapsuleConfig, head: Head) -> None:
        super().__init__()
        self.output = nn.Linear(head.size, config.num_labels)
        self.described = config.head == "label_capsule"

    def forward(self, pooled: Tensor, label_vectors: Tensor) -> Tensor:
        weight = self.output.weight + label_vectors if self.described else self.output.weight
        return (pooled * weight).sum(-1) + self.output.bias


def build_readout(config: CapsuleConfig, head: Head) -> nn.Module:
    if head.per_label:
        return (LengthReadout if config.head == "capsule" else PerLabelReadout)(config, head)
    return (SimilarityReadout if config.label_similarity else DenseReadout)(config, head)


def classification_loss(logits: Tensor, labels: Tensor, config: CapsuleConfig) -> Tensor:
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
    # Sabour et al. (2017), on capsule lengths where there are any.
    lengths = config.head == "capsule" and config.readout == "length"
    presence = logits / _LENGTH_SCALE + 0.5 if lengths else logits.sigmoid()
    missed, invented = F.relu(0.9 - presence) ** 2, F.relu(presence - 0.1) ** 2
    return (targets * missed + 0.5 * (1 - targets) * invented).sum(-1).mean()
