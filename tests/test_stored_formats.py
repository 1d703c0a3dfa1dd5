"""What release 0.1's format 1 stored opens whole. The files were written by commit 55be3b2."""

import json

import pytest
from helpers import DATA, RECIPE

import hf_capsule

STORED = DATA / "format-1"
SCORES = json.loads((STORED / "scores.json").read_bytes())


@pytest.mark.parametrize("name", SCORES)
def test_a_checkpoint_gives_its_scores_before_and_after_an_export(name, tmp_path):
    for folder in (STORED / name, hf_capsule.export(STORED / name, tmp_path)):
        for text, expected in SCORES[name].items():
            found = hf_capsule.predict(folder, text, threshold=0)
            assert {one["label"]: one["score"] for one in found} == pytest.approx(
                expected, abs=1e-5
            )
    assert "## Results" in (tmp_path / "README.md").read_text()


def test_a_checkpoint_keeps_its_facts():
    model, tokenizer = hf_capsule.load(STORED / "coder")
    assert (model.config.language, model.config.level) == ("en", "category")
    assert model.config.restricted and tokenizer.restricted
    assert hf_capsule.private_words(STORED / "chinese").words


def test_a_prepared_data_set_is_scored_and_trained_on(tmp_path):
    results = hf_capsule.evaluate(STORED / "coder", STORED / "prepared")
    assert (results["rows"], results["micro_f1"]) == (20, 1)
    hf_capsule.train(STORED / "prepared", tmp_path, RECIPE, epochs=1, start_from=STORED / "coder")
    assert hf_capsule.load(tmp_path).config.label_titles["J45"] == "Asthma"
