"""Labelled rows that a recipe brings."""

import json

import pytest
import yaml
from helpers import RECIPE, write_csv

import hf_capsule
from hf_capsule.corpora import chip2019
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.training.extra import with_extra_examples
from hf_capsule.training.recipe import load_recipe

ITCHES = [{"text": f"pruritus {'and ' * n}today", "label": "Skin"} for n in range(20)]


def test_extra_rows_teach_but_are_not_counted_as_data(table, tmp_path):
    write_csv(tmp_path / "more.csv", ITCHES)
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(RECIPE | {"extra_examples": "more.csv"}))
    hf_capsule.train(table, tmp_path / "model", tmp_path / "recipe.yaml")

    (best,) = hf_capsule.predict(tmp_path / "model", "pruritus today")
    assert best["label"] == "skin" and best["score"] > 0.8
    record = json.loads((tmp_path / "model/training.json").read_text())
    assert sum(record["data"]["rows"].values()) == 150
    card = (tmp_path / "model/README.md").read_text()
    assert "rows of more.csv" in card and str(tmp_path) not in card


def test_other_labels_and_texts_that_the_data_has_are_left_out(tmp_path):
    corpus = load_corpus({"train": ITCHES[:2], "validation": ITCHES[2:3]})
    offered = [*ITCHES[:4], {"text": "a cough", "label": "lung"}]
    recipe = load_recipe({"extra_examples": str(write_csv(tmp_path / "more.csv", offered))})
    larger = with_extra_examples(corpus, recipe)
    assert [e.text for e in larger.splits["train"]] == [ITCHES[n]["text"] for n in (0, 1, 3)]
    assert len(corpus.splits["train"]) == 2


def test_a_missing_table_is_named(table, tmp_path):
    with pytest.raises(hf_capsule.CapsuleError, match=r"absent\.csv"):
        hf_capsule.train(table, tmp_path, RECIPE, settings={"extra_examples": "absent.csv"})


def test_the_synthetic_criteria_have_the_labels_of_chip2019():
    criteria = load_corpus(load_recipe("criteria-zh-distilled").extra_examples)
    assert set(criteria.labels) <= set(chip2019.TITLES)
    assert not criteria.multi_label
