"""A tokenizer for the training texts, whose vocabulary gives no patient away."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain
from typing import NamedTuple

from ..corpora.corpus import Corpus
from ..errors import CapsuleError
from ..model.registration import CapsuleTokenizer
from ..model.rules import RULES_FILE
from ..tables.sources import Source
from .recipe import Recipe, Tokens
from .vectors import open_encoder

Sentences = list[list[str]]


class Vocabulary(NamedTuple):
    tokenizer: CapsuleTokenizer
    sentences: dict[str, Sentences]  # the training texts as `tokens`, and as `words`


def build_vocabulary(
    recipe: Recipe, corpus: Corpus, public_texts: Sequence[str], base: CapsuleTokenizer | None
) -> Vocabulary:
    """Common words of the train split, and all words of `public_texts`, after those of `base`.

    Words that only private texts brought are listed as such.
    """
    settings, examples = recipe.tokenizer, corpus.splits["train"]
    rules = (
        {name: saved for name, saved in base.files.items() if name == RULES_FILE} if base else {}
    )
    if base and (base.definition or base.hashed_words or not settings.max_words):
        kept = copy(base)
        kept.skip_denied = settings.skip_denied
        kept.files = rules
        return Vocabulary(kept, {})
    dictionary = list(base.user_dictionary) if base else []
    if settings.user_dictionary:
        dictionary += filter(str.strip, Source(settings.user_dictionary).read_text().splitlines())
    segmenter = base.segmenter if base else settings.segmenter
    if settings.hashed_words and segmenter not in ("english", "jieba"):
        raise CapsuleError("`hashed_words` needs whole words: use `english` or `jieba`.")
    bare = CapsuleTokenizer(segmenter=segmenter, user_dictionary=dictionary)

    known = {"tokens": base.tokens, "words": base.words} if base else {"tokens": [], "words": []}
    if not base and recipe.vectors.source in ("table", "encoder") and recipe.vectors.name:
        known["tokens"] = _borrowed_tokens(recipe.vectors.name, bare)
    sentences = _sentences(bare, (example.text for example in examples))
    public = _sentences(bare, public_texts if settings.max_words or recipe.mentions else ())
    # A name recurs in all of one patient's notes, so patients are counted, where they are known.
    owners = [example.patient or example.text for example in examples]
    chosen, private = {}, set(base.private_words if base else ())
    for kind, texts in sentences.items():
        common, published = _common(texts, owners, settings), sorted({*chain(*public[kind])})
        chosen[kind] = [*known[kind], *common, *published]
        if not corpus.about.public:
            private |= set(common).difference(known[kind], published)
    chosen["tokens"] += (f"[{number}]" for number in range(settings.hashed_words))

    tokenizer = CapsuleTokenizer(
        tokens=chosen["tokens"],
        words=chosen.get("words", ()),
        segmenter=segmenter,
        user_dictionary=dictionary,
        private_words=sorted(private),
        hashed_words=settings.hashed_words,
        skip_denied=settings.skip_denied,
        files=rules,
    )
    if settings.hashed_words:
        sentences["tokens"] = [tokenizer.tokenize(example.text) for example in examples]
    return Vocabulary(tokenizer, sentences)


def _sentences(bare: CapsuleTokenizer, texts: Iterable[str]) -> dict[str, Sentences]:
    cut = [list(map(sys.intern, bare.cutter.words(text))) for text in texts]
    if not bare.segmenter.startswith("characters+"):
        return {"tokens": cut}
    return {
        "tokens": [list(map(sys.intern, "".join(words))) for words in cut],
        "words": [[word for word in words for _ in word] for words in cut],
    }


def _common(texts: Sentences, owners: list[str], settings: Tokens) -> list[str]:
    used = defaultdict(set)
    for owner, text in zip(owners, texts, strict=True):
        used[owner].update(text)
    counts = Counter(chain(*used.values()))
    common = [unit for unit, count in counts.items() if count >= settings.min_documents]
    return sorted(common, key=lambda unit: (-counts[unit], unit))[: settings.max_words]


def _borrowed_tokens(encoder: str, bare: CapsuleTokenizer) -> list[str]:
    """The encoder's own tokens that our segmenter could produce, and in English its word pieces."""
    from transformers import AutoTokenizer

    own = open_encoder(encoder, AutoTokenizer).get_vocab()
    if not any(token.startswith("##") for token in own):
        return []  # only WordPiece marks its pieces in a way that we can spell with

    def usable(token: str) -> bool:
        if bare.segmenter.startswith("english"):
            token = token.removeprefix("##")
            return token < "\u0400" and bare.cutter.words(token) == [token]
        return bare.cutter.words(token) == [token] and not (bare.has_words and token[1:])

    return sorted(filter(usable, own), key=own.get)
