"""A tokenizer for the training texts, whose vocabulary gives no patient away."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..data.corpus import Example
from ..data.sources import Source
from ..model import CapsuleTokenizer
from .recipe import Recipe
from .vectors import open_encoder


class Vocabulary(NamedTuple):
    tokenizer: CapsuleTokenizer
    sentences: dict[str, list[list[str]]]  # the training texts as `tokens`, and as `words`


def build_vocabulary(
    recipe: Recipe,
    examples: Sequence[Example],
    public_texts: Iterable[str],
    base: CapsuleTokenizer | None,
    restricted: bool,
) -> Vocabulary:
    """Common words of the examples, and all words of `public_texts`, after those of `base`."""
    settings = recipe.tokenizer
    marks: dict[str, Any] = {"skip_denied": settings.skip_denied, "restricted": restricted}
    if base and base.definition:
        own: dict[str, Any] = {"tokens": base.tokens, "definition": base.definition}
        return Vocabulary(CapsuleTokenizer(segmenter="pretrained", **own, **marks), {})
    segmenter = base.segmenter if base else settings.segmenter
    dictionary = list(base.user_dictionary) if base else []
    if settings.user_dictionary:
        with Source(settings.user_dictionary).text() as stream:
            dictionary += filter(None, map(str.strip, stream))
    cutter = CapsuleTokenizer(segmenter=segmenter, user_dictionary=dictionary)

    sentences: dict[str, list[list[str]]] = defaultdict(list)
    for example in examples:
        for kind, units in cutter.cut(example.text).items():
            sentences[kind].append(list(map(sys.intern, units)))
    # A name recurs in all of one patient's notes, so patients are counted, where they are known.
    owners = defaultdict(list)
    for row, example in enumerate(examples):
        owners[example.patient or example.text].append(row)

    units_of = {"tokens": base.tokens, "words": base.words} if base else defaultdict(list)
    if not base and recipe.vectors.source in ("table", "encoder") and recipe.vectors.name:
        units_of["tokens"] = _borrowed_tokens(recipe.vectors.name, cutter)
    public = [cutter.cut(text) for text in public_texts]
    chosen: dict[str, Any] = {}
    for kind, texts in sentences.items():
        counts: Counter[str] = Counter()
        for rows in owners.values():
            counts.update({unit for row in rows for unit in texts[row]})
        common = [unit for unit, count in counts.items() if count >= settings.min_documents]
        common = sorted(common, key=lambda unit: (-counts[unit], unit))[: settings.max_words]
        chosen[kind] = [*units_of[kind], *common, *sorted({u for cut in public for u in cut[kind]})]

    tokenizer = CapsuleTokenizer(segmenter=segmenter, user_dictionary=dictionary, **chosen, **marks)
    return Vocabulary(tokenizer, sentences)


def _borrowed_tokens(encoder: str, cutter: CapsuleTokenizer) -> list[str]:
    """The encoder's own tokens that our segmenter could produce, and in English its word pieces."""
    from transformers import AutoTokenizer

    own = open_encoder(encoder, AutoTokenizer).get_vocab()
    if not any(token.startswith("##") for token in own):
        return []  # only WordPiece marks its pieces in a way that we can spell with

    def usable(token: str) -> bool:
        if cutter.segmenter == "english":
            token = token.removeprefix("##")
            return token < "\u0400" and cutter.tokenize(token) == [token]
        return cutter.tokenize(token) == [token]

    return sorted(filter(usable, own), key=own.get)
