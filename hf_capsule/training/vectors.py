"""A first vector for each word: trained here, read from a file, or taken from a hub encoder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np
import torch
from accelerate.state import PartialState
from torch import Tensor
from torch.nn import functional as F

from ..errors import CapsuleError
from ..model.embeddings import VECTOR_SCALE
from ..model.normalization import normalize
from ..remote import unreachable
from ..tables.sources import Source
from .recipe import Vectors

Found = dict[str, np.ndarray]


def find_vectors(
    settings: Vectors, words: Sequence[str], sentences: Sequence[list[str]], size: int, seed: int
) -> dict[str, Tensor]:
    """Vectors of `size` for those of `words` that the source knows."""
    if settings.source in ("file", "table", "encoder") and not settings.name:
        raise CapsuleError(f"Vectors from a {settings.source} need its `name` in the recipe.")
    if settings.source == "random" or not words:
        return {}
    if settings.source == "word2vec":
        found = _train_word2vec(words, sentences, size, seed)
    elif settings.source == "file":
        found = read_word2vec(Path(str(settings.name)), set(words))
    else:
        found = _from_encoder(str(settings.name), words, contextual=settings.source == "encoder")
    if not found:
        raise CapsuleError(f"{settings.name} has none of the data's words: use other vectors.")
    return dict(
        zip(found, _fit(torch.from_numpy(np.stack(list(found.values()))), size), strict=True)
    )


def _fit(vectors: Tensor, size: int) -> Tensor:
    """Centre, keep the `size` strongest directions, and bring to the model's scale."""
    vectors = vectors.float() - vectors.float().mean(0)
    if vectors.shape[1] > size:
        vectors = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors.flip(1)[:, :size]
    vectors = vectors * VECTOR_SCALE / vectors.std(correction=0).clamp(min=1e-9)
    return F.pad(vectors, (0, size - vectors.shape[1]))


def _train_word2vec(
    words: Sequence[str], sentences: Sequence[list[str]], size: int, seed: int
) -> Found:
    from gensim.models import Word2Vec
    from gensim.models.word2vec import MAX_WORDS_IN_BATCH as LONGEST

    parts = [text[at : at + LONGEST] for text in sentences for at in range(0, len(text), LONGEST)]
    wanted = set(words)
    model = Word2Vec(
        parts,
        vector_size=size,
        sg=1,
        epochs=int(np.clip(10_000_000 // sum(map(len, parts)), 2, 20)),
        trim_rule=lambda word, *_: 2 if word in wanted else 1,  # gensim's keep, and discard
        workers=1,  # more would make the result depend on thread timing
        seed=seed,
    )
    return {word: model.wv[word] for word in words if word in model.wv}


def read_word2vec(path: Path, wanted: set[str]) -> Found:
    """Stream a word2vec file, binary if named `.bin`, keeping only the `wanted` words.

    gensim's reader would hold them all, which for the PubMed vectors is 4 GB.
    """
    source, found = Source(path), {}
    with source.binary() as stream:
        try:
            binary = source.format == "bin"
            for raw, numbers in (_binary_entries if binary else _text_entries)(stream):
                word = normalize(raw.decode(errors="replace"))
                if word in wanted and word not in found:  # of "The" and "the", the commoner
                    found[word] = (
                        np.frombuffer(numbers, "<f4") if binary else np.array(numbers.split(), "f4")
                    )
            if len({len(vector) for vector in found.values()}) > 1:
                raise ValueError
        except ValueError:
            message = f"{path} is not a whole word2vec file: a binary one must be named *.bin."
            raise CapsuleError(message) from None
    return found


def _text_entries(stream: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    for number, line in enumerate(stream):
        if line.strip() and (number or len(line.split()) != 2):  # the header is optional
            word, numbers = line.split(None, 1)
            yield word, numbers


def _binary_entries(stream: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    count, size = map(int, stream.readline().split())
    buffer, start = b"", 0
    for _ in range(count):
        if len(buffer) - start < 4 * size + 4096:
            buffer, start = buffer[start:] + stream.read(2**22), 0
        space = buffer.index(b" ", start)
        word, start = buffer[start:space].lstrip(), space + 1 + 4 * size
        if start > len(buffer):
            raise ValueError
        yield word, buffer[space + 1 : start]


def open_encoder(name: str, auto_class: Any, **options: object) -> Any:
    try:
        return auto_class.from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        if Path(name).exists():
            raise CapsuleError(f"{name} is not the folder of an encoder: check it.") from error
        raise unreachable(name, error) from error


@torch.no_grad()
def _from_encoder(name: str, words: Sequence[str], contextual: bool) -> Found:
    """The mean of a word's pieces: their rows of the table, or the encoder's reading of them."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = (
        open_encoder(name, AutoTokenizer),
        open_encoder(name, AutoModel, use_kernels=False),
    )
    device, own = PartialState().device, tokenizer.get_vocab()
    encoder.to(device)
    spelled = tokenizer(list(words), add_special_tokens=False)["input_ids"]
    pieces = {
        word: [own[word]] if word in own and word.startswith("##") else ids[:32]
        for word, ids in zip(words, spelled, strict=True)
    }
    by_length: dict[int, list[str]] = {}
    for word, ids in pieces.items():
        if ids and tokenizer.unk_token_id not in ids:
            by_length.setdefault(len(ids), []).append(word)

    marks = tokenizer("")["input_ids"]  # such as [CLS] and [SEP]
    read = (
        (lambda ids: encoder(ids).last_hidden_state)
        if contextual
        else encoder.get_input_embeddings()
    )
    found: Found = {}
    for group in by_length.values():
        for start in range(0, len(group), 512):
            batch = group[start : start + 512]
            rows = [marks[:1] + pieces[w] + marks[1:] if contextual else pieces[w] for w in batch]
            vectors = read(torch.tensor(rows, device=device)).mean(1)
            found.update(zip(batch, vectors.float().cpu().numpy(), strict=True))
    return found
