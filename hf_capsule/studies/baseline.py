"""The model that any neural one should beat: a linear SVM on TF-IDF."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from ..corpora.corpus import Corpus
from ..evaluation.calibration import calibrate
from ..model.configuration_capsule import CapsuleConfig
from ..model.normalization import normalize
from ..model.settings import MULTI_LABEL, SINGLE_LABEL
from ..training.initial import language_of
from ..training.linear import fit_svm


class TfidfSvm:
    """On 1 to 3 characters for Chinese, else on 1 or 2 words. Calibrated as our models are."""

    def __init__(self, corpus: Corpus) -> None:
        train, validation = corpus.splits["train"], corpus.splits["validation"]
        self.config = CapsuleConfig(
            id2label=dict(enumerate(corpus.labels)),
            problem_type=MULTI_LABEL if corpus.multi_label else SINGLE_LABEL,
        )
        unit, longest = ("char", 3) if language_of(corpus) == "zh" else ("word", 2)
        self.features = TfidfVectorizer(
            analyzer=unit,
            ngram_range=(1, longest),
            sublinear_tf=True,
            preprocessor=normalize,
        )
        features = self.features.fit_transform(example.text for example in train)
        self.weights, self.biases = fit_svm(
            features, train, corpus.labels, certain=20.0, class_weight="balanced"
        )
        if validation:
            logits = self.logits([example.text for example in validation])
            calibrate(self.config, logits, [example.labels for example in validation])

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        logits = self.features.transform(texts) @ self.weights + self.biases
        return logits * self.config.logit_scale + self.config.logit_shift
