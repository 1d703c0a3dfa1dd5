"""A transformers tokenizer for Chinese and English clinical text."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from transformers import BatchEncoding, PreTrainedTokenizer
from transformers.tokenization_utils_base import TruncationStrategy
from transformers.utils import PaddingStrategy

from .denial import denied_spans
from .normalization import Span, normalize
from .restriction import GuardedUploads
from .segmentation import characters, english_words, jieba_words, locate, subwords

PAD, UNK = "[PAD]", "[UNK]"
PAD_ID, UNK_ID = 0, 1
SEGMENTERS = ("english", "jieba", "characters", "characters+jieba", "pretrained")
MAX_CHARACTERS = 2_000_000
MAX_TOKENS = 300_000
_LONGEST_WORD = 40  # a longer one is not worth spelling in pieces


class TextTooLongError(ValueError):
    def __init__(self, size: int, limit: int, unit: str) -> None:
        super().__init__(f"A text has {size:,} {unit}, over the limit of {limit:,}: split it up.")


class CapsuleTokenizer(GuardedUploads, PreTrainedTokenizer):
    """Normalises text, cuts it into tokens and numbers them. No special tokens are added.

    Args:
        tokens: the vocabulary, numbered from 2, after `[PAD]` and `[UNK]`. If it holds `##` pieces,
            an unknown word is spelled in pieces.
        segmenter: `english`, `jieba`, `characters`, `pretrained`, or `characters+jieba`, which
            gives each character's jieba word too, as `word_input_ids`.
        definition: for `pretrained`, the hub encoder's `tokenizer.json`, as text.
        words: the vocabulary of `word_input_ids`.
        user_dictionary: lines of a jieba user dictionary: `word [frequency] [tag]`.
        skip_denied: leave out what an English text denies, such as the fever of "no fever".
        restricted: the vocabulary comes from data that may not be shared.
    """

    vocab_files_names = {"vocab_file": "vocab.json"}  # noqa: RUF012
    _auto_class = "AutoTokenizer"

    def __init__(
        self,
        vocab_file: str | None = None,
        tokens: Sequence[str] = (),
        segmenter: str = "english",
        words: Sequence[str] = (),
        user_dictionary: Sequence[str] = (),
        skip_denied: bool = False,
        restricted: bool = False,
        definition: str = "",
        **kwargs: Any,
    ) -> None:
        if segmenter not in SEGMENTERS:
            raise ValueError(
                f"Unknown segmenter {segmenter!r}: use one of {', '.join(SEGMENTERS)}."
            )
        if vocab_file is not None:
            saved = json.loads(Path(vocab_file).read_text(encoding="utf-8"))
            tokens, words = saved["tokens"], saved["words"]
            user_dictionary, definition = saved["user_dictionary"], saved.get("definition", "")
        elif kwargs.get("name_or_path"):
            raise OSError(f"{kwargs['name_or_path']} has no vocab.json.")
        if segmenter == "pretrained" and not definition:
            raise ValueError("The segmenter `pretrained` needs a hub tokenizer's `definition`.")
        self.segmenter, self.skip_denied, self.restricted = segmenter, skip_denied, restricted
        self.definition = definition
        self.user_dictionary = tuple(normalize(line)[0] for line in user_dictionary)
        self.tokens = list(dict.fromkeys([PAD, UNK, *tokens]))
        self.words = list(dict.fromkeys([PAD, UNK, *words])) if self.has_words else []
        self._token_ids = {token: index for index, token in enumerate(self.tokens)}
        self._word_ids = {word: index for index, word in enumerate(self.words)}
        self._has_pieces = not definition and any(token.startswith("##") for token in self.tokens)
        names = ["input_ids", "attention_mask"] + ["word_input_ids"] * self.has_words
        defaults = {"pad_token": PAD, "unk_token": UNK, "model_input_names": names}
        super().__init__(
            segmenter=segmenter, skip_denied=skip_denied, restricted=restricted, **defaults | kwargs
        )

    @property
    def has_words(self) -> bool:
        return self.segmenter == "characters+jieba"

    @property
    def vocab_size(self) -> int:
        return len(self.tokens)

    def get_vocab(self) -> dict[str, int]:
        return self._token_ids | self._added_tokens_encoder

    def save_vocabulary(
        self, save_directory: str, filename_prefix: str | None = None
    ) -> tuple[str]:
        path = Path(save_directory, "-".join(filter(None, [filename_prefix, "vocab.json"])))
        names = ["tokens", "words", "user_dictionary"] + ["definition"] * bool(self.definition)
        saved = {name: getattr(self, name) for name in names}
        path.write_text(json.dumps(saved, ensure_ascii=False), encoding="utf-8")
        return (str(path),)

    def tokenize(self, text: str, **kwargs: Any) -> list[str]:
        return self.cut(text)["tokens"]

    def cut(
        self, text: str, offsets: bool = False, whole_words: bool = False
    ) -> dict[str, list[Any]]:
        """Parallel lists: the `tokens` and, where they apply, their `words` and `offsets`.

        With `whole_words`, a token's offsets are those of the word that it is part of.
        """
        if not isinstance(text, str):
            raise TypeError(f"A text must be a string, not {type(text).__name__}.")
        if len(text) > MAX_CHARACTERS:
            raise TextTooLongError(len(text), MAX_CHARACTERS, "characters")
        if self.skip_denied:
            text = _blank_out(text, denied_spans(text))
        normal, origins = normalize(text)

        spans = None
        if self.segmenter == "pretrained":
            words, spans = subwords(normal, self.definition, offsets and whole_words)
        elif self.segmenter == "english":
            words = english_words(normal)
        elif self.segmenter == "characters":
            words = characters(normal)
        else:
            words = jieba_words(normal, self.user_dictionary)
        tokens: list[str] = words
        spellings: Sequence[Sequence[str]] = ()  # each word's tokens, where it can have several
        if self.has_words:
            spellings = words
        elif self._has_pieces:
            spellings = [(w,) if w in self._token_ids else self._spell(w) for w in words]
        if spellings:
            tokens = list(chain.from_iterable(spellings))
        if len(tokens) > MAX_TOKENS:
            raise TextTooLongError(len(tokens), MAX_TOKENS, "tokens")

        def per_token(values: list[Any]) -> list[Any]:
            pairs = zip(values, spellings, strict=True)
            return [value for value, own in pairs for _ in own] if spellings else values

        cut: dict[str, list[Any]] = {"tokens": tokens}
        if self.has_words:
            cut["words"] = per_token(words)
        if offsets:
            units = words if whole_words else [token.removeprefix("##") for token in tokens]
            spans = spans or locate(units, normal)
            spans = [(origins[a][0], origins[b - 1][1]) for a, b in spans] if origins else spans
            cut["offsets"] = per_token(spans) if whole_words else spans
        return cut

    def _spell(self, word: str) -> list[str]:
        """WordPiece's longest-first spelling of a word, or the word itself if it has none."""
        if len(word) > _LONGEST_WORD or word in self._added_tokens_encoder:
            return [word]
        pieces: list[str] = []
        rest = word
        while rest:
            mark = "##" if pieces else ""
            size = next(
                (n for n in range(len(rest), 0, -1) if mark + rest[:n] in self._token_ids), 0
            )
            if not size:
                return [word]
            pieces.append(mark + rest[:size])
            rest = rest[size:]
        return pieces

    def _convert_token_to_id(self, token: str) -> int:
        return self._token_ids.get(token, UNK_ID)

    def _convert_id_to_token(self, index: int) -> str:
        return self.tokens[index] if index < len(self.tokens) else UNK

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        spaced = self.segmenter in ("english", "pretrained")
        return " ".join(tokens).replace(" ##", "") if spaced else "".join(tokens)

    def _encode_plus(  # type: ignore[override]
        self,
        text: Any,
        text_pair: Any = None,
        padding_strategy: PaddingStrategy = PaddingStrategy.DO_NOT_PAD,
        truncation_strategy: TruncationStrategy = TruncationStrategy.DO_NOT_TRUNCATE,
        max_length: int | None = None,
        **options: Any,
    ) -> BatchEncoding:
        """Encode a text or a batch. The base class would lose the offsets and the word ids."""
        if text_pair is not None or options.get("return_overflowing_tokens"):
            raise ValueError("Capsule models read one whole text: pairs and overflow do not apply.")
        if options.get("is_split_into_words"):
            nested = bool(text) and not isinstance(text[0], str)
            text = [" ".join(words) for words in text] if nested else " ".join(text)
        single = isinstance(text, str)
        kept = slice(None)
        if truncation_strategy != TruncationStrategy.DO_NOT_TRUNCATE and max_length:
            kept = (
                slice(max_length) if self.truncation_side == "right" else slice(-max_length, None)
            )

        offsets = bool(options.get("return_offsets_mapping"))
        cuts = [
            self.cut(one, offsets, options.get("whole_words", False))
            for one in ([text] if single else text)
        ]
        token_id, word_id = self._token_ids.get, self._word_ids.get
        if len(self) > self.vocab_size:
            token_id = self.get_vocab().get
        ids = [[token_id(token, UNK_ID) for token in cut["tokens"][kept]] for cut in cuts]
        columns: dict[str, Any] = {"input_ids": ids}
        if self.has_words:
            columns["word_input_ids"] = [
                [word_id(w, UNK_ID) for w in c["words"][kept]] for c in cuts
            ]
        if offsets:
            columns["offset_mapping"] = [cut["offsets"][kept] for cut in cuts]
        for name in ("token_type_ids", "special_tokens_mask"):
            if options.get(f"return_{name}"):
                columns[name] = [[0] * len(row) for row in ids]
        if options.get("return_length"):
            columns["length"] = [len(row) for row in ids]

        passed_on = ("pad_to_multiple_of", "padding_side", "return_attention_mask")
        padding = {name: options.get(name) for name in passed_on}
        batch = self.pad(columns, padding_strategy, max_length, **padding) if ids else columns
        if single and options.get("return_tensors") is None:
            return BatchEncoding({name: rows[0] for name, rows in batch.items()})
        return BatchEncoding(dict(batch), tensor_type=options.get("return_tensors"))

    def _pad(self, encoded_inputs: Any, *args: Any, **kwargs: Any) -> Any:
        padded = super()._pad(encoded_inputs, *args, **kwargs)
        on_left = (kwargs.get("padding_side") or self.padding_side) == "left"
        for name, filler in (("word_input_ids", PAD_ID), ("offset_mapping", (0, 0))):
            if name in padded:
                fill = [filler] * (len(padded["input_ids"]) - len(padded[name]))
                padded[name] = fill + padded[name] if on_left else padded[name] + fill
        return padded


def _blank_out(text: str, spans: Iterable[Span]) -> str:
    """Spaces in place of the spans, so that everything else keeps its offsets."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * len(letters[start:end])
    return "".join(letters)
