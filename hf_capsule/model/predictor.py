"""Texts in, labels out: the one path behind the commands, the Python functions and the pipeline."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np

from .batching import batches, pad_rows, portions
from .coder import Coder
from .criteria import read_criteria
from .errors import CapsuleError
from .evidence import phrases
from .language import mismatch
from .proposals import LeafVectors, Proposed, propose, windows
from .results import Prediction
from .segmentation import Tokens
from .selection import Selection
from .settings import Settings
from .text_reader import TextReader

if TYPE_CHECKING:
    from .modeling_capsule import CapsuleForSequenceClassification
    from .tokenization_capsule import CapsuleTokenizer

_BATCH_SCORES = 2**17  # rows times labels, since each of those can have a capsule
Result = TypeVar("Result")


class Engine(Protocol):
    """Runs the network: the PyTorch model itself, or its graphs on onnxruntime."""

    def run(self, task: str, *arrays: np.ndarray) -> list[np.ndarray]: ...


class Predictor:
    """A model with its tokenizer. It can be pickled, and unpacks as `(model, tokenizer)`.

    Example:
        >>> classify = hf_capsule.load("criteria-zh")
        >>> classify.predict(["年龄大于18岁"])[0][0]["label"]
        'Age'
    """

    def __init__(
        self, model: "CapsuleForSequenceClassification", tokenizer: "CapsuleTokenizer"
    ) -> None:
        self.model, self.tokenizer = model, tokenizer

    def __iter__(self) -> Iterator[Any]:
        return iter((self.model, self.tokenizer))

    def __getitem__(self, index: int) -> Any:
        return (self.model, self.tokenizer)[index]

    @property
    def config(self) -> Settings:
        return self.model.config

    @property
    def reader(self) -> TextReader:
        return self.tokenizer

    @property
    def folder(self) -> Path | None:
        """That it was opened from."""
        return Path(self.model.name_or_path) if self.model.name_or_path else None

    @property
    def on_gpu(self) -> bool:
        return self.model.device.type != "cpu"

    @property
    def threads(self) -> int:
        """That share the texts. PyTorch shares out each product instead."""
        return 1

    def in_torch(self) -> "Predictor":
        """The same as transformers objects, for reading alone."""
        return self

    def weights(self) -> dict[str, np.ndarray]:
        weights = self.model.state_dict().items()
        return {k: (v.float() if v.is_floating_point() else v).cpu().numpy() for k, v in weights}

    def engine(self, task: str) -> Engine:
        return self.model

    def leaf_vectors(self) -> LeafVectors:
        """New ones for each call, since a model in memory may have been trained meanwhile."""
        return LeafVectors(lambda leaves: self.engine("leaves").run("leaves", leaves)[0])

    @property
    def coder(self) -> Coder:
        return self.reader.coder

    @property
    def is_coder(self) -> bool:
        """Whether it finds mentions. A coder that was given new labels scores whole texts."""
        return bool(self.config.leaf_count) and self.config.id2label[0] in self.coder.system.titles

    def refusal(self, text: str) -> str | None:
        """Why the model would give this text no label, if it is in another language."""
        return mismatch(text, self.config.language, self.reader.cutter.ids)

    def predict(self, texts: Sequence[str], selection: Selection | None = None) -> list[Prediction]:
        """A prediction for each text, in order. A blank or foreign text gets no label."""
        selection = selection or Selection()
        for number, text in enumerate(texts, 1):
            if selection.criteria or len(texts) > 1 or not isinstance(text, str):
                self.reader.check_length(text, number)  # one alone is checked as it is cut
        if selection.criteria:
            if self.config.multi_label:
                raise CapsuleError(
                    "`criteria` is for a model that gives one label, as criteria-zh."
                )
            each = partial(self.predict, selection=replace(selection, criteria=False))
            return read_criteria(texts, each, partial(self.predict, selection=Selection(top_k=2)))
        if self.is_coder:
            label = partial(
                self._code, selection=selection, vectors=self.leaf_vectors(), turn=threading.Lock()
            )
        else:
            selection.check_without_mentions(self.config)
            label = partial(self._score, selection=selection)

        refusals = list(map(self.refusal, texts))
        found = self._shared(label, [t for t, why in zip(texts, refusals, strict=True) if not why])
        predictions = [Prediction(skipped=why) if why else next(found) for why in refusals]
        for prediction in predictions if self.is_coder and selection.evidence else ():
            prediction.mentions = prediction.mentions or []
        return predictions

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """The calibrated logits [texts, labels], whatever the texts' language."""
        rows = self._shared(lambda own: list(self._logits(self.reader.cut(own))), texts)
        return np.array(list(rows), dtype=np.float32).reshape(-1, self.config.num_labels)

    def _shared(
        self, work: Callable[[list[str]], list[Result]], texts: Sequence[str]
    ) -> Iterator[Result]:
        """The result for each text, in order. Each thread takes a portion of like length."""
        parts = list(portions(list(map(len, texts)), self.on_gpu))
        given = [[texts[row] for row in rows] for rows in parts]
        if self.threads == 1 or len(parts) < 2:
            done = list(map(work, given))
        else:
            with ThreadPoolExecutor(self.threads) as pool:
                done = list(pool.map(work, given))
        results = dict(zip(chain(*parts), chain(*done), strict=True))
        return map(results.__getitem__, range(len(texts)))

    def _run(self, task: str, tokens: list[Tokens], *more: np.ndarray) -> list[np.ndarray]:
        ids = pad_rows([one.ids for one in tokens])
        words = pad_rows([one.word_ids for one in tokens]) if self.reader.has_words else ids
        return self.engine(task).run(task, ids, words, *more)

    def _logits(self, tokens: list[Tokens]) -> np.ndarray:
        logits = np.empty((len(tokens), self.config.num_labels), dtype=np.float32)
        most_rows = _BATCH_SCORES // logits.shape[1]
        for rows in batches([len(one.ids) for one in tokens], self.on_gpu, most_rows):
            logits[rows] = self._run("scores", [tokens[row] for row in rows])[0]
        return logits

    def _score(self, texts: list[str], selection: Selection) -> list[Prediction]:
        tokens = self.reader.cut(texts, offsets=selection.evidence)
        found = selection.choose(_scores(self._logits(tokens), self.config), self.config)
        for text, own, labels in zip(texts, tokens, found, strict=True):
            if not own.ids:
                labels.clear()
            elif selection.evidence and labels:
                ids = np.array([self.config.label2id[label["label"]] for label in labels], np.int64)
                (strengths,) = self._run("evidence", [own], ids)
                spans = own.word_offsets.tolist()
                for label, best in zip(labels, phrases(text, spans, strengths), strict=True):
                    label["evidence"] = best
        return found

    def _code(
        self, texts: list[str], selection: Selection, vectors: LeafVectors, turn: "threading.Lock"
    ) -> list[Prediction]:
        insist, coder = selection.top_k is not None, self.coder
        proposed, predictions = list(self.propose(texts, insist)), []
        with turn:  # threads that shared the interpreter would all finish, and then wait, together
            for text, own in zip(texts, proposed, strict=True):
                found = coder.reader.read(text, *own, vectors, insist)
                predictions.append(coder.predict(text, found, selection, self.config))
        return predictions

    def propose(self, texts: Sequence[str], insist: bool = False) -> Iterator[Proposed]:
        """What a coder's network makes of each text."""
        parts = list(map(list, map(windows, texts, self.reader.cut(texts, offsets=True))))
        tokens, proposed = list(chain(*parts)), dict[int, Proposed]()
        for rows in batches([len(one.ids) for one in tokens], self.on_gpu, len(tokens)):
            own = [tokens[row] for row in rows]
            found = propose(self._run("mentions", own), own, self.config.id2label, insist)
            proposed.update(zip(rows, found, strict=True))
        in_order = map(proposed.__getitem__, range(len(tokens)))
        for note_parts in parts:
            proposals, wholes = zip(*islice(in_order, len(note_parts)), strict=True)
            yield list(chain(*proposals)), wholes[0]


def _scores(logits: np.ndarray, config: Settings) -> np.ndarray:
    if config.multi_label:
        return np.exp(-np.logaddexp(0, -logits))
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)
