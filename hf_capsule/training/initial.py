"""The model that training starts from."""

import math
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from ..codes.icd import code_system
from ..corpora.corpus import Corpus
from ..errors import CapsuleError, suggest
from ..loading import load
from ..model.head_kinds import HEADS
from ..model.language import detect_language
from ..model.predictor import Predictor
from ..model.registration import CapsuleConfig, CapsuleForSequenceClassification, CapsuleTokenizer
from ..model.segmentation import UNK_ID
from ..model.settings import ARCHITECTURE, MULTI_LABEL, SINGLE_LABEL
from .pretrained import adopt_encoder
from .recipe import Recipe
from .vectors import find_vectors
from .vocabulary import Sentences, build_vocabulary

_PER_LABEL = ("capsule.labels.", "capsule.head.queries.", "readout.output.", "readout.biases.")
_MIXED = 0.02  # if a language's check would refuse this share of the training texts, there is none


@torch.no_grad()
def build_model(
    recipe: Recipe, corpus: Corpus, wording: Sequence[str], facts: Mapping[str, object]
) -> tuple[Predictor, Predictor | None]:
    """A model for the corpus's labels, from the train split alone, and the one it started from.

    `facts` are settings of the config that neither the recipe nor the data gives.
    """
    base, examples = _base(recipe), corpus.splits["train"]
    public = [*corpus.about.titles.values(), *wording]
    tokenizer, sentences = build_vocabulary(
        recipe, corpus, public, base.tokenizer if base else None
    )
    config = _config(recipe, corpus, tokenizer, base, facts)
    torch.manual_seed(recipe.training.seed)
    model = CapsuleForSequenceClassification(config)
    start = Predictor(model, tokenizer)
    if sum(bool(start.refusal(example.text)) for example in examples) > _MIXED * len(examples):
        config.language = None

    _start_vectors(start, base, recipe, sentences)
    if model.capsule.labels is not None and recipe.label_vectors == "described":
        model.capsule.labels.weight.copy_(
            _label_vectors(start, corpus, model.capsule.labels.weight)
        )
    positives = sum(len(example.labels) for example in examples) + 1
    prior = positives / (len(examples) * config.num_labels + 2)
    model.readout.start(math.log(prior / (1 - prior)) - 1 if corpus.multi_label else None)
    if base and recipe.pretrained_encoder:
        model.capsule.encoder.load_state_dict(base.model.capsule.encoder.state_dict())
    elif base:
        _inherit_weights(model, base.model)
    return start, base


def language_of(corpus: Corpus) -> str | None:
    examples = corpus.splits["train"]
    sample = examples[:: 1 + len(examples) // 300]
    found = detect_language(example.text for example in sample) if sample else None
    return corpus.about.language or found


def _config(
    recipe: Recipe,
    corpus: Corpus,
    tokenizer: CapsuleTokenizer,
    base: Predictor | None,
    facts: Mapping[str, object],
) -> CapsuleConfig:
    for name in recipe.model:
        if name not in ARCHITECTURE:
            raise CapsuleError(
                f"Unknown recipe setting model.{name}: {suggest(name, ARCHITECTURE)}"
            )
    settings, about, level = dict(recipe.model), corpus.about, None
    if base:
        inherited = {name: getattr(base.config, name) for name in ARCHITECTURE}
        if base.is_coder:  # whose head suits no other labels
            del inherited["head"]
        fixed = ["embedding_size", "word_embedding_size"]
        if recipe.pretrained_encoder:
            fixed += ["encoder", "chunk_length"]
        settings = inherited | {"loss": None} | settings | {name: inherited[name] for name in fixed}
    if about.code_system:
        level = code_system(about.code_system).level(corpus.labels)
    from_data = {
        "vocab_size": len(tokenizer),
        "word_vocab_size": len(tokenizer.words),
        "id2label": dict(enumerate(corpus.labels)),
        "label2id": {label: index for index, label in enumerate(corpus.labels)},
        "problem_type": MULTI_LABEL if corpus.multi_label else SINGLE_LABEL,
        "label_titles": about.titles or None,
        "code_system": about.code_system,
        "level": level,
        "language": language_of(corpus),
        "restricted": about.restricted or bool(base and base.config.restricted),
    }
    config = CapsuleConfig(**settings | from_data | dict(facts))
    if HEADS[config.head].needs_codes and not config.leaf_count:
        raise CapsuleError(f"The {config.head} head needs a `mentions` section in the recipe.")
    return config


def _start_vectors(
    start: Predictor, base: Predictor | None, recipe: Recipe, sentences: dict[str, Sentences]
) -> None:
    model, tokenizer = start
    for kind, source in (("tokens", recipe.vectors), ("words", recipe.word_vectors)):
        if not (units := getattr(tokenizer, kind)):
            continue
        table = getattr(model.capsule.embeddings, kind).weight
        table[: UNK_ID + 1] = 0
        if base:
            _inherit_vectors(
                table, units, getattr(base.model.capsule.embeddings, kind).weight, base.tokenizer
            )
        else:
            found = find_vectors(
                source, units[2:], sentences.get(kind, []), table.shape[1], recipe.training.seed
            )
            for row, unit in enumerate(units):
                table[row] = found.get(unit, table[row])


def _base(recipe: Recipe) -> Predictor | None:
    """The model and tokenizer to inherit from, if any."""
    if recipe.start_from and recipe.pretrained_encoder:
        raise CapsuleError(
            "Set either `start_from` or `pretrained_encoder`, and the other to null."
        )
    if recipe.pretrained_encoder:
        return adopt_encoder(recipe.pretrained_encoder, recipe.model.get("chunk_length"))
    return load(recipe.start_from, "cpu") if recipe.start_from else None


def _inherit_vectors(
    table: Tensor, units: list[str], old: Tensor, old_tokenizer: CapsuleTokenizer
) -> None:
    """Old words keep their rows. A new English word starts as the mean of its old pieces."""
    table[: len(old)] = old
    if old_tokenizer.segmenter.startswith("english"):
        for row in range(len(old), len(table)):
            pieces = old_tokenizer.cutter.cut([units[row]], offsets=False)[0].ids
            if pieces and UNK_ID not in pieces:
                table[row] = old[pieces].mean(0)


def _inherit_weights(
    model: CapsuleForSequenceClassification, base: CapsuleForSequenceClassification
) -> None:
    """Copy each weight that still fits; a label that the base knows keeps what it had learned."""
    old, known = base.state_dict(), base.config.label2id
    shared = [
        (row, known[label]) for row, label in enumerate(model.config.labels) if label in known
    ]
    for name, weight in model.named_parameters():
        if name not in old or name.startswith("capsule.embeddings."):
            continue
        own_capsules = name == "capsule.head.weight" and not model.config.num_capsules
        if not (own_capsules or name.startswith(_PER_LABEL)):
            if old[name].shape == weight.shape:
                weight.copy_(old[name])
        elif old[name].shape[1:] == weight.shape[1:] and len(old[name]) == len(known):
            for row, old_row in shared:
                weight[row] = old[name][old_row]


def _label_vectors(start: Predictor, corpus: Corpus, random: Tensor) -> Tensor:
    """Each label's direction among the words: its description's or, with none, its texts'."""
    model, tokenizer = start
    config, table = model.config, model.get_input_embeddings().weight

    def mean_vector(text: str) -> Tensor:
        return table[tokenizer.cut([text])[0].ids or [UNK_ID]].mean(0)

    titles, examples = corpus.about.titles, corpus.splits["train"]
    vectors = torch.zeros_like(random)
    if any(label not in titles for label in config.labels):
        sample = examples[:: 1 + len(examples) // 5_000]
        texts = torch.stack([mean_vector(example.text) for example in sample])
        for example, vector in zip(sample, texts - texts.mean(0), strict=True):
            vectors[[config.label2id[label] for label in example.labels]] += vector
    for label, title in titles.items():
        vectors[config.label2id[label]] = mean_vector(title)
    blank = vectors.norm(dim=1, keepdim=True) == 0
    return torch.where(blank, random, F.normalize(vectors, dim=1))
