"""Routing by agreement, arranged so that the votes never exist.

With a transform shared over positions, a capsule's input is `W_j (sum_t c_tj u_t)` and its routing
logits are `u_t . q_j` for a running query `q_j`. That is the textbook function, without its
[batch, positions, capsules, size] tensor.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

_SMALL_ATTENTION = 2**25  # up to this many weights, plain products beat the CPU's fused kernel


class Routed(NamedTuple):
    capsules: Tensor  # [batch, capsules, size]
    couplings: Tensor | None = None  # [batch, positions, capsules], zero at padding


def squash(vectors: Tensor) -> Tensor:
    """Shrink each vector to a length below 1, keeping its direction."""
    precise = torch.promote_types(vectors.dtype, torch.float32)  # the square overflows in fp16
    length = torch.linalg.vector_norm(vectors, dim=-1, keepdim=True, dtype=precise)
    return vectors * (length / (1 + length * length)).to(vectors.dtype)


def dynamic_routing(
    inputs: Tensor,
    weight: Tensor,
    mask: Tensor | None = None,
    iterations: int = 3,
    return_couplings: bool = False,
) -> Routed:
    """Route `inputs` [B, T, I] through `weight` [J, I, D] to J capsules of size D.

    Each position shares itself out among the capsules (the softmax runs over J). Positions where
    `mask` [B, T] is zero take no part.
    """
    if iterations < 1:
        raise ValueError(f"Routing needs at least 1 iteration, not {iterations}.")
    if mask is not None:
        inputs = torch.where(mask.bool()[..., None], inputs, 0)
    batch, length, _ = inputs.shape
    count = len(weight)

    # The first round's couplings are uniform, so every capsule sees the same sum.
    couplings = inputs.new_full((1, 1, 1), 1 / count).expand(batch, length, count)
    capsules = squash(((inputs / count).sum(1) @ weight).transpose(0, 1))
    outputs = torch.zeros_like(capsules)
    for _ in range(iterations - 1):
        outputs = outputs + capsules
        queries = torch.einsum("jid,bjd->bji", weight, outputs).contiguous()
        couplings = (inputs @ queries.transpose(-1, -2)).softmax(-1)
        capsules = squash(
            torch.einsum("bji,jid->bjd", couplings.transpose(-1, -2) @ inputs, weight)
        )

    if not return_couplings:
        return Routed(capsules)
    return Routed(capsules, couplings if mask is None else couplings * mask.bool()[..., None])


def attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """Each query's softmax-weighted sum of `values` over positions: [B, J, size].

    `queries` is [J, K] or [B, J, K], and `mask` [B, T] is padded on the right. An empty text reads
    its first position, which is padding.
    """
    if keys.device.type == "cpu" and mask.numel() * queries.shape[-2] <= _SMALL_ATTENTION:
        return attention_weights(queries, keys, mask).transpose(-1, -2) @ values
    # The fused kernel never holds the weights. On a CPU it wants keys and values of one size.
    size = max(keys.shape[-1], values.shape[-1])
    queries = queries.to(keys.dtype).expand(keys.shape[0], -1, -1)
    q, k, v = (_widen(tensor, size)[:, None] for tensor in (queries, keys, values))
    sums = F.scaled_dot_product_attention(q, k, v, _never_empty(mask)[:, None, None], scale=1.0)
    return sums[:, 0, :, : values.shape[-1]]


def attention_weights(queries: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
    """The weights [B, T, J] that `attend` applies."""
    padding = torch.where(_never_empty(mask), 0, -torch.inf).to(keys.dtype)[:, None]
    queries = queries.to(keys.dtype).expand(keys.shape[0], -1, -1)
    return torch.baddbmm(padding, queries, keys.transpose(-1, -2)).softmax(-1).transpose(-1, -2)


def _never_empty(mask: Tensor) -> Tensor:
    return F.pad(mask[:, 1:], (1, 0), value=True)


def _widen(tensor: Tensor, size: int) -> Tensor:
    return tensor if tensor.shape[-1] == size else F.pad(tensor, (0, size - tensor.shape[-1]))
