"""Bringing a hub encoder into the family, and choosing how much of it learns."""

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from ..errors import CapsuleError
from ..model.predictor import Predictor
from ..model.registration import CapsuleConfig, CapsuleForSequenceClassification, CapsuleTokenizer
from .vectors import open_encoder


@torch.no_grad()
def adopt_encoder(name: str, chunk_length: int | None) -> Predictor:
    """The encoder and its tokenizer as a model of ours, whose head is yet to be chosen."""
    own_tokenizer = open_encoder(name, AutoTokenizer)
    network = open_encoder(name, AutoModel, use_kernels=False)
    marks = own_tokenizer("")["input_ids"]
    if len(marks) != 2 or not own_tokenizer.is_fast or network.config.is_encoder_decoder:
        raise CapsuleError(f"{name} is not a text encoder of BERT's kind: name one that is.")
    ids = own_tokenizer.get_vocab()
    tokenizer = CapsuleTokenizer(
        tokens=sorted(ids, key=ids.get),
        segmenter="pretrained",
        definition=own_tokenizer.backend_tokenizer.to_str(),
    )
    table = network.get_input_embeddings()
    places = getattr(network.config, "max_position_embeddings", 512)
    longest = min(own_tokenizer.model_max_length, places) - len(marks)
    config = CapsuleConfig(
        encoder="pretrained",
        encoder_config=network.config.to_diff_dict(),
        chunk_length=min(chunk_length or CapsuleConfig().chunk_length, longest),
        vocab_size=len(tokenizer),
        embedding_size=table.embedding_dim,
        dropout=0.0,  # the encoder has its own
    )
    model = CapsuleForSequenceClassification(config)
    unknown = own_tokenizer.unk_token_id or 0
    rows = torch.tensor([ids.get(token, unknown) for token in tokenizer.tokens])
    model.get_input_embeddings().weight.copy_(table(rows))
    network.set_input_embeddings(nn.Embedding.from_pretrained(table(torch.tensor(marks))))
    network.pooler = None
    model.capsule.encoder.network.load_state_dict(network.state_dict())
    return Predictor(model, tokenizer)


def pretrained_weights(model: CapsuleForSequenceClassification) -> list[nn.Parameter]:
    if model.config.encoder != "pretrained":
        return []
    return [*model.capsule.embeddings.parameters(), *model.capsule.encoder.parameters()]


def freeze(model: CapsuleForSequenceClassification, layers: int | str) -> None:
    """Fix a pretrained encoder's vectors and lowest `layers`, which spares their backward pass."""
    if not layers:
        return
    if model.config.encoder != "pretrained":
        raise CapsuleError("`frozen_layers` needs a `pretrained_encoder`: set one, or unset it.")
    for weight in pretrained_weights(model):
        weight.requires_grad_(False)
    if isinstance(layers, int):
        stacks = (m for m in model.capsule.encoder.modules() if isinstance(m, nn.ModuleList))
        max(stacks, key=len)[layers:].requires_grad_(True)
