"""All that a model knows of text, without transformers: its vocabulary, rules and code table."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from .code_table import CODES_FILE, TERMS_FILE
from .coder import Coder
from .context import without_absent
from .errors import CapsuleError
from .normalization import normalize
from .rules import RULES_FILE, Rules, built_in_rules
from .segmentation import MAX_CHARACTERS, MAX_TOKENS, PAD, SEGMENTERS, SHAPES, UNK, Cutter, Tokens
from .settings import Settings

VOCABULARY_FILE = "vocab.json"
#: The arguments that are saved in the vocabulary's file, and those among the tokenizer's settings.
LISTS = ("tokens", "words", "user_dictionary", "private_words", "definition")
OPTIONS = ("segmenter", "skip_denied", "hashed_words")
_SURELY_SHORT = 100_000  # characters


class TextTooLongError(CapsuleError):
    def __init__(self, number: int, size: int, limit: int, unit: str) -> None:
        super().__init__(
            f"Row {number:,} has {size:,} {unit}, over the limit of {limit:,}: split it up."
        )


class TextReader:
    """Normalises text, cuts it into tokens and numbers them. No special tokens are added.

    Args:
        tokens: the vocabulary, numbered from 2, after `[PAD]` and `[UNK]`. If it holds `##` pieces,
            an unknown word is spelled in pieces.
        segmenter: `english`, `jieba`, `characters` or `pretrained`; or one that also gives
            `word_input_ids`: `characters+jieba` and `characters+rjieba` each character's word, and
            `english+shapes` each word's letter case.
        definition: for `pretrained`, the hub encoder's `tokenizer.json`, as text.
        words: the vocabulary of `word_input_ids`.
        user_dictionary: lines of a jieba user dictionary: `word [frequency] [tag]`.
        private_words: those of the tokens and words that were learned from private text.
        hashed_words: unknown words share this many of the last `tokens`, by their hash.
        skip_denied: leave out what the patient does not have, such as the fever of "no fever".
        files: the rules and, for a coder, its tables, by the names that they are saved under.
    """

    def __init__(
        self,
        tokens: Sequence[str] = (),
        segmenter: str = "english",
        words: Sequence[str] = (),
        user_dictionary: Sequence[str] = (),
        private_words: Sequence[str] = (),
        hashed_words: int = 0,
        skip_denied: bool = False,
        definition: str = "",
        files: dict[str, bytes] | None = None,
    ) -> None:
        if segmenter not in SEGMENTERS:
            raise ValueError(
                f"Unknown segmenter {segmenter!r}: use one of {', '.join(SEGMENTERS)}."
            )
        if segmenter == "pretrained" and not definition:
            raise ValueError("The segmenter `pretrained` needs a hub tokenizer's `definition`.")
        self.segmenter, self.skip_denied, self.hashed_words = segmenter, skip_denied, hashed_words
        self.definition, self.private_words = definition, list(private_words)
        self.files = dict(files or {})
        self.user_dictionary = tuple(map(normalize, user_dictionary))
        self.tokens = list(dict.fromkeys([PAD, UNK, *tokens]))
        words = SHAPES if segmenter == "english+shapes" else words
        self.words = list(dict.fromkeys([PAD, UNK, *words])) if self.has_words else []
        self._token_ids = {token: index for index, token in enumerate(self.tokens)}

    @classmethod
    def open(cls, folder: Path, saved: dict[str, Any]) -> Self:
        """`saved` is the content of its `tokenizer_config.json`."""
        paths = (folder / name for name in (RULES_FILE, CODES_FILE, TERMS_FILE))
        return cls(
            **json.loads((folder / VOCABULARY_FILE).read_bytes()),
            **{name: saved[name] for name in OPTIONS},
            files={path.name: path.read_bytes() for path in paths if path.exists()},
        )

    @property
    def has_words(self) -> bool:
        return "+" in self.segmenter

    def fits(self, config: Settings) -> bool:
        has_rows = len(self.get_vocab()) <= config.vocab_size
        return has_rows and len(self.words) == config.word_vocab_size

    def get_vocab(self) -> dict[str, int]:
        return self._token_ids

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
        if not isinstance(text, str) or len(text) > _SURELY_SHORT:
            self.cut([text], first=number)
