"""Texts in, scores and labels out: the one path behind the pipeline, the commands and Python."""

from collections.abc import Iterator, Sequence
from typing import Any, NotRequired, TypedDict

import numpy as np
import torch
from torch import Tensor

from .evidence import Phrase, connection_strengths, phrases
from .heads import Encoded

# A batch's tokens: as many as stay in a CPU's cache, and the most that eight long notes may take.
_BATCH_TOKENS = {"cpu": (4_096, 16_384), "other": (131_072, 131_072)}
_BATCH_SCORES = 2**17  # rows times labels, since each of those can have a capsule


class Label(TypedDict):
    label: str
    score: float
    title: NotRequired[str]
    evidence: NotRequired[list[Phrase]]


def pad_rows(rows: Sequence[Sequence[int] | np.ndarray], width: int) -> Tensor:
    padded = np.zeros((len(rows), width), dtype=np.int64)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return torch.from_numpy(padded)


def _encoded_batches(model: Any, encoding: Any) -> Iterator[tuple[list[int], Encoded]]:
    """Texts of like length, batched: their row numbers, and their states."""
    lengths = [len(ids) for ids in encoding["input_ids"]]
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    device, start = model.device, 0
    usual, most = _BATCH_TOKENS.get(device.type, _BATCH_TOKENS["other"])
    names = [name for name in ("input_ids", "word_input_ids") if name in encoding]
    while start < len(order):
        width = max(lengths[order[start]], 1)
        size = min(max(usual // width, 8), most // width)
        size = max(1, min(size, _BATCH_SCORES // model.config.num_labels))
        rows = order[start : start + size]
        inputs = {n: pad_rows([encoding[n][row] for row in rows], width).to(device) for n in names}
        yield rows, model.capsule.encode(**inputs)[0]
        start += size


@torch.no_grad()
def compute_logits(model: Any, tokenizer: Any, texts: Sequence[str]) -> np.ndarray:
    """Logits [texts, labels], in the order given."""
    logits = np.empty((len(texts), model.config.num_labels), dtype=np.float32)
    for rows, batch in _encoded_batches(model, tokenizer(texts, return_attention_mask=False)):
        logits[rows] = model.classify(batch).float().cpu().numpy()
    return logits


@torch.no_grad()
def predict_labels(
    model: Any,
    tokenizer: Any,
    texts: Sequence[str],
    threshold: float | None = None,
    top_k: int | None = None,
    evidence: bool = False,
) -> list[list[Label]]:
    """Each text's labels, best first: the winner or, if multi-label, those over the threshold.

    `top_k` alone asks for the best k, whatever their scores. A blank text gets no label.
    """
    config = model.config
    if threshold is None:
        threshold = config.threshold if config.multi_label and top_k is None else 0.0
        top_k = top_k or (None if config.multi_label else 1)
    names, titles = config.id2label, config.label_titles or {}
    encoding = tokenizer(
        texts, return_attention_mask=False, return_offsets_mapping=evidence, whole_words=True
    )
    results: list[list[Label]] = [[] for _ in texts]

    for rows, batch in _encoded_batches(model, encoding):
        logits = model.classify(batch).float()
        scores = logits.sigmoid() if config.multi_label else logits.softmax(-1)
        counts = (scores >= threshold).sum(-1).clamp(max=top_k or len(names)) * batch.mask[:, 0]
        best, ids = scores.topk(int(counts.max()))
        ranked = zip(rows, counts.tolist(), ids.tolist(), best.tolist(), strict=True)
        for place, (row, count, row_ids, row_scores) in enumerate(ranked):
            for index, score in zip(row_ids[:count], row_scores, strict=False):
                label = Label(label=names[index], score=score)
                if label["label"] in titles:
                    label["title"] = titles[label["label"]]
                results[row].append(label)
            if evidence and count:
                strengths = connection_strengths(model, _one_text(batch, place), ids[place, :count])
                found = phrases(
                    texts[row], encoding["offset_mapping"][row], strengths.cpu().numpy()
                )
                for label, own in zip(results[row], found, strict=True):
                    label["evidence"] = own
    return results


def _one_text(batch: Encoded, place: int) -> Encoded:
    part = slice(place, place + 1), slice(int(batch.mask[place].sum()))
    states, vectors, ids, mask, label_vectors = batch
    return Encoded(states[part], vectors[part], ids[part], mask[part], label_vectors)
