import json
import pickle
import random
import shutil

import numpy as np
import pytest
import torch
from helpers import ARCHITECTURES, python, tiny_model
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file

import hf_capsule
from hf_capsule import Predictor, Selection
from hf_capsule.engine.graphs import GRAPHS_FILE, Graphs, OnnxEngine
from hf_capsule.loading import PRETRAINED

WORDS = [f"w{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
NOTE = "Left ankle sprain. Denies fever. Her mother had breast cancer. She has asthma and gout.\n"
EVIDENCE = Selection(top_k=2, evidence=True)


def texts(lengths):
    draw = random.Random(0)
    return [" ".join(draw.choices(WORDS, k=length)) for length in lengths]


def stored(folder, **settings):
    pair = tiny_model(**settings), hf_capsule.CapsuleTokenizer(tokens=WORDS)
    return Predictor(*pair), hf_capsule.load(hf_capsule.export(pair, folder), "cpu")


def on_onnxruntime(predictor, task="scores"):
    return isinstance(predictor.engine(task), OnnxEngine)


@pytest.fixture(scope="module")
def coder():
    return hf_capsule.load("icd10-en", "cpu")


@pytest.mark.parametrize("settings", ARCHITECTURES.values(), ids=ARCHITECTURES)
def test_both_engines_give_the_same_scores_and_evidence(settings, tmp_path):
    pytorch, graphs = stored(tmp_path, **settings)
    assert on_onnxruntime(graphs)
    assert on_onnxruntime(graphs, "evidence") == pytorch.model.capsule.head.per_label
    some = texts([0, 1, 7, 300, 2])
    np.testing.assert_allclose(graphs.logits(some), pytorch.logits(some), atol=1e-4)
    for ours, theirs in zip(*(p.predict(some, EVIDENCE) for p in (graphs, pytorch)), strict=True):
        ours, theirs = (
            [p["weight"] for one in own for p in one["evidence"]] for own in (ours, theirs)
        )
        assert ours == pytest.approx(theirs, abs=1e-3)


def test_in_8_bits_scores_are_close_and_do_not_depend_on_the_batch(tmp_path):
    pytorch, graphs = stored(tmp_path, int8=True)
    some = texts([1, 3, 9, 40, 41])
    together = graphs.logits(some)
    assert 0 < abs(together - pytorch.logits(some)).max() < 0.02
    np.testing.assert_allclose(together, [graphs.logits([text])[0] for text in some], atol=1e-6)


@pytest.mark.parametrize(("name", "text"), [("icd10-en", NOTE), ("criteria-zh", "年龄大于18岁")])
def test_a_bundled_model_explains_without_torch_or_transformers(name, text):
    script = """import sys
sys.modules["torch"] = sys.modules["transformers"] = None
from hf_capsule.cli import main
main()"""
    done = python("-c", script, "explain", name, text, "--json", env={"CUDA_VISIBLE_DEVICES": ""})
    ours = json.loads(done.stdout)["labels"]
    theirs = hf_capsule.explain(tuple(hf_capsule.load(name, "cpu")), text)
    assert [one["label"] for one in ours] == [one["label"] for one in theirs] != []
    assert [one["score"] for one in ours] == pytest.approx([o["score"] for o in theirs], abs=0.02)
    assert ours[0]["evidence"][0]["text"] == theirs[0]["evidence"][0]["text"]


def test_graphs_hold_no_weights_and_no_paths():
    for graph in Graphs.unpack(
        (PRETRAINED / "icd10-en" / GRAPHS_FILE).read_bytes()
    ).graphs.values():
        assert len(graph) < 200_000
        assert b".py" not in graph


def test_new_weights_or_settings_are_never_served_by_an_old_graph(tmp_path):
    pytorch, _ = stored(tmp_path)
    some, weights = texts([5]), load_file(tmp_path / "model.safetensors")
    weights["readout.output.bias"] += 1
    save_file(weights, tmp_path / "model.safetensors", {"format": "pt"})
    changed = hf_capsule.load(tmp_path, "cpu")
    assert on_onnxruntime(changed)
    np.testing.assert_allclose(changed.logits(some), pytorch.logits(some) + 1, atol=1e-5)

    pytorch.config.routing_iterations = 3
    pytorch.model.save_pretrained(tmp_path)
    assert not on_onnxruntime(hf_capsule.load(tmp_path, "cpu"))
    (tmp_path / GRAPHS_FILE).write_bytes(b"damaged")
    assert hf_capsule.predict(tmp_path, some[0])


def test_a_model_that_was_handed_out_predicts_from_then_on(tmp_path):
    pytorch, graphs = stored(tmp_path / "model")
    shutil.rmtree(tmp_path / "model")
    some, copy = texts([5]), pickle.loads(pickle.dumps(graphs))
    hf_capsule.export(graphs, tmp_path / "again")
    assert on_onnxruntime(graphs)
    model, _ = graphs
    with torch.no_grad():
        model.readout.output.bias += 1
    np.testing.assert_allclose(graphs.logits(some), pytorch.logits(some) + 1, atol=1e-5)
    np.testing.assert_allclose(copy.logits(some), pytorch.logits(some), atol=1e-5)


@given(st.lists(st.integers(0, 200), max_size=6))
def test_threads_and_neighbours_change_no_result(coder, repeats):
    notes = [NOTE[: 20 + count] * (1 + count // 3) for count in repeats]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "2")
        together = coder.predict(notes)
    for note, labels in zip(notes, together, strict=True):
        alone = {one["label"]: one["score"] for one in coder.predict([note])[0]}
        assert {one["label"]: one["score"] for one in labels} == pytest.approx(alone, abs=1e-3)


def test_a_long_note_is_read_in_parts_and_loses_no_mention(coder):
    short, long = coder.predict([NOTE, NOTE * 600], Selection(evidence=True))
    found = [(one["text"], one["status"]) for one in long.mentions]
    assert found == 600 * [(one["text"], one["status"]) for one in short.mentions]


def test_onnxruntimes_telemetry_never_starts(tmp_path):
    """It would leave its device's id and its queue of events in the home folder."""
    script = """import os
for name in ("ORT_DISABLE_TELEMETRY", "CI", "XDG_CACHE_HOME"):
    os.environ.pop(name, None)
import hf_capsule
hf_capsule.predict(hf_capsule.load("icd10-en", "cpu"), "COPD")"""
    python("-c", script, env={"HOME": str(tmp_path)})
    assert not list(tmp_path.iterdir())
