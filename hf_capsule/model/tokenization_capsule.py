"""A transformers tokenizer for Chinese and English clinical text."""

import json
from pathlib import Path
from typing import Any

from transformers import BatchEncoding, PreTrainedTokenizer
from transformers.tokenization_utils_base import TruncationStrategy
from transformers.utils import PaddingStrategy

from .code_table import CODES_FILE, TERMS_FILE
from .rules import RULES_FILE, built_in_rules
from .saving import Portable
from .segmentation import PAD, PAD_ID, UNK, UNK_ID
from .text_reader import LISTS, OPTIONS, VOCABULARY_FILE, TextReader

_FILES = {"rules_file": RULES_FILE, "codes_file": CODES_FILE, "terms_file": TERMS_FILE}


class CapsuleTokenizer(Portable, TextReader, PreTrainedTokenizer):
    """A `TextReader`, whose arguments it takes, with the interface of transformers."""

    vocab_files_names = {  # noqa: RUF012
        "vocab_file": VOCABULARY_FILE,
        "model_config": "config.json",
        **_FILES,
    }
    _auto_class = "AutoTokenizer"

    def __init__(
        self, vocab_file: str | None = None, model_config: str | None = None, **kwargs: Any
    ) -> None:
        own = {name: kwargs.pop(name) for name in (*LISTS, *OPTIONS, "files") if name in kwargs}
        if vocab_file is not None:
            own |= json.loads(Path(vocab_file).read_bytes())
        elif kwargs.get("name_or_path"):
            raise OSError(f"{kwargs['name_or_path']} has no {VOCABULARY_FILE}.")
        TextReader.__init__(self, **own)
        found = {name: path for key, name in _FILES.items() if (path := kwargs.pop(key, None))}
        self.files |= {name: Path(path).read_bytes() for name, path in found.items()}
        # The model's config holds the mark. Format 1 had a copy among the tokenizer's settings.
        config = json.loads(Path(model_config).read_bytes()) if model_config else {}
        self.restricted = kwargs.pop("restricted", False) or config.get("restricted", False)
        names = ["input_ids", "attention_mask", *["word_input_ids"] * self.has_words]
        defaults = {"pad_token": PAD, "unk_token": UNK, "model_input_names": names}
        options = {name: getattr(self, name) for name in OPTIONS}
        PreTrainedTokenizer.__init__(self, **defaults | options | kwargs)

    @property
    def vocab_size(self) -> int:
        return len(self.tokens)

    def get_vocab(self) -> dict[str, int]:
        return self._token_ids | self._added_tokens_encoder

    def _add_tokens(self, *args: Any, **kwargs: Any) -> int:
        added = super()._add_tokens(*args, **kwargs)
        self.__dict__.pop("cutter", None)
        return added

    def save_vocabulary(
        self, save_directory: str, filename_prefix: str | None = None
    ) -> tuple[str, ...]:
        saved = {name: getattr(self, name) for name in LISTS}
        files = self.files | {VOCABULARY_FILE: json.dumps(saved, ensure_ascii=False).encode()}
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
            columns["offset_mapping"] = [
                list(map(tuple, cut.offsets[kept].tolist())) for cut in cuts
            ]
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
