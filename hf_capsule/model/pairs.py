"""A linear model on tokens and adjacent pairs, whose scores are added to the network's."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .configuration_capsule import CapsuleConfig


def pair_features(ids: Tensor, mask: Tensor, buckets: int) -> tuple[Tensor, Tensor]:
    """For `ids` [B, T], padded on the right: each feature's bucket and its weight, both [B, 2T].

    Stored tables depend on this hash, so it must never change.
    """
    alone = ids * 104_729
    paired = alone + F.pad(ids, (1, 0))[:, :-1] * 7_919
    present = torch.cat([mask, mask], 1).float()
    weights = present / present.sum(1, keepdim=True).clamp(min=1).sqrt()
    return torch.cat([alone, paired], 1) % buckets, weights


class PairTable(nn.Module):
    def __init__(self, config: CapsuleConfig) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(config.pair_buckets, config.num_labels))
        self.bias = nn.Parameter(torch.empty(config.num_labels))

    def reset_parameters(self) -> None:
        nn.init.normal_(self.weight, std=0.01)
        nn.init.normal_(self.bias, std=0.01)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        buckets, weights = pair_features(ids, mask, self.weight.shape[0])
        rows = F.embedding(buckets, self.weight)
        return (weights.to(rows.dtype)[:, None] @ rows)[:, 0] + self.bias

    def by_position(self, ids: Tensor, mask: Tensor) -> Tensor:
        """The same without the bias, as [B, T, labels]. A pair's two tokens share its score."""
        buckets, weights = pair_features(ids, mask, self.weight.shape[0])
        scores = F.embedding(buckets, self.weight) * weights[..., None]
        alone, paired = scores[:, : ids.shape[1]], scores[:, ids.shape[1] :]
        halves = F.pad(paired[:, 1:] / 2, (0, 0, 0, 1)) - F.pad(paired[:, 1:] / 2, (0, 0, 1, 0))
        return alone + paired + halves
