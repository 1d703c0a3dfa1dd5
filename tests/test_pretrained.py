"""Hub encoders under our heads."""

import json

import pytest
import torch
import transformers
from helpers import PROGRAMS, python, save_encoder, synthetic_rows
from hypothesis import given
from hypothesis import strategies as st

import hf_capsule
from hf_capsule.training.pretrained import adopt_encoder

TRAINING = {"epochs": 5, "batch_size": 8, "learning_rate": 0.02, "encoder_learning_rate": 0.01}


@pytest.fixture(scope="module")
def tuned(bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    recipe = {"pretrained_encoder": bert, "training": TRAINING}
    assert hf_capsule.train(synthetic_rows(150), folder, recipe)["accuracy"] > 0.9
    return folder


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "electra"])
def test_each_chunk_gets_the_states_that_the_encoder_itself_gives(kind, tmp_path):
    folder = save_encoder(kind, tmp_path)
    model, tokenizer = adopt_encoder(folder, None)
    own = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModel.from_pretrained(folder)
    texts = ["the patient has angina and was seen today with mild gout", "angina"]
    states = model.eval().capsule(**tokenizer(texts, padding=True, return_tensors="pt"))[0]
    for text, found in zip(texts, states, strict=True):
        opening, *ids, closing = own(text)["input_ids"]
        chunks = [[opening, *ids[at : at + 8], closing] for at in range(0, len(ids), 8)]
        expected = torch.cat([network(torch.tensor([chunk]))[0][0, 1:-1] for chunk in chunks])
        torch.testing.assert_close(found[: len(ids)], expected, atol=1e-5, rtol=0)


@pytest.fixture(scope="module", params=["bert", "roberta"])
def adopted(request, tmp_path_factory):
    return adopt_encoder(save_encoder(request.param, tmp_path_factory.mktemp("encoder")), None)


@given(st.lists(st.sampled_from(["Ａ", "the", "&gt;", " ", "血", "\n", "<s>"])).map("".join))
def test_evidence_lies_in_the_users_text_and_a_blank_gets_no_label(adopted, text):
    labels = hf_capsule.explain(adopted, text)
    assert len(labels) == bool(text.strip())
    for phrase in (phrase for label in labels for phrase in label["evidence"]):
        assert phrase["text"] == text[phrase["start"] : phrase["end"]]


@pytest.mark.parametrize(("frozen", "changed"), [(1, {"1"}), ("all", set())])
def test_frozen_layers_stay_as_they_were(frozen, changed, bert, tmp_path):
    training = {"epochs": 1, "frozen_layers": frozen, "adversarial": 1.0}
    hf_capsule.train(
        synthetic_rows(60), tmp_path, {"pretrained_encoder": bert, "training": training}
    )
    before, after = (
        m[0].capsule for m in (adopt_encoder(bert, None), hf_capsule.load(tmp_path, "cpu"))
    )
    assert torch.equal(before.embeddings.tokens.weight, after.embeddings.tokens.weight)
    old, new = before.encoder.state_dict(), after.encoder.state_dict()
    assert {name.split(".")[3] for name in old if not torch.equal(old[name], new[name])} == changed


def test_it_loads_without_the_package_or_the_encoders_folder(tuned, bert, tmp_path):
    assert not any(bert in path.read_text() for path in tuned.glob("*.[jm]*"))
    texts = ["mild angina", "the patient has wheeze", "eczema"]
    program = PROGRAMS / "without_the_package.py"
    done = python(program, tuned, json.dumps(texts), cwd=tmp_path, env={"HF_HOME": str(tmp_path)})
    found = json.loads(done.stdout.splitlines()[-1])["stock"]
    ours = [labels[0]["score"] for labels in hf_capsule.predict(tuned, texts)]
    assert [one["score"] for one in found] == pytest.approx(ours, abs=1e-5)


def test_it_can_be_started_from_with_new_labels(tuned, tmp_path):
    rows = [row | {"label": str(row["label"] == "lung")} for row in synthetic_rows(60)]
    hf_capsule.train(rows, tmp_path, {"training": TRAINING}, start_from=tuned)
    assert hf_capsule.predict(tmp_path, "has wheeze")[0]["label"] == "True"
