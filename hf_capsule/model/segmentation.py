"""Cutting text into numbered words, characters or a hub encoder's subwords."""

import re
import warnings
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Encoding, Regex, Tokenizer, models, normalizers, pre_tokenizers

from .normalization import NORMALIZER, before_unescaping, normalize, unescape
from .results import Span

PAD, UNK = "[PAD]", "[UNK]"
PAD_ID, UNK_ID = 0, 1
MAX_CHARACTERS, MAX_TOKENS = 2_000_000, 300_000  # of one text
# What `english+shapes` says of each token: how its word is written, and if a line starts with it.
SHAPES = ("lower", "Title", "UPPER", "line lower", "line Title", "line UPPER", "##")
SEGMENTERS = (
    "english",
    "english+shapes",
    "jieba",
    "characters",
    "characters+jieba",
    "characters+rjieba",
    "pretrained",
)
_WORD = r"[\p{L}\p{Nl}\p{No}&&[^\u3400-\u9fff]]+|\p{Nd}+|\S"  # letters, digits, or one mark
_LONGEST_WORD = 40  # a longer one is not worth spelling in pieces
_RUN = re.compile(r"\S{1,500}")  # bounded, because jieba is quadratic in a run of unknown words
_NO_SPANS = np.empty((0, 2), int)


class Tokens(NamedTuple):
    """One text as parallel sequences. Those that do not apply, or were not asked for, are empty."""

    ids: list[int]
    word_ids: list[int]  # with `characters+jieba`, the id of each character's word
    offsets: np.ndarray  # [tokens, 2]
    word_offsets: np.ndarray  # of the word that each token is part of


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
        if "jieba" in self.segmenter:
            return [self._chinese(text, offsets) for text in texts]
        offsets |= self.segmenter == "english+shapes"
        encodings = self._encode(texts, offsets)
        ids = [encoding.ids for encoding in encodings]
        if self.segmenter == "pretrained":
            ids = [list(map(self._own_ids.__getitem__, row)) for row in ids]
        elif self.hashed_words:
            ids = [list(map(self.word_id, self.words(text))) for text in texts]
        if not offsets:
            return [Tokens(row, [], _NO_SPANS, _NO_SPANS) for row in ids]

        # All the texts' tokens are placed together, as if the texts were one.
        counts = [len(encoding) for encoding in encodings]
        shifts = np.repeat(np.cumsum([0, *map(len, texts)])[:-1], counts)
        own = map(before_unescaping, texts, (encoding.offsets for encoding in encodings))
        spans = _span_array(chain.from_iterable(own))
        owners = np.fromiter(chain.from_iterable(e.word_ids for e in encodings), int) + shifts
        begins = np.diff(owners, prepend=-1) != 0
        words = _word_spans(spans, begins)
        shapes = []
        if self.segmenter == "english+shapes":
            shapes = _shapes("".join(texts), words + shifts[:, None], shifts, begins).tolist()
        edges = pairwise(accumulate(counts, initial=0))
        return [
            Tokens(row, shapes[first:last], spans[first:last], words[first:last])
            for row, (first, last) in zip(ids, edges, strict=True)
        ]

    def _encode(self, texts: Sequence[str], offsets: bool) -> list[Encoding]:
        self.backend.encode_special_tokens = True  # a "<s>" in a note is text
        encode = self.backend.encode_batch if offsets else self.backend.encode_batch_fast
        return encode(list(map(unescape, texts)), add_special_tokens=False)

    @cached_property
    def _own_ids(self) -> dict[int, int]:
        """Ours, for each of a hub tokenizer's."""
        return {at: self.ids.get(token, UNK_ID) for token, at in self.backend.get_vocab().items()}

    def _chinese(self, text: str, offsets: bool) -> Tokens:
        """jieba groups the characters, and the backend says where they are."""
        words, spans, word_spans = self.words(text), _NO_SPANS, _NO_SPANS
        if offsets:
            spans = _span_array(before_unescaping(text, self._encode([text], True)[0].offsets))
            begins = np.array([at == 0 for word in words for at in range(len(word))], bool)
            word_spans = _word_spans(spans, begins)
        if self.segmenter == "jieba":
            spans = word_spans[begins] if offsets else spans
            return Tokens(list(map(self.word_id, words)), [], spans, spans)
        ids = list(map(self.ids.get, "".join(words), repeat(UNK_ID)))
        known = self.word_ids.get
        return Tokens(ids, [known(word, UNK_ID) for word in words for _ in word], spans, word_spans)


def _span_array(spans: Iterable[Span]) -> np.ndarray:
    return np.fromiter(chain.from_iterable(spans), int).reshape(-1, 2)


def _word_spans(spans: np.ndarray, begins: np.ndarray) -> np.ndarray:
    """The span of each token's word, given which tokens begin one."""
    ends = np.roll(begins, -1)
    return np.stack([spans[begins, 0], spans[ends, 1]], 1)[begins.cumsum() - 1]


def _shapes(text: str, words: np.ndarray, floors: np.ndarray, begins: np.ndarray) -> np.ndarray:
    """Each token's place in `SHAPES`, after PAD and UNK. "PAD" is a disease, and "pad" is not.

    `floors` are where each token's own text starts.
    """
    letters = np.frombuffer(f"{text} ".encode("utf-32-le", "surrogatepass"), "<U1")
    small, marks = (
        np.concatenate([[0], flags.cumsum()])
        for flags in (np.strings.islower(letters), letters.view("<u4") != ord(" "))
    )
    starts, ends = words.T
    case = np.strings.isupper(letters[starts]) * np.where(small[starts] == small[ends], 2, 1)
    new_line = marks[starts] > marks[np.maximum(np.concatenate([[0], ends[:-1]]), floors)]
    return np.where(begins, 2 + case + 3 * new_line, len(SHAPES) + 1)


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
