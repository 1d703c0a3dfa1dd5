"""The papers' equations in plain PyTorch, with votes and a packed `nn.LSTM`.

The tests hold the package to these, and the benchmarks time it against them.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


def squash(vectors: Tensor) -> Tensor:
    square = vectors.square().sum(-1, keepdim=True)
    return square / (1 + square) * vectors / (square + 1e-30).sqrt()


def routing(inputs: Tensor, weight: Tensor, mask: Tensor, iterations: int) -> tuple[Tensor, Tensor]:
    """Equations 15-19 of the ICD paper: the capsules, and their couplings."""
    votes = torch.einsum("bti,jid->btjd", inputs, weight)
    logits = votes.new_zeros(votes.shape[:3])
    for remaining in reversed(range(iterations)):
        couplings = logits.softmax(-1) * mask[..., None]
        capsules = squash((couplings[..., None] * votes).sum(1))
        if remaining:
            logits = logits + (votes * capsules[:, None]).sum(-1)
    return capsules, couplings


class PackedRecurrence(nn.Module):
    """A stock bidirectional layer, with a copy of the weights of one of our encoders."""

    def __init__(self, ours: Any) -> None:
        super().__init__()
        sizes = ours.ahead.input_size, ours.ahead.hidden_size
        self.layer = type(ours.ahead)(*sizes, batch_first=True, bidirectional=True)
        reverse = {f"{name}_reverse": weight for name, weight in ours.back.state_dict().items()}
        self.layer.to(ours.ahead.weight_hh_l0).load_state_dict(ours.ahead.state_dict() | reverse)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        packed = pack_padded_sequence(
            inputs, mask.sum(1).cpu(), batch_first=True, enforce_sorted=False
        )
        return pad_packed_sequence(
            self.layer(packed)[0], batch_first=True, total_length=mask.shape[1]
        )[0]


class BiCapsNetLE(nn.Module):
    """Equations 7-19, on the weights of one of our models."""

    def __init__(self, ours: Any) -> None:
        super().__init__()
        self.words, self.labels = ours.get_input_embeddings(), ours.capsule.labels
        self.recurrence = PackedRecurrence(ours.capsule.encoder)
        self.head, self.readout = ours.capsule.head, ours.readout

    def forward(self, input_ids: Tensor) -> Tensor:
        mask, words = input_ids != 0, self.words(input_ids)
        labels = F.normalize(self.labels.weight, dim=-1).T
        states = self.recurrence(torch.cat([words, F.normalize(words, dim=-1) @ labels], -1), mask)
        ngrams, _, primary = self.head.primary
        features = F.conv1d(states.mT, ngrams.weight, ngrams.bias, padding="same").mT.relu()
        capsules, _ = routing(
            squash(primary(features)), self.head.weight, mask, self.head.iterations
        )
        text = self.readout.text(capsules.flatten(1))
        return self.readout.output(torch.cat([text, F.normalize(text, dim=-1) @ labels], -1))


def label_capsules(ours: Any, input_ids: Tensor) -> Tensor:
    """The logits of one text [T] under the label-capsule head, a label at a time."""
    words = ours.get_input_embeddings()(input_ids)
    mask = torch.ones(1, len(words), dtype=torch.bool)
    states = ours.capsule.encoder(words[None], mask)[0]
    inputs = ours.capsule.head.primary(states) + 0.5 * words
    sharpness = math.log(max(len(words), 512)) / math.log(512)
    output, logits = ours.readout.output, []
    for label, own, bias in zip(
        ours.capsule.labels.weight, output.weight, output.bias, strict=True
    ):
        query = label
        for _ in range(ours.config.routing_iterations):
            capsule = (sharpness * inputs @ query).softmax(0) @ inputs
            query = query + 0.5 * squash(capsule)
        logits.append(capsule @ (label + own) + bias)
    return torch.stack(logits)


def mention_loss(
    ours: Any, input_ids: Tensor, mentions: list[int], targets: list[list[int]]
) -> Tensor:
    """The mention head's loss on one text [T] in one round, a position and a leaf at a time."""
    head, table = ours.capsule.head, ours.get_input_embeddings().weight
    words = table[input_ids]
    states = ours.capsule.encoder(words[None], torch.ones(1, len(words), dtype=torch.bool))[0]
    loss, sums = words.new_zeros(()), dict.fromkeys(mentions, 0 * words[0])
    for at, (state, word, mention) in enumerate(zip(states, words, mentions, strict=True)):
        tag = 0 if not mention else 2 if at and mentions[at - 1] == mention else 1
        loss -= head.tags(state).log_softmax(0)[tag]
        primary = head.primary(state)
        sums[mention] = sums[mention] + primary[-1].sigmoid() * (primary[:-1] + word)

    for mention, summed in sums.items():
        capsule = head.norm(summed) + head.mixing(head.norm(summed))
        categories = ours.capsule.labels.weight @ capsule + ours.readout.biases.weight[:, 0]
        shares = torch.cat([categories, ours.readout.none(capsule)]).log_softmax(0)
        if not mention:
            loss -= shares[-1]
            continue
        category, first, last, right_first, right_last = targets[mention - 1]
        query, logits = head.leaves.queries(capsule), []
        for leaf in range(first, last):
            tokens = [token for token in head.leaves.title_tokens[leaf].tolist() if token]
            path = [code for code in head.leaves.paths[leaf].tolist() if code]
            parts = (
                0.5 * table[tokens],
                4 * head.leaves.code_vectors[path],
                head.leaves.token_biases[tokens],
            )
            logits.append(query @ torch.cat([part.sum(0) for part in parts]))
        chances = torch.stack(logits).softmax(0)[right_first - first : right_last - first]
        loss -= shares[category] + chances.sum().log()
    return loss
