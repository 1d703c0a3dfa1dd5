"""The model that training starts from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from ..data.corpus import Corpus, Example
from ..errors import CapsuleError, suggest
from ..hub.loading import load
from ..model import CapsuleConfig, CapsuleForSequenceClassification, CapsuleTokenizer
from ..model.configuration_capsule import MULTI_LABEL, SINGLE_LABEL
from ..model.tokenization_capsule import UNK_ID
from .pretrained import adopt_encoder
from .recipe import Recipe
from .vectors import find_vectors
from .vocabulary import build_vocabulary

_NAMES = [field.name for field in fields(CapsuleConfig)]
_FROM_DATA = ("word_vocab_size", "pad_token_id")
# The settings that a recipe may choose. The rest come from the data, or from calibration.
_ARCHITECTURE = [
    name
    for name in _NAMES[_NAMES.index("embedding_size") : _NAMES.index("threshold")]
    if name not in _FROM_DATA
]
_PER_LABEL = ("capsule.labels.", "capsule.head.queries.", "readout.output.")


@torch.no_grad()
def build_model(
    recipe: Recipe, corpus: Corpus, wording: Iterable[str] = ()
) -> tuple[CapsuleForSequenceClassification, CapsuleTokenizer]:
    """A model for the corpus's labels, and its tokenizer, from the train split alone."""
    for name in recipe.model:
        if name not in _ARCHITECTURE:
            raise CapsuleError(
                f"Unknown recipe setting model.{name}: {suggest(name, _ARCHITECTURE)}"
            )
    base, base_tokenizer = _base(recipe)
    about, examples = corpus.about, corpus.splits["train"]
    restricted = about.restricted or bool(base and base.config.restricted)
    public = [*about.titles.values(), *wording]
    tokenizer, sentences = build_vocabulary(recipe, examples, public, base_tokenizer, restricted)

    settings = dict(recipe.model)
    if base:
        inherited = {name: getattr(base.config, name) for name in _ARCHITECTURE}
        fixed = ["embedding_size", "word_embedding_size"]
        fixed += ["encoder", "chunk_length"] * bool(recipe.pretrained_encoder)
        settings = inherited | {"loss": None} | settings | {name: inherited[name] for name in fixed}
    config = CapsuleConfig(
        **settings,
        vocab_size=len(tokenizer),
        word_vocab_size=len(tokenizer.words),
        id2label=dict(enumerate(corpus.labels)),
        label2id={label: index for index, label in enumerate(corpus.labels)},
        problem_type=MULTI_LABEL if corpus.multi_label else SINGLE_LABEL,
        label_titles=about.titles or None,
        code_system=about.code_system,
        restricted=restricted,
    )
    torch.manual_seed(recipe.training.seed)
    model = CapsuleForSequenceClassification(config)

    for kind, source in (("tokens", recipe.vectors), ("words", recipe.word_vectors)):
        if not (units := getattr(tokenizer, kind)):
            continue
        table = getattr(model.capsule.embeddings, kind).weight
        table[: UNK_ID + 1] = 0
        if base:
            _inherit_vectors(
                table, units, getattr(base.capsule.embeddings, kind).weight, base_tokenizer
            )
        else:
            found = find_vectors(
                source, units[2:], sentences[kind], table.shape[1], recipe.training.seed
            )
            for row, unit in enumerate(units):
                table[row] = found.get(unit, table[row])

    if model.capsule.labels is not None:
        model.capsule.labels.weight.copy_(_label_vectors(model, tokenizer, examples))
    if corpus.multi_label and hasattr(model.readout, "output"):
        positives = sum(len(example.labels) for example in examples) + 1
        prior = positives / (len(examples) * config.num_labels + 2)
        model.readout.output.bias.fill_(math.log(prior / (1 - prior)) - 1)
    if config.head == "label_capsule":
        model.readout.output.weight.zero_()
    if recipe.pretrained_encoder:
        model.capsule.encoder.load_state_dict(base.capsule.encoder.state_dict())
    elif base:
        _inherit_weights(model, base)
    return model, tokenizer


def _base(recipe: Recipe) -> tuple[Any, Any]:
    """The model and tokenizer to inherit from, if any."""
    if recipe.start_from and recipe.pretrained_encoder:
        raise CapsuleError(
            "Set either `start_from` or `pretrained_encoder`, and the other to null."
        )
    if recipe.pretrained_encoder:
        return adopt_encoder(recipe.pretrained_encoder, recipe.model.get("chunk_length"))
    return load(recipe.start_from, "cpu") if recipe.start_from else (None, None)


def _inherit_vectors(table: Tensor, units: list[str], old: Tensor, old_tokenizer: Any) -> None:
    """Old words keep their rows. A new English word starts as the mean of its old pieces."""
    table[: len(old)] = old
    if old_tokenizer.segmenter == "english":
        for row in range(len(old), len(table)):
            pieces = old_tokenizer.convert_tokens_to_ids(old_tokenizer.tokenize(units[row]))
            if pieces and UNK_ID not in pieces:
                table[row] = old[pieces].mean(0)


def _inherit_weights(model: Any, base: Any) -> None:
    """Copy each weight that still fits; a label that the base knows keeps what it had learned."""
    old, known = base.state_dict(), base.config.label2id
    shared = [
        (row, known[label]) for row, label in enumerate(model.config.labels) if label in known
    ]
    for name, weight in model.state_dict().items():
        if name not in old or name.startswith("capsule.embeddings."):
            continue
        own_capsules = name == "capsule.head.weight" and not model.config.num_capsules
        if not (own_capsules or name.startswith(_PER_LABEL)):
            if old[name].shape == weight.shape:
                weight.copy_(old[name])
        elif old[name].shape[1:] == weight.shape[1:] and len(old[name]) == len(known):
            for row, old_row in shared:
                weight[row] = old[name][old_row]


def _label_vectors(model: Any, tokenizer: CapsuleTokenizer, examples: Sequence[Example]) -> Tensor:
    """Each label's direction among the words: its description's or, with none, its texts'."""
    config, table = model.config, model.get_input_embeddings().weight

    def mean_vector(text: str) -> Tensor:
        return table[tokenizer.convert_tokens_to_ids(tokenizer.tokenize(text)) or [UNK_ID]].mean(0)

    titles = config.label_titles or {}
    vectors = torch.zeros_like(model.capsule.labels.weight)
    if any(label not in titles for label in config.labels):
        sample = examples[:: 1 + len(examples) // 5_000]
        texts = torch.stack([mean_vector(example.text) for example in sample])
        for example, vector in zip(sample, texts - texts.mean(0), strict=True):
            vectors[[config.label2id[label] for label in example.labels]] += vector
    for label, title in titles.items():
        vectors[config.label2id[label]] = mean_vector(title)
    blank = vectors.norm(dim=1, keepdim=True) == 0
    return torch.where(blank, model.capsule.labels.weight, F.normalize(vectors, dim=1))
