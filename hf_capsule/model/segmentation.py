"""Cutting normalised text into words, characters or a hub encoder's subwords."""

import re
from functools import lru_cache
from typing import Any

from tokenizers import Tokenizer

from .normalization import Span

_HAN = r"\u3400-\u9fff"
_WORD = re.compile(rf"[^\W\d_{_HAN}]+|\d+|\S")
_RUN = re.compile(r"\S{1,500}")  # bounded, because jieba is quadratic in a run of unknown words


def english_words(text: str) -> list[str]:
    """Runs of letters, runs of digits, and single marks."""
    return _WORD.findall(text)


def characters(text: str) -> list[str]:
    return list("".join(text.split()))


def jieba_words(text: str, user_dictionary: tuple[str, ...] = ()) -> list[str]:
    cut = _jieba(user_dictionary).cut
    return [word for run in _RUN.findall(text) for word in cut(run)]


@lru_cache(maxsize=4)
def _jieba(user_dictionary: tuple[str, ...]) -> Any:
    """A segmenter of our own, so that one model's words never change how another cuts."""
    try:  # inside `try`, an import is not a requirement of every checkpoint
        import jieba
    except ImportError as error:
        raise ImportError("This tokenizer cuts Chinese words: run `pip install jieba`.") from error
    segmenter = jieba.Tokenizer()
    # `initialize` would log, and trust a cache file in the shared temporary folder.
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    segmenter.load_userdict(user_dictionary)
    return segmenter


def subwords(text: str, definition: str, whole_words: bool) -> tuple[list[str], list[Span]]:
    """A hub tokenizer's tokens, with their spans or those of the words that they are part of."""
    encoding = _hub_tokenizer(definition).encode(text.rstrip(), add_special_tokens=False)
    spans = encoding.offsets
    if whole_words:
        words: dict[int | None, Span] = {}
        for word, (start, end) in zip(encoding.word_ids, spans, strict=True):
            words[word] = words.get(word, (start, end))[0], end
        spans = [words[word] for word in encoding.word_ids]
    return encoding.tokens, spans


@lru_cache(maxsize=4)
def _hub_tokenizer(definition: str) -> Tokenizer:
    tokenizer = Tokenizer.from_str(definition)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # a "<s>" in a note is text
    return tokenizer


def locate(tokens: list[str], text: str) -> list[Span]:
    """Where each token stands in the text that it was cut from."""
    spans, end = [], 0
    for token in tokens:
        start = text.index(token, end)
        end = start + len(token)
        spans.append((start, end))
    return spans
