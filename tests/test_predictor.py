"""The predictor, and the Python functions on it."""

import json
import pickle

import pandas as pd
import pytest
import torch
from datasets import Dataset
from helpers import DATA, tiny_model

import hf_capsule
from hf_capsule import CapsuleError, Selection
from hf_capsule.model.segmentation import MAX_TOKENS


@pytest.fixture(scope="module")
def bundled():
    return {name: hf_capsule.load(name) for name in ("icd10-en", "criteria-zh")}


def test_it_unpacks_and_survives_pickling(bundled):
    for predictor, text in zip(bundled.values(), ("Known asthma.", "年龄大于18岁"), strict=True):
        model, tokenizer = predictor
        expected = hf_capsule.explain((model, tokenizer), text)
        copy = pickle.loads(pickle.dumps(predictor))
        assert copy.predict([text], Selection(evidence=True)) == [expected] != [[]]


def test_a_frame_a_series_and_a_dataset_come_back_row_for_row(trained):
    frame = pd.DataFrame({"Note": ["mild angina", None, "wheeze"], "n": [1, 2, 3]}, index=[9, 9, 4])
    labelled = hf_capsule.predict(trained, frame)
    assert labelled[["Note", "n"]].equals(frame)
    assert labelled["predicted_label"].fillna("").tolist() == ["heart", "", "lung"]
    series = hf_capsule.predict(trained, frame["Note"])
    assert (series.index.tolist(), series.map(len).tolist()) == ([9, 9, 4], [1, 0, 1])
    rows = hf_capsule.explain(trained, Dataset.from_pandas(frame).select([2, 0, 1]))
    assert (list(rows["n"]), list(rows["predicted_label"])) == ([3, 1, 2], ["lung", "heart", None])
    assert rows[0]["predictions"][0]["evidence"][0]["text"] == "wheeze"


@pytest.mark.parametrize(
    ("name", "foreign", "own"),
    [
        (
            "icd10-en",
            [
                "Refiere dolor de rodilla y fiebre.",
                "Hipertensión arterial",
                "高血压三年",
                "Астма",
                "Le patient a une toux depuis hier.",
                "Seit Tagen Husten und Fieber.",
            ],
            ["asthma", "de Quervain tenosynovitis", "Ménière disease", "LE edema", "α thalassemia"],
        ),
        (
            "criteria-zh",
            ["Age over 18 years", "Signed informed consent", "高血圧の患者である"],
            ["ECOG 0-1", "HbA1c > 7%", "BMI 18-28 kg/m2", "Child-Pugh A", "Karnofsky评分≥70"],
        ),
    ],
)
def test_another_language_gets_a_reason_and_no_label(bundled, name, foreign, own):
    found = hf_capsule.predict(bundled[name], foreign + own, top_k=1)
    assert [bool(labels) for labels in found] == [False] * len(foreign) + [True] * len(own)
    assert all("is not in" in labels.skipped for labels in found[: len(foreign)])


def test_the_reason_reaches_every_output(cli, tmp_path):
    command = ("predict", "criteria-zh", "年龄大于18岁", "Age over 18 years")
    lines = list(map(json.loads, cli(*command, "--json")[1].splitlines()))
    assert ["skipped" in line for line in lines] == [False, True]
    assert "not in Chinese" in cli(*command)[1]
    assert "Row 2" in cli(*command, "--output", tmp_path / "out.csv")[2]
    assert pd.read_csv(tmp_path / "out.csv")["skipped"].notna().tolist() == [False, True]


@pytest.mark.parametrize("options", [{"top_k": 0}, {"top_k": -1}, {"threshold": 50}])
def test_a_senseless_option_is_refused(options, trained):
    with pytest.raises(CapsuleError, match="must be"):
        hf_capsule.predict(trained, "angina", **options)


def test_an_overlong_row_is_named_before_any_work(trained, monkeypatch):
    monkeypatch.setattr(hf_capsule.Predictor, "predict", None)
    with pytest.raises(CapsuleError, match="Row 601 has"):
        hf_capsule.predict(trained, ["angina"] * 600 + ["a " * (MAX_TOKENS + 1)])


def test_evidence_by_gradients_works_in_inference_mode(tmp_path):
    hf_capsule.export(
        (tiny_model(head="max_pool"), hf_capsule.CapsuleTokenizer(tokens="ab")), tmp_path
    )
    expected = hf_capsule.explain(tmp_path, "a b", top_k=3)
    with torch.inference_mode():
        assert hf_capsule.explain(tmp_path, "a b", top_k=3) == expected


@pytest.mark.parametrize(("name", "floor"), [("criteria-zh", 0.9), ("icd10-en", 0.85)])
def test_a_bundled_model_keeps_its_accuracy_on_unseen_synthetic_texts(bundled, name, floor):
    assert hf_capsule.evaluate(bundled[name], DATA / f"floor-{name}.tsv")["micro_f1"] >= floor
