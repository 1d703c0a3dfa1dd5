import json

import numpy as np
import pytest
import torch
from helpers import ARCHITECTURES, ROOT, python, tiny_model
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


@pytest.mark.parametrize(
    ("name", "text"), [("criteria-zh", "年龄大于18岁"), ("icd10-en", "Asthma and gout.")]
)
def test_the_example_needs_no_torch(name, text, cli, tmp_path):
    assert cli("export", name, tmp_path / "model", "--onnx")[0] == 0
    script = f"""import runpy, sys
sys.modules["torch"] = sys.modules["hf_capsule"] = None
runpy.run_path({str(ROOT / "examples/onnx_predict.py")!r}, run_name="__main__")"""
    done = python("-c", script, tmp_path / "model", text, env={"HF_HOME": str(tmp_path)})
    expected = {label["label"]: label["score"] for label in hf_capsule.predict(name, text)}
    assert json.loads(done.stdout) == pytest.approx(expected, abs=1e-4)
