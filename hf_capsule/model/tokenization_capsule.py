"""A transformers tokenizer for Chinese and English clinical text."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from transformers import BatchEncoding, PreTrainedTokenizer
from transformers.tokenization_utils_base import TruncationStrategy
from transformers.utils import PaddingStrategy

from .code_table import CODES_FILE, TERMS_FILE
from .coder import Coder
from .context import without_absent
from .errors import CapsuleError
from .normalization import normalize
from .rules import RULES_FILE, Rules, built_in_rules
from .saving import Portable
from .segmentation import (
    MAX_CHARACTERS,
    MAX_TOKENS,
    PAD,
    PAD_ID,
    SEGMENTERS,
    SHAPES,
    UNK,
    UNK_ID,
    Cutter,
    Tokens,
)

_SURELY_SHORT = 100_000  # characters
_FILES = {"rules_file": RULES_FILE, "codes_file": CODES_FILE, "terms_file": TERMS_FILE}


class TextTooLongError(CapsuleError):
    def __init__(self, number: int, size: int, limit: int, unit: str) -> None:
        super().__init__(
            f"Row {number:,} has {size:,} {unit}, over the limit of {limit:,}: split it up."
        )


class CapsuleTokenizer(Portable, PreTrainedTokenizer):
    """Normalises text, cuts it into tokens and numbers them. No special tokens are added.

    Args:
        tokens: the vocabulary, numbered from 2, after `[PAD]` and `[UNK]`. If it holds `##` pieces,
            an unknown word is spelled in pieces.
        segmenter: `english`, `jieba`, `characters` or `pretrained`; or one that also gives
            `word_input_ids`: `characters+jieba` each character's word, and `english+shapes` each
            word's letter case.
        definition: for `pretrained`, the hub encoder's `tokenizer.json`, as text.
        words: the vocabulary of `word_input_ids`.
        user_dictionary: lines of a jieba user dictionary: `word [frequency] [tag]`.
        private_words: those of the tokens and words that were learned from private text.
        hashed_words: unknown words share this many of the last `tokens`, by their hash.
        skip_denied: leave out what the patient does not have, such as the fever of "no fever".
        files: the rules and, for a coder, its tables, by the names that they are saved under.
    """

    vocab_files_names = {  # noqa: RUF012
        "vocab_file": "vocab.json",
        "model_config": "config.json",
        **_FILES,
    }
    _auto_class = "AutoTokenizer"

    def __init__(
        self,
        vocab_file: str | None = None,
        model_config: str | None = None,
        tokens: Sequence[str] = (),
        segmenter: str = "english",
        words: Sequence[str] = (),
        user_dictionary: Sequence[str] = (),
        private_words: Sequence[str] = (),
        hashed_words: int = 0,
        skip_denied: bool = False,
        definition: str = "",
        files: dict[str, bytes] | None = None,
        **kwargs: Any,
    ) -> None:
        if segmenter not in SEGMENTERS:
            raise ValueError(
                f"Unknown segmenter {segmenter!r}: use one of {', '.join(SEGMENTERS)}."
            )
        if vocab_file is not None:
            saved = json.loads(Path(vocab_file).read_bytes())
            tokens, words = saved["tokens"], saved["words"]
            user_dictionary, definition = saved["user_dictionary"], saved.get("definition", "")
            private_words = saved.get("private_words", ())
        elif kwargs.get("name_or_path"):
            raise OSError(f"{kwargs['name_or_path']} has no vocab.json.")
        if segmenter == "pretrained" and not definition:
            raise ValueError("The segmenter `pretrained` needs a hub tokenizer's `definition`.")
        # The model's config holds the mark. Format 1 had a copy among the tokenizer's settings.
        config = json.loads(Path(model_config).read_bytes()) if model_config else {}
        self.restricted = kwargs.pop("restricted", False) or config.get("restricted", False)
        self.segmenter, self.skip_denied, self.hashed_words = segmenter, skip_denied, hashed_words
        self.definition, self.private_words = definition, list(private_words)
        found = {name: path for key, name in _FILES.items() if (path := kwargs.pop(key, None))}
        self.files = dict(files or {}) | {
            name: Path(path).read_bytes() for name, path in found.items()
        }
        self.user_dictionary = tuple(map(normalize, user_dictionary))
        self.tokens = list(dict.fromkeys([PAD, UNK, *tokens]))
        words = SHAPES if segmenter == "english+shapes" else words
        self.words = list(dict.fromkeys([PAD, UNK, *words])) if self.has_words else []
        self._token_ids = {token: index for index, token in enumerate(self.tokens)}
        names = ["input_ids", "attention_mask", *["word_input_ids"] * self.has_words]
        defaults = {"pad_token": PAD, "unk_token": UNK, "model_input_names": names}
        own = {"segmenter": segmenter, "skip_denied": skip_denied, "hashed_words": hashed_words}
        super().__init__(**defaults | own | kwargs)

    @property
    def has_words(self) -> bool:
        return "+" in self.segmenter

    @property
    def vocab_size(self) -> int:
        return len(self.tokens)

    def get_vocab(self) -> dict[str, int]:
        return self._token_ids | self._added_tokens_encoder

    @cached_property
    def cutter(self) -> Cutter:
        vocabulary = self.get_vocab(), self.words, self.user_dictionary
        return Cutter(self.segmenter, *vocabulary, self.definition, self.hashed_words)

    @cached_property
    def rules(self) -> Rules:
        """The model's own. Format 1 saved none, and gets the English ones."""
        return Rules(self.files.get(RULES_FILE) or built_in_rules("en") or b"")

    @cached_property
    def coder(self) -> Coder:
        if CODES_FILE not in self.files:
            raise CapsuleError(f"The model has no {CODES_FILE}: copy or export it again.")
        return Coder(self.files[CODES_FILE], self.rules)

    def replace_files(self, files: dict[str, bytes]) -> None:
        self.files = self.files | files
        self.__dict__ = self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        """What is built from the files is larger than they are."""
        return {
            name: part for name, part in self.__dict__.items() if name not in ("rules", "coder")
        }

    def _add_tokens(self, *args: Any, **kwargs: Any) -> int:
        added = super()._add_tokens(*args, **kwargs)
        self.__dict__.pop("cutter", None)
        return added

    def save_vocabulary(
        self, save_directory: str, filename_prefix: str | None = None
    ) -> tuple[str, ...]:
        names = ("tokens", "words", "user_dictionary", "private_words", "definition")
        saved = {name: getattr(self, name) for name in names}
        files = self.files | {"vocab.json": json.dumps(saved, ensure_ascii=False).encode()}
        if self.skip_denied and RULES_FILE not in files:
            files[RULES_FILE] = built_in_rules("en") or b""
        prefix = f"{filename_prefix}-" if filename_prefix else ""
        for name, content in files.items():
            Path(save_directory, prefix + name).write_bytes(content)
        return tuple(str(Path(save_directory, prefix + name)) for name in files)

    def check_shareable(self) -> None:
        super().check_shareable()
        if self.private_words:
            raise PermissionError(
                "This vocabulary holds words of private texts: upload it with `hf-capsule publish`."
            )

    def cut(self, texts: Sequence[str], offsets: bool = False, first: int = 1) -> list[Tokens]:
        """Each text's tokens. An error names its text by number, counting from `first`."""
        for number, text in enumerate(texts, first):
            if not isinstance(text, str):
                raise TypeError(f"Text {number} must be a string, not {type(text).__name__}.")
            if len(text) > MAX_CHARACTERS:
                raise TextTooLongError(number, len(text), MAX_CHARACTERS, "characters")
        if self.skip_denied:
            texts = [without_absent(text, self.rules) for text in texts]
        cuts = self.cutter.cut(texts, offsets)
        for number, tokens in enumerate(cuts, first):
            if len(tokens.ids) > MAX_TOKENS:
                raise TextTooLongError(number, len(tokens.ids), MAX_TOKENS, "tokens")
        return cuts

    def check_length(self, text: str, number: int) -> None:
        """Refuse a text that is past a limit, before any work is done on the others."""
        if len(text) > _SURELY_SHORT:
            self.cut([text], first=number)

    def tokenize(self, text: str, **unused: object) -> list[str]:
        return self.convert_ids_to_tokens(self.cut([text])[0].ids)

    def _convert_token_to_id(self, token: str) -> int:
        return self._token_ids.get(token, UNK_ID)

    def _convert_id_to_token(self, index: int) -> str:
        return self.tokens[index] if index < len(self.tokens) else UNK

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        spaced = self.segmenter.startswith(("english", "pretrained"))
        return " ".join(tokens).replace(" ##", "") if spaced else "".join(tokens)

    def _encode_plus(
        self,
        text: Any,
        text_pair: object = None,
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
        cuts = self.cut([text] if single else text, offsets)
        ids = [cut.ids[kept] for cut in cuts]
        columns: dict[str, list[Any]] = {"input_ids": ids}
        if self.has_words:
            columns["word_input_ids"] = [cut.word_ids[kept] for cut in cuts]
        if offsets:
            columns["offset_mapping"] = [cut.offsets[kept] for cut in cuts]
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

    def _batch_encode_plus(self, batch_text_or_text_pairs: Any, **options: Any) -> BatchEncoding:
        """transformers 4 sends batches here."""
        return self._encode_plus(batch_text_or_text_pairs, **options)

    def _pad(self, encoded_inputs: Any, *args: Any, **kwargs: Any) -> Any:
        padded = super()._pad(encoded_inputs, *args, **kwargs)
        on_left = (kwargs.get("padding_side") or self.padding_side) == "left"
        for name, filler in (("word_input_ids", PAD_ID), ("offset_mapping", (0, 0))):
            if name in padded:
                fill = [filler] * (len(padded["input_ids"]) - len(padded[name]))
                padded[name] = fill + padded[name] if on_left else padded[name] + fill
        return padded
