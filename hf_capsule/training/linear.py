"""Linear SVMs, and the one that fills a model's pair table."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from sklearn.svm import LinearSVC

from ..corpora.corpus import Example
from ..evaluation.scoring import gold_matrix
from ..model.pairs import PairTable, pair_features
from ..model.predictor import Predictor
from .recipe import Pairs


def fit_svm(
    features: sparse.spmatrix,
    examples: Sequence[Example],
    labels: list[str],
    certain: float,
    **settings: object,
) -> tuple[np.ndarray, np.ndarray]:
    """Weights [features, labels] and biases. A label of all texts, or none, scores ±`certain`."""
    targets, _ = gold_matrix(labels, [example.labels for example in examples])
    weights = np.zeros((features.shape[1], len(labels)))
    biases = np.where(targets.all(0), certain, -certain)
    for label in np.flatnonzero(targets.any(0) & ~targets.all(0)):
        svm = LinearSVC(random_state=0, **settings).fit(features, targets[:, label])
        weights[:, label], biases[label] = svm.coef_[0], svm.intercept_[0]
    return weights, biases


@torch.no_grad()
def add_pair_table(predictor: Predictor, examples: Sequence[Example], settings: Pairs) -> None:
    """Fitted apart from the network, so that the two make different mistakes."""
    model, config = predictor.model, predictor.model.config
    config.pair_buckets = settings.buckets
    texts = predictor.tokenizer.cut([example.text for example in examples])
    features = _features([text.ids[: config.reading_length] for text in texts], settings.buckets)
    weights, biases = fit_svm(features, examples, config.labels, certain=1.0, dual=True, tol=0.01)
    model.pairs = PairTable(config)
    model.pairs.weight.copy_(settings.weight * torch.from_numpy(weights))
    model.pairs.bias.copy_(settings.weight * torch.from_numpy(biases))


def _features(texts: list[list[int]], size: int) -> sparse.csr_matrix:
    rows = (torch.tensor([ids], dtype=torch.long) for ids in texts)
    found = [pair_features(ids, torch.ones_like(ids), size) for ids in rows]
    buckets, weights = (torch.cat(part, 1)[0].numpy() for part in zip(*found, strict=True))
    owners = np.repeat(np.arange(len(texts)), [2 * len(ids) for ids in texts])
    return sparse.csr_matrix((weights, (owners, buckets)), shape=(len(texts), size), dtype=float)
