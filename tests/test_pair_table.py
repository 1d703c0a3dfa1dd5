"""The linear table beside the network."""

import json

import pytest
import torch
from helpers import CLUES, RECIPE, synthetic_rows, tiny_model
from torch.testing import assert_close
from transformers import AutoModel

import hf_capsule
from hf_capsule.model.pairs import pair_features

UNTRAINED = {"training.learning_rate": 1e-9, "training.epochs": 1, "pair_table.buckets": 1009}


@pytest.mark.parametrize("several", [False, True])
def test_the_table_alone_learns_the_clues(several, tmp_path):
    rows = synthetic_rows(300, several)
    assert hf_capsule.train(rows, tmp_path, RECIPE, settings=UNTRAINED)["micro_f1"] > 0.95
    found = hf_capsule.predict(tmp_path, CLUES.values(), top_k=1)
    assert [labels[0]["label"] for labels in found] == list(CLUES)
    assert not AutoModel.from_pretrained(tmp_path, output_loading_info=True)[1]["unexpected_keys"]


def test_it_tells_the_order_of_two_words(tmp_path):
    rows = [
        {"text": f"{'seen ' * n}{first} {second} today", "label": first}
        for first, second in (("cough", "fever"), ("fever", "cough"))
        for n in range(1, 30)
    ]
    hf_capsule.train(rows, tmp_path, RECIPE, settings=UNTRAINED)
    found = hf_capsule.predict(tmp_path, ["seen cough fever today", "seen fever cough today"])
    assert [labels[0]["label"] for labels in found] == ["cough", "fever"]


def test_fine_tuning_leaves_the_old_table_behind(table, tmp_path):
    hf_capsule.train(table, tmp_path / "old", RECIPE, settings=UNTRAINED)
    hf_capsule.train(table, tmp_path / "new", RECIPE, epochs=1, start_from=tmp_path / "old")
    assert hf_capsule.load(tmp_path / "new")[0].pairs is None


def test_stored_tables_keep_their_hash():
    ids = torch.tensor([[5, 9, 0]])
    buckets, weights = pair_features(ids, ids > 0, 65_521)
    assert buckets[weights > 0].tolist() == [64_998, 25_267, 64_998, 64_862]
    assert weights[weights > 0].tolist() == [0.5] * 4


def test_a_config_that_does_not_name_the_table_has_none(trained, tmp_path):
    config = hf_capsule.export(trained, tmp_path) / "config.json"
    saved = json.loads(config.read_text())
    del saved["pair_buckets"]
    config.write_text(json.dumps(saved))
    assert hf_capsule.predict(tmp_path, "angina") == hf_capsule.predict(trained, "angina")


def test_evidence_shows_what_the_table_alone_has_learned(tmp_path):
    hf_capsule.train(synthetic_rows(300), tmp_path, RECIPE, settings=UNTRAINED)
    (label,) = hf_capsule.explain(tmp_path, "the patient was seen, and has wheeze, and was stable")
    assert "wheeze" in label["evidence"][0]["text"]


def test_the_positions_scores_add_up_to_the_tables():
    table, ids = tiny_model(pair_buckets=31).pairs, torch.tensor([[5, 9, 4, 0], [7, 0, 0, 0]])
    assert_close(table.by_position(ids, ids > 0).sum(1) + table.bias, table(ids, ids > 0))
