import evaluate
import numpy as np
import pytest
from helpers import ROOT, tiny_model
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, softmax
from sklearn import metrics as reference

from hf_capsule import load_metric
from hf_capsule.evaluation.calibration import calibrate
from hf_capsule.evaluation.metrics import best_threshold, multi_label_metrics
from hf_capsule.evaluation.scoring import score

MULTI = {"problem_type": "multi_label_classification"}


def random_case(seed):
    draw = np.random.default_rng(seed)
    gold = draw.random((20, 14)) < 0.3
    gold[:, 0] |= ~gold.any(1)
    return draw.random(gold.shape) * 0.7 + 0.3 * gold, gold


def test_evaluate_modules_work_offline():
    by_path = evaluate.load(
        str(ROOT / "hf_capsule/evaluation/modules/single_label.py"), keep_in_memory=True
    )
    for module in (load_metric("single_label"), by_path):
        module.add_batch(predictions=[0, 0], references=[0, 1])
        results = module.compute(predictions=[1, 1], references=[1, 1], names=["a", "b"])
        assert results["accuracy"] == results["micro_f1"] == 0.75
        assert results["macro_f1"] == pytest.approx((2 / 3 + 0.8) / 2)
        assert [(row["label"], row["support"]) for row in results["per_class"]] == [
            ("a", 1),
            ("b", 3),
        ]
    assert (
        load_metric("multi_label").compute(predictions=[[0.9, 0.6]], references=[[1, 0]])[
            "micro_precision"
        ]
        == 0.5
    )


@given(st.integers(0, 1000))
def test_multi_label_metrics_match_their_definitions(seed):
    scores, gold = random_case(seed)
    results, seen = multi_label_metrics(scores, gold), gold.any(0)
    assert results["micro_f1"] == pytest.approx(
        reference.f1_score(gold, scores >= 0.5, average="micro")
    )
    assert results["macro_f1"] == pytest.approx(
        reference.f1_score(gold[:, seen], scores[:, seen] >= 0.5, average="macro")
    )
    assert results["macro_auc"] == pytest.approx(
        reference.roc_auc_score(gold[:, seen], scores[:, seen])
    )
    assert results["map"] == pytest.approx(
        reference.label_ranking_average_precision_score(gold, scores)
    )
    ranked = [row[np.argsort(-own)] for own, row in zip(scores, gold, strict=True)]
    assert results["top10_recall"] == pytest.approx(
        np.mean([r[: max(10, r.sum())].sum() / r.sum() for r in ranked])
    )
    assert results["precision_at_5"] == pytest.approx(np.mean([r[:5].mean() for r in ranked]))


@given(st.integers(0, 1000))
def test_no_threshold_beats_the_tuned_one(seed):
    scores, gold = random_case(seed)
    scores = scores.round(1)  # with ties

    def f1(cut):
        return 2 * (gold & (scores >= cut)).sum() / (gold.sum() + (scores >= cut).sum())

    assert f1(best_threshold(scores, gold)) == max(map(f1, np.unique(scores)))


def test_gold_labels_that_the_model_lacks_are_misses():
    config = tiny_model(**MULTI).config
    logits = np.array([[5.0, -5, -5], [-5, 5, -5]])
    counts = {"LABEL_0": 200, "LABEL_1": 3}
    results = score(config, logits, [["LABEL_0", "new"], ["LABEL_1"]], counts).results
    assert results["micro_recall"] == results["macro_f1"] == pytest.approx(2 / 3)
    assert (results["top10_recall"], results["unknown_gold_labels"]) == (0.75, 1)
    assert [(g["group"], g["recall"], g["macro_auc"]) for g in results["frequency_groups"]] == [
        ("0", 0, None),
        ("1-10", 1, 1),
        ("101+", 1, 1),
    ]


@pytest.mark.parametrize("several", [False, True])
def test_calibration_undoes_overconfidence(several):
    draw = np.random.default_rng(0)
    config, true = tiny_model(**MULTI if several else {}).config, draw.normal(size=(4000, 3))
    if several:
        gold = [
            np.array(config.labels)[row].tolist() for row in draw.random(true.shape) < expit(true)
        ]
    else:
        gold = [[str(draw.choice(config.labels, p=row))] for row in softmax(true, axis=1)]
    fitted = calibrate(config, 2 * true, gold)
    assert config.logit_scale == pytest.approx(0.5, abs=0.05)
    assert score(config, fitted, gold).results["calibration_error"] < 0.03
