"""The bundled models' files; and ICD wording and evidence, for models that score whole texts."""

from pathlib import Path

import pytest
from helpers import ARCHITECTURES, RECIPE, ROOT, synthetic_rows, tiny_model
from hypothesis import given
from hypothesis import strategies as st

import hf_capsule
from hf_capsule.codes import icd, wording
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.loading import PRETRAINED
from hf_capsule.training.worded_notes import synthetic_notes


@pytest.mark.parametrize(("name", "megabytes"), [("criteria-zh", 15), ("icd10-en", 40)])
def test_a_bundled_model_is_small_and_its_card_is_current(name, megabytes, tmp_path):
    files = list((PRETRAINED / name).iterdir())
    assert sum(path.stat().st_size for path in files) <= megabytes * 10**6
    assert {path.suffix for path in files} <= {".json", ".gz", ".safetensors", ".zip"}
    card = hf_capsule.export(name, tmp_path) / "README.md"
    assert card.read_text() == Path(ROOT, f"model_cards/{name}.md").read_text()


@pytest.mark.parametrize(
    ("system", "codes"), [("icd9", ["428", "493", "274"]), ("icd10", ["I50", "J45", "M10"])]
)
def test_icd_wording_teaches_what_no_note_says(system, codes, tmp_path):
    spelled = dict(zip(("heart", "lung", "skin"), codes, strict=True))
    rows = [
        row | {"labels": [spelled[name] for name in row["labels"]]}
        for row in synthetic_rows(30, several=True)
    ]
    hf_capsule.train(rows, tmp_path, RECIPE, settings={"icd_wording.notes_per_epoch": 200})
    best = hf_capsule.predict(tmp_path, ["CHF", "asthma", "gout"], top_k=1)
    assert [labels[0]["label"] for labels in best] == codes


def test_the_usual_names_belong_to_real_categories_and_join_their_wording():
    assert set(wording._lists("icd10_names")) <= set(icd.code_system("icd10").categories)
    assert "urosepsis" in wording.phrases_for(["A41", "I50"], {}, "icd10")["A41"]


def test_short_synthetic_notes_favour_the_labels_that_the_data_uses():
    corpus = load_corpus([{"text": "a note", "labels": ["R50", "J45"]}])
    phrases = {code: {code: 1.0} for code in icd.code_system("icd10").categories}
    notes = synthetic_notes(phrases, corpus, 400, seed=0)
    short = [note for note in notes if len(note.labels) <= 4]
    usual = [note for note in short if set(note.labels) <= {"R50", "J45"}]
    assert 0.3 < len(usual) / len(short) < 0.7


@pytest.mark.parametrize("settings", ARCHITECTURES.values(), ids=ARCHITECTURES)
@given(
    text=st.lists(st.sampled_from(["Ａ", "b", "&gt;", " ", ".", "血", "\n"]), max_size=12).map(
        "".join
    )
)
def test_evidence_is_apart_in_order_and_in_the_users_text(settings, text):
    model = (
        tiny_model(**settings),
        hf_capsule.CapsuleTokenizer(tokens=["a", "b", "##a", "##b", "血"]),
    )
    for label in hf_capsule.explain(model, text, top_k=2):
        phrases = label["evidence"]
        assert all(
            phrase["text"] == text[phrase["start"] : phrase["end"]] != "" for phrase in phrases
        )
        weights = [phrase["weight"] for phrase in phrases]
        assert weights == sorted(weights, reverse=True)
        assert sum(weights) <= 1.001
        edges = [edge for span in sorted((p["start"], p["end"]) for p in phrases) for edge in span]
        assert edges == sorted(edges)
