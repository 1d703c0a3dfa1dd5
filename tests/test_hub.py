"""A model's folder, with and without this package."""

import json
import re
import shutil

import pytest
import torch
from helpers import PROGRAMS, python, with_transformers
from huggingface_hub import ModelCard
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModel, AutoTokenizer, pipeline

import hf_capsule

TEXTS = ["血糖< 2.7 mmol/L", "年龄大于18岁", "签署知情同意书，并愿意配合随访"]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    return hf_capsule.export("criteria-zh", tmp_path_factory.mktemp("export") / "model")


@pytest.mark.parametrize("release", ["installed", "4.57", "5.0", "5.5"])
def test_without_the_package_it_loads_scores_fine_tunes_and_saves_again(
    release, exported, tmp_path
):
    done = python(
        PROGRAMS / "without_the_package.py",
        exported,
        json.dumps(TEXTS),
        cwd=tmp_path,
        env={"HF_HOME": str(tmp_path)} | with_transformers(release),
    )
    found = json.loads(done.stdout.splitlines()[-1])
    ours = [labels[0] for labels in hf_capsule.predict("criteria-zh", TEXTS)]
    for theirs in (found["stock"], found["coding"]):
        assert [one["label"] for one in theirs] == [one["label"] for one in ours]
        assert [one["score"] for one in theirs] == pytest.approx(
            [one["score"] for one in ours],
            abs=0.02,  # ours has 8-bit weights
        )
    assert found["tuned"] == ["LABEL_0", "LABEL_1", "LABEL_2"]
    assert hf_capsule.predict(tmp_path / "again", TEXTS[1])[0]["label"] == "LABEL_1"


def test_the_card_is_valid_and_its_snippet_runs_without_jieba(trained_multi, tmp_path):
    card = ModelCard.load(trained_multi / "README.md")
    results = json.loads((trained_multi / "training.json").read_text())["results"]
    assert {one.metric_type: one.metric_value for one in card.data.eval_results}[
        "micro_f1"
    ] == round(results["micro_f1"], 4)
    assert all(
        f"## {part}" in card.text
        for part in ("Use", "Results", "Data and its terms", "Recipe", "Limits")
    )
    snippet = re.search(r"```python\n(.*?)```", card.text, re.DOTALL)[1]
    blocked = "import sys; sys.modules['hf_capsule'] = sys.modules['jieba'] = None\n"
    done = python("-c", blocked + snippet, cwd=trained_multi, env={"HF_HOME": str(tmp_path)})
    assert done.stdout.startswith("[")


def test_with_the_package_a_folders_code_is_never_run(trained, tmp_path, cli):
    folder = shutil.copytree(trained, tmp_path / "model")
    for path in folder.glob("*.py"):
        path.write_text("raise SystemExit('the code ran')")
    assert isinstance(AutoConfig.from_pretrained(folder), hf_capsule.CapsuleConfig)
    assert isinstance(AutoModel.from_pretrained(folder), hf_capsule.CapsuleModel)
    assert isinstance(AutoTokenizer.from_pretrained(folder), hf_capsule.CapsuleTokenizer)
    assert pipeline("text-classification", str(folder))("angina")[0]["label"] == "heart"
    assert pipeline("medical-coding", str(folder))("angina")[0]["label"] == "heart"
    assert cli("export", folder, tmp_path / "export")[0] == 0
    assert "the code ran" not in (tmp_path / "export/modeling_capsule.py").read_text()


def test_the_coding_pipeline_turns_dropout_off_and_matches_the_stock_one(trained_multi):
    model, tokenizer = hf_capsule.load(trained_multi)
    code = pipeline("medical-coding", model=model.train(), tokenizer=tokenizer)
    text = "mild angina and stable eczema today"
    stock = {
        one["label"]: one["score"]
        for one in pipeline("text-classification", str(trained_multi))(text, top_k=None)
    }
    assert {one["label"]: one["score"] for one in code(text)} == pytest.approx(
        {k: stock[k] for k in ("heart", "skin")}, abs=1e-5
    )
    assert [len(labels) for labels in code(iter([text, " "]), top_k=3)] == [3, 0]
    assert "evidence" not in code(text, evidence=False)[0]


def test_half_precision_on_disk_loads_as_float32(exported):
    assert {weight.dtype for weight in load_file(exported / "model.safetensors").values()} == {
        torch.float16
    }
    assert AutoModel.from_pretrained(exported).dtype == torch.float32


def test_a_card_claims_no_scores_for_weights_that_have_changed(trained, tmp_path):
    model, tokenizer = hf_capsule.load(trained)
    hf_capsule.export((model, tokenizer), tmp_path)
    assert "## Results" in (tmp_path / "README.md").read_text()
    model.readout.output.bias.data += 1
    hf_capsule.export((model, tokenizer), tmp_path, overwrite=True)
    assert "## Results" not in (tmp_path / "README.md").read_text()
    assert not (tmp_path / "training.json").exists()
