"""The model that any neural one should beat: a linear SVM on TF-IDF."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC

from ..data.corpus import Corpus
from ..evaluation.calibration import calibrate
from ..evaluation.scoring import gold_matrix
from ..model import CapsuleConfig
from ..model.configuration_capsule import MULTI_LABEL, SINGLE_LABEL
from ..model.normalization import normalize
from ..training.choice import is_chinese

_NEVER = -20.0  # the logit of a label that no training text has


class TfidfSvm:
    """On 1 to 3 characters for Chinese, else on 1 or 2 words. Calibrated as our models are."""

    def __init__(self, corpus: Corpus) -> None:
        train, validation = corpus.splits["train"], corpus.splits["validation"]
        self.config = CapsuleConfig(
            id2label=dict(enumerate(corpus.labels)),
            problem_type=MULTI_LABEL if corpus.multi_label else SINGLE_LABEL,
        )
        unit, longest = ("char", 3) if is_chinese(train) else ("word", 2)
        self.features = TfidfVectorizer(
            analyzer=unit,
            ngram_range=(1, longest),
            sublinear_tf=True,
            preprocessor=lambda text: normalize(text)[0],
        )
        targets, _ = gold_matrix(corpus.labels, [example.labels for example in train])
        self.learned = np.flatnonzero(targets.any(0) & ~targets.all(0))
        self.fixed = np.where(targets.all(0), -_NEVER, _NEVER)
        svm = OneVsRestClassifier(LinearSVC(class_weight="balanced", random_state=0))
        svm.fit(self.features.fit_transform(e.text for e in train), targets[:, self.learned])
        self.weights = np.concatenate([one.coef_ for one in svm.estimators_]).T.copy()
        self.biases = np.concatenate([one.intercept_ for one in svm.estimators_])
        logits = self.logits([example.text for example in validation])
        calibrate(self.config, logits, [example.labels for example in validation])

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        logits = np.tile(self.fixed, (len(texts), 1))
        logits[:, self.learned] = self.features.transform(texts) @ self.weights + self.biases
        return logits * self.config.logit_scale + self.config.logit_shift
