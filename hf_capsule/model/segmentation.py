"""Cutting text into numbered words, characters or a hub encoder's subwords."""

import re
import warnings
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, cast

from tokenizers import Encoding, Regex, Tokenizer, models, normalizers, pre_tokenizers

from .normalization import NORMALIZER, before_unescaping, normalize, unescape
from .results import Span

PAD, UNK = "[PAD]", "[UNK]"
PAD_ID, UNK_ID = 0, 1
MAX_CHARACTERS, MAX_TOKENS = 2_000_000, 300_000  # of one text
# What `english+shapes` says of each token: how its word is written, and if a line starts with it.
SHAPES = ("lower", "Title", "UPPER", "line lower", "line Title", "line UPPER", "##")
SEGMENTERS = ("english", "english+shapes", "jieba", "characters", "characters+jieba")
SEGMENTERS += ("characters+rjieba", "pretrained")
_WORD = r"[\p{L}\p{Nl}\p{No}&&[^\u3400-\u9fff]]+|\p{Nd}+|\S"  # letters, digits, or one mark
_LONGEST_WORD = 40  # a longer one is not worth spelling in pieces
_RUN = re.compile(r"\S{1,500}")  # bounded, because jieba is quadratic in a run of unknown words


class Tokens(NamedTuple):
    """One text as parallel lists. Those that do not apply, or were not asked for, are empty."""

    ids: list[int]
    word_ids: list[int]  # with `characters+jieba`, the id of each character's word
    offsets: list[Span]
    word_offsets: list[Span]  # of the word that each token is part of


class Cutter:
    """The work of `CapsuleTokenizer`, whose arguments these are."""

    def __init__(
        self,
        segmenter: str,
        ids: dict[str, int],
        words: Sequence[str],
        user_dictionary: tuple[str, ...],
        definition: str,
        hashed_words: int,
    ) -> None:
        self.segmenter, self.ids, self.hashed_words = segmenter, ids, hashed_words
        self.word_ids = {word: index for index, word in enumerate(words)}
        self.user_dictionary = user_dictionary
        if definition:
            self.backend = Tokenizer.from_str(definition)
            self.backend.no_truncation()
            self.backend.no_padding()
            steps = [NORMALIZER, normalizers.Strip(left=False), self.backend.normalizer]
            self.backend.normalizer = normalizers.Sequence([s for s in steps if s is not None])
        else:
            pieces = models.WordPiece(ids, unk_token=UNK, max_input_chars_per_word=_LONGEST_WORD)
            self.backend = Tokenizer(pieces)
            self.backend.normalizer = NORMALIZER
            unit = Regex(_WORD if segmenter.startswith("english") else r"\S")
            self.backend.pre_tokenizer = pre_tokenizers.Split(unit, "removed", invert=True)

    def words(self, text: str) -> list[str]:
        """A text's words, whether or not the vocabulary has them."""
        normal = normalize(text)
        if "jieba" not in self.segmenter:
            return [word for word, _ in self.backend.pre_tokenizer.pre_tokenize_str(normal)]
        cut = (_rjieba if "rjieba" in self.segmenter else _jieba)(self.user_dictionary).cut
        return [word for run in _RUN.findall(normal) for word in cut(run)]

    def word_id(self, word: str) -> int:
        """The id of a whole word. Hashed words take the vocabulary's last rows."""
        if word in self.ids or not self.hashed_words:
            return self.ids.get(word, UNK_ID)
        return len(self.ids) - 1 - zlib.crc32(word.encode()) % self.hashed_words

    def cut(self, texts: Sequence[str], offsets: bool) -> list[Tokens]:
        offsets |= self.segmenter == "english+shapes"
        self.backend.encode_special_tokens = True  # a "<s>" in a note is text
        encode = self.backend.encode_batch if offsets else self.backend.encode_batch_fast
        encodings = encode(list(map(unescape, texts)), add_special_tokens=False)
        return [self._tokens(*pair, offsets) for pair in zip(texts, encodings, strict=True)]

    def _tokens(self, text: str, encoding: Encoding, offsets: bool) -> Tokens:
        ids, word_ids = encoding.ids, []
        spans = before_unescaping(text, encoding.offsets) if offsets else []
        owners = cast(list[int], encoding.word_ids) if offsets else []
        if "jieba" in self.segmenter:  # the backend has cut characters, which jieba groups
            words = self.words(text)
            owners = [number for number, word in enumerate(words) for _ in word]
            if self.segmenter == "jieba":
                edges = pairwise(accumulate(map(len, words), initial=0)) if offsets else ()
                spans = [(spans[first][0], spans[last - 1][1]) for first, last in edges]
                return Tokens(list(map(self.word_id, words)), [], spans, spans)
            word_ids = [self.word_ids.get(words[owner], UNK_ID) for owner in owners]
        elif self.segmenter == "pretrained":
            ids = [self.ids.get(self.backend.id_to_token(own) or UNK, UNK_ID) for own in ids]
        elif self.segmenter == "english+shapes":
            words_at = _word_spans(spans, owners)
            return Tokens(ids, _shapes(text, words_at), spans, words_at)
        elif self.hashed_words:
            ids = list(map(self.word_id, self.words(text)))
        return Tokens(ids, word_ids, spans, _word_spans(spans, owners) if offsets else [])


def _shapes(text: str, word_spans: list[Span]) -> list[int]:
    """Each token's place in `SHAPES`, after PAD and UNK. "PAD" is a disease, and "pad" is not."""
    shapes, last_start, last_end = [], -1, 0
    for start, end in word_spans:
        if start == last_start:
            shapes.append(len(SHAPES) + 1)
            continue
        case = (2 if text[start:end].isupper() else 1) if text[start].isupper() else 0
        new_line = text[last_end:start].strip(" ") != ""
        shapes.append(2 + case + 3 * new_line)
        last_start, last_end = start, end
    return shapes


def _word_spans(spans: list[Span], owners: list[int]) -> list[Span]:
    words: dict[int, Span] = {}
    for owner, (start, end) in zip(owners, spans, strict=True):
        words[owner] = (words[owner][0], end) if owner in words else (start, end)
    return [words[owner] for owner in owners]


@lru_cache(maxsize=4)
def _jieba(user_dictionary: tuple[str, ...]) -> Any:
    """A segmenter of our own, so that one model's words never change how another cuts."""
    try:  # inside `try`, an import is not a requirement of every checkpoint
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about its use of `pkg_resources`
            import jieba
    except ImportError as error:
        raise ImportError("This tokenizer cuts Chinese words: run `pip install jieba`.") from error
    segmenter = jieba.Tokenizer()
    # `initialize` would log, and trust a cache file in the shared temporary folder.
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    segmenter.load_userdict(user_dictionary)
    return segmenter


@lru_cache(maxsize=4)
def _rjieba(user_dictionary: tuple[str, ...]) -> Any:
    """jieba, compiled. It cuts some sentences differently, so neither stands in for the other."""
    try:
        import rjieba
    except ImportError as error:
        raise ImportError("This tokenizer cuts Chinese words: run `pip install rjieba`.") from error
    segmenter = rjieba.Jieba()
    for word, *rest in map(str.split, user_dictionary):
        segmenter.add_word(word, next((int(one) for one in rest if one.isdigit()), None), None)
    return segmenter
