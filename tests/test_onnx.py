import json

import numpy as np
import pytest
import torch
from helpers import ARCHITECTURES, DATA, ROOT, python, tiny_model
from onnxruntime import InferenceSession

import hf_capsule


@pytest.mark.parametrize("settings", ARCHITECTURES.values(), ids=ARCHITECTURES)
def test_the_graph_takes_any_shape_and_gives_the_same_scores(settings, tmp_path):
    model = tiny_model(**settings)
    hf_capsule.export((model, hf_capsule.CapsuleTokenizer()), tmp_path, onnx=True)
    session = InferenceSession(tmp_path / "model.onnx")
    for lengths in ([0], [1], [300, 0, 7, 150, 2]):
        mask = (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).long()
        ids = torch.randint(1, 30, mask.shape) * mask
        (scores,) = session.run(
            ["scores"], {"input_ids": ids.numpy(), "attention_mask": mask.numpy()}
        )
        np.testing.assert_allclose(scores, model(ids, mask).logits.softmax(-1).detach(), atol=1e-4)


def test_a_coders_graph_scores_the_categories_of_its_mentions(tmp_path):
    model, tokenizer = coder = hf_capsule.load("icd10-en", "cpu")
    session = InferenceSession(hf_capsule.export(coder, tmp_path, onnx=True) / "model.onnx")
    inputs = tokenizer(
        ["She has asthma. She has gout. No fever.", ""], padding=True, return_tensors="pt"
    )
    (scores,) = session.run(["scores"], {name: ids.numpy() for name, ids in inputs.items()})
    np.testing.assert_allclose(scores, model(**inputs).logits.sigmoid().detach(), atol=1e-4)
    assert {model.config.id2label[at] for at in np.nonzero(scores > 0.5)[1]} == {
        "J45",
        "M10",
        "R50",
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [("criteria-zh", "年龄大于18岁"), (DATA / "format-1/coder", "Angina. No eczema.")],
)
def test_the_example_needs_no_torch(name, text, cli, tmp_path):
    assert cli("export", name, tmp_path / "model", "--onnx")[0] == 0
    script = f"""import runpy, sys
sys.modules["torch"] = sys.modules["hf_capsule"] = None
runpy.run_path({str(ROOT / "examples/onnx_predict.py")!r}, run_name="__main__")"""
    done = python("-c", script, tmp_path / "model", text, env={"HF_HOME": str(tmp_path)})
    expected = {label["label"]: label["score"] for label in hf_capsule.predict(name, text)}
    assert json.loads(done.stdout) == pytest.approx(expected, abs=1e-4)
