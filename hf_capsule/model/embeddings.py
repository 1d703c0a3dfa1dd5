"""Vectors for words and labels, and the dropout that goes with them."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers.utils import logging

from .configuration_capsule import CapsuleConfig

logger = logging.get_logger(__name__)

VECTOR_SCALE = 0.4  # the standard deviation of a word vector's entries, random or pretrained


class WordVectors(nn.Embedding):
    def reset_parameters(self) -> None:
        nn.init.normal_(self.weight, std=VECTOR_SCALE)


class LabelVectors(nn.Module):
    """A row per label. As a module of its own, it alone starts afresh when the labels change."""

    def __init__(self, count: int, size: int, length: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(count, size))
        self.length = length

    def reset_parameters(self) -> None:
        nn.init.normal_(self.weight, std=self.length / self.weight.shape[1] ** 0.5)


class Embeddings(nn.Module):
    """Each token's vector and, for Chinese characters, its word's vector beside it."""

    def __init__(self, config: CapsuleConfig) -> None:
        super().__init__()
        self.tokens = WordVectors(config.vocab_size, config.embedding_size)
        self.words = None
        self.output_size = config.embedding_size
        if config.word_vocab_size:
            self.words = WordVectors(config.word_vocab_size, config.word_embedding_size)
            self.output_size += config.word_embedding_size

    def forward(self, input_ids: Tensor, word_input_ids: Tensor | None) -> Tensor:
        if self.words is None:
            return self.tokens(input_ids)
        if word_input_ids is None:
            logger.warning_once("No `word_input_ids`: pass all that the tokenizer returns.")
            word_input_ids = torch.ones_like(input_ids)  # unknown words
        return torch.cat([self.tokens(input_ids), self.words(word_input_ids)], -1)


def cosines(vectors: Tensor, labels: Tensor) -> Tensor:
    """Cosine similarity of [..., E] to each of [J, E]. A zero vector scores 0, in fp16 too."""
    return F.normalize(vectors, dim=-1, eps=1e-4) @ F.normalize(labels, dim=-1, eps=1e-4).T


def drop(states: Tensor, mask: Tensor, feature_rate: float, word_rate: float = 0.0) -> Tensor:
    """Zero the padding of `states` [B, T, H], some whole words, and some features of each text.

    One draw per feature of a text costs a fraction of one per element, which on a CPU takes about
    as long as the LSTM.
    """
    if word_rate:
        mask = mask & (torch.rand(mask.shape, device=mask.device) >= word_rate)
    states = states * mask[..., None].to(states.dtype)
    if feature_rate:
        states = states * F.dropout(torch.ones_like(states[:, :1]), feature_rate)
    return states
