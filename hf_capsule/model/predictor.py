"""Texts in, labels out: the one path behind the commands, the Python functions and the pipeline."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .configuration_capsule import CapsuleConfig
from .criteria import read_criteria
from .errors import CapsuleError
from .evidence import phrases
from .heads import Encoded
from .language import mismatch
from .modeling_capsule import CapsuleForSequenceClassification
from .proposals import propose
from .results import Prediction
from .segmentation import Tokens
from .selection import Selection
from .tokenization_capsule import CapsuleTokenizer

# A batch's tokens: as many as stay in a CPU's cache, and the most that eight long notes may take.
_BATCH_TOKENS = {"cpu": (4_096, 16_384), "other": (131_072, 131_072)}
_BATCH_SCORES = 2**17  # rows times labels, since each of those can have a capsule


class Predictor(NamedTuple):
    """A model with its tokenizer. It can be pickled, and unpacks as `(model, tokenizer)`.

    Example:
        >>> classify = hf_capsule.load("criteria-zh")
        >>> classify.predict(["年龄大于18岁"])[0][0]["label"]
        'Age'
    """

    model: CapsuleForSequenceClassification
    tokenizer: CapsuleTokenizer

    @property
    def config(self) -> CapsuleConfig:
        return self.model.config

    @property
    def is_coder(self) -> bool:
        """Whether it finds mentions, and is not a model that scores whole texts."""
        if not self.model.capsule.head.needs_codes:
            return False
        return (
            self.config.id2label[0] in self.tokenizer.coder.system.titles
        )  # else it has new labels

    @torch.inference_mode(False)  # evidence may need gradients
    @torch.no_grad()
    def predict(self, texts: Sequence[str], selection: Selection | None = None) -> list[Prediction]:
        """A prediction for each text, in order. A blank or foreign text gets no label."""
        selection = selection or Selection()
        if selection.criteria:
            if self.config.multi_label:
                raise CapsuleError(
                    "`criteria` is for a model that gives one label, as criteria-zh."
                )
            for number, text in enumerate(texts, 1):
                self.tokenizer.check_length(text, number)
            each = partial(self.predict, selection=replace(selection, criteria=False))
            return read_criteria(texts, each, partial(self.predict, selection=Selection(top_k=2)))
        if not self.is_coder:
            selection.check_without_mentions(self.config)
        tokens = self.tokenizer.cut(texts, offsets=selection.evidence or self.is_coder)
        predictions = [Prediction(skipped=self.refusal(text)) for text in texts]
        if self.is_coder and selection.evidence:
            for prediction in predictions:
                prediction.mentions = []
        read = [row for row, one in enumerate(predictions) if tokens[row].ids and not one.skipped]
        label = self._code if self.is_coder else self._score
        for rows, batch in self._batches(tokens, read):
            found = label(
                [texts[row] for row in rows], [tokens[row] for row in rows], batch, selection
            )
            for row, prediction in zip(rows, found, strict=True):
                predictions[row] = prediction
        return predictions

    def _score(
        self, texts: list[str], tokens: list[Tokens], batch: Encoded, selection: Selection
    ) -> Iterator[Prediction]:
        logits = self.model.classify(batch).float()
        scores = logits.sigmoid() if self.config.multi_label else logits.softmax(-1)
        for row, labels in enumerate(selection.choose(scores.cpu().numpy(), self.config)):
            if selection.evidence and labels:
                ids = [self.config.label2id[label["label"]] for label in labels]
                strengths = self._strengths(batch.one_text(row), ids)
                found = phrases(texts[row], tokens[row].word_offsets, strengths)
                for label, own in zip(labels, found, strict=True):
                    label["evidence"] = own
            yield labels

    def _code(
        self, texts: list[str], tokens: list[Tokens], batch: Encoded, selection: Selection
    ) -> Iterator[Prediction]:
        coder, words = self.tokenizer.coder, self.model.get_input_embeddings().weight
        vectors = self.model.capsule.head.leaves.all_vectors(words)
        insist = selection.top_k is not None
        for text, proposals in zip(texts, propose(self.model, batch, tokens, insist), strict=True):
            found = coder.reader.read(text, *proposals, vectors, insist)
            yield coder.predict(text, found, selection, self.config)

    def refusal(self, text: str) -> str | None:
        """Why the model would give this text no label, if it is in another language."""
        return mismatch(text, self.config.language, self.tokenizer.cutter.ids)

    @torch.no_grad()
    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """The calibrated logits [texts, labels], whatever the texts' language."""
        logits = np.empty((len(texts), self.config.num_labels), dtype=np.float32)
        for rows, batch in self._batches(self.tokenizer.cut(texts), range(len(texts))):
            logits[rows] = self.model.classify(batch).float().cpu().numpy()
        return logits

    def _batches(
        self, tokens: list[Tokens], rows: Sequence[int]
    ) -> Iterator[tuple[list[int], Encoded]]:
        """Texts of like length, batched: their row numbers, and their states."""
        order = sorted(rows, key=lambda row: len(tokens[row].ids), reverse=True)
        device, start = self.model.device, 0
        usual, most = _BATCH_TOKENS.get(device.type, _BATCH_TOKENS["other"])
        while start < len(order):
            width = max(len(tokens[order[start]].ids), 1)
            size = min(max(usual // width, 8), most // width)
            size = max(
                1, size if self.is_coder else min(size, _BATCH_SCORES // self.config.num_labels)
            )
            batch = order[start : start + size]
            ids, words = pad_rows([tokens[row].ids for row in batch], width).to(device), None
            if self.tokenizer.has_words:
                words = pad_rows([tokens[row].word_ids for row in batch], width).to(device)
            yield batch, self.model.capsule.encode(ids, word_input_ids=words)[0]
            start += size

    def _strengths(self, text: Encoded, labels: list[int]) -> np.ndarray:
        """How much each position of one text counts for each label: [labels, T], summing to 1.

        These are the couplings where the head routes to each label apart. Other heads have none,
        and get each state's gradient times its value.
        """
        head, ids = self.model.capsule.head, torch.tensor(labels, device=text.ids.device)
        if head.per_label and (couplings := head.couplings(text, ids)) is not None:
            strengths = couplings[0].T
        else:
            with torch.enable_grad():
                states = text.states.detach().requires_grad_()
                logits = self.model.classify(text._replace(states=states))[0, ids]
                slopes = [torch.autograd.grad(one, states, retain_graph=True)[0] for one in logits]
            strengths = (torch.cat(slopes) * text.states).sum(-1).relu()
        strengths = strengths.float()
        return (strengths / strengths.sum(-1, keepdim=True).clamp(min=1e-12)).cpu().numpy()


def pad_rows(rows: Sequence[Sequence[int] | np.ndarray], width: int) -> Tensor:
    padded = np.zeros((len(rows), width), dtype=np.int64)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return torch.from_numpy(padded)
