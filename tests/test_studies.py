"""Comparing recipes."""

import json

import pytest
import yaml
from helpers import RECIPE, synthetic_rows
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import hf_capsule
from hf_capsule.studies import comparison
from hf_capsule.studies.statistics import significance
from hf_capsule.studies.study import load_study, study_names


@pytest.fixture
def recipe(tmp_path):
    path = tmp_path / "$<b>tiny$.yaml"
    path.write_text(yaml.safe_dump(RECIPE))
    return path


@pytest.mark.parametrize("name", study_names())
def test_a_bundled_study_names_recipes_and_settings_that_exist(name):
    assert len(load_study(name, {}).entries()) > 1


def test_a_study_resumes_and_reports(cli, table, recipe, tmp_path, monkeypatch):
    output, trained = tmp_path / "study", []

    def train(corpus, folder, *arguments, **options):
        trained.append(folder)
        if len(trained) == 3:
            raise KeyboardInterrupt
        hf_capsule.train(corpus, folder, *arguments, **options)

    monkeypatch.setattr(comparison, "train", train)
    command = ("compare", "--data", table, "--output", output, "--recipes", recipe, "tfidf-svm")
    command += ("--seeds", 0, 1, "--vary", "training.learning_rate=0.00001,0.02")
    assert cli(*command)[0] == 130
    code, printed, _ = cli(*command)
    assert (code, len(trained), len(set(trained))) == (0, 5, 4)
    assert "ANOVA" in printed

    report = json.loads((output / "comparison.json").read_text())
    slow, quick, svm = (model["scores"]["macro_f1"] for model in report["models"].values())
    assert slow["mean"] < quick["mean"] == svm["mean"] == 1
    assert (len(quick["runs"]), svm["deviation"]) == (2, None)
    assert [pair["difference"] for pair in report["pairs"]] == [pytest.approx(slow["mean"] - 1)]
    page = (output / "comparison.html").read_text()
    assert "<b>" not in page and "tfidf-svm is left out" in page
    assert page.count("$&lt;b&gt;tiny$ learning_rate=0.02") == 5  # three tables and two plots


def test_the_reported_rows_never_reach_training(recipe, tmp_path, monkeypatch):
    data = {"train": synthetic_rows(120, True), "validation": synthetic_rows(20, True, seed=1)}
    seen = set()

    def train(corpus, *arguments, **options):
        seen.update(example.text for rows in corpus.splits.values() for example in rows)
        hf_capsule.train(corpus, *arguments, **options)

    monkeypatch.setattr(comparison, "train", train)
    recipes = [str(recipe), "tfidf-svm"]
    report = hf_capsule.compare(data, tmp_path / "study", recipes=recipes, seeds=[0])
    assert seen == {row["text"] for row in data["train"]}
    assert (report["rows"]["reported"], report["anova"]) == (20, None)
    assert report["models"]["tfidf-svm"]["scores"]["micro_f1"]["mean"] > 0.9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Pass --recipes"),
        (("criteria-model",), "did you mean 'criteria-models'"),
        (("icd-models",), "no test split"),
        (("--recipes", "chip-cnn", "--vary", "training.epoch=1,2"), "no such setting"),
    ],
)
def test_a_mistake_is_refused_before_any_training(arguments, message, cli, table, tmp_path):
    code, _, errors = cli("compare", *arguments, "--data", table, "--output", tmp_path / "study")
    assert (code, message in errors, (tmp_path / "study").exists()) == (1, True, False)


SCORES = st.lists(st.integers(0, 99), min_size=2, max_size=5, unique=True)


@settings(max_examples=10)
@given(SCORES, SCORES)
def test_for_two_models_both_tests_are_students(first, second):
    found = significance({"first": first, "second": second, "run once": [5]})
    anova, (pair,) = found["anova"], found["pairs"]
    between, within = (anova[k]["squares"] / anova[k]["freedom"] for k in ("between", "within"))
    assert anova["f"] == pytest.approx(between / within, abs=1e-9)
    expected = stats.ttest_ind(first, second).pvalue
    assert (anova["p"], pair["p"]) == pytest.approx((expected, expected), abs=1e-6)
