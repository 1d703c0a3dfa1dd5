"""The bundled coder, and teaching it."""

import json
import shutil

import pytest
import yaml
from coding import CASES, failed_cases, read
from helpers import PROGRAMS, TORCHRUN, python, with_transformers, write_csv
from hypothesis import given
from hypothesis import strategies as st

import hf_capsule
from hf_capsule import CapsuleError
from hf_capsule.loading import PRETRAINED
from hf_capsule.model.rules import built_in_rules

NOTE = """HPI: Cough and fever for three days. Denies chest pain. Her father had colon cancer.
Allergies: penicillin (hives)
Possible sinusitis. Pneumonia. Call if confusion develops."""


@pytest.fixture(scope="module")
def coder():
    return hf_capsule.load("icd10-en")


def codes(model, text, **options):
    return {label["label"] for label in hf_capsule.predict(model, text, **options)}


def test_the_scope_and_level_decide_the_labels(coder):
    assert codes(coder, NOTE) == {"J18.9", "Z80.0", "Z88.0"}
    assert codes(coder, NOTE, scope="present") == {"J18.9", "R05.9", "R50.9", "Z88.0"}
    assert codes(coder, NOTE, scope="all", level="category") >= {"R07", "C18", "L50", "J32", "R41"}


def test_explain_lists_every_mention_and_says_why(cli):
    line = json.loads(cli("explain", "icd10-en", NOTE, "--json")[1])
    mentions = {one["text"]: one for one in line["mentions"]}
    statuses = {"chest pain": "denied", "colon cancer": "family", "sinusitis": "uncertain"}
    assert {text: mentions[text]["status"] for text in statuses} == statuses
    assert (mentions["hives"]["section"], mentions["Cough"]["section"]) == ("allergies", "history")
    assert mentions["fever"]["reason"] == "it is a usual symptom of J18.9"
    assert "reason" not in mentions["Pneumonia"]
    (made,) = [label for label in line["labels"] if "rule" in label]
    assert (made["label"], made["category"]) == ("Z80.0", "Z80")
    assert made["rule"].startswith("family history of C18")
    assert (
        "not coded: chest pain (R07.9): the note denies it" in cli("explain", "icd10-en", NOTE)[1]
    )


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("Sprain of the right wrist", "S63.501A"),
        ("Follow-up of a healing left clavicle fracture.", "S42.002D"),
        ("Bilateral knee pain", "M25.561 M25.562"),
        ("Atrial fibrillation, which is paroxysmal.", "I48.0"),
        ("diabtes", "E11.9"),
        ("HTN. Chronic diastolic heart failure.", "I11.0 I50.32"),
        ("Type 1 diabetes, gastroparesis and CKD stage 2", "E10.43 E10.22 K31.84 N18.2"),
        ("Type 1 diabetes. Type 2 diabetes. Type 2 diabetes.", "E11.9"),
        ("History of prostate cancer and of hypothyroidism.", "Z85.46 E03.9"),
        ("ROS: headache, heartburn.\nAssessment:\n1. Gout", "M10.9"),
        ("Discharge diagnoses:\n1. Probable viral meningitis", "A87.9"),
        ("Fell off a ladder.\nAssessment: Concussion.", "S06.0XAA W11.XXXA"),
        ("Dr. Addison started metformin and apixaban in Boston, MA.", ""),
    ],
)
def test_what_a_coder_would_report(coder, text, due):
    assert codes(coder, text) == set(due.split())


def test_it_keeps_its_accuracy_on_short_cases_of_every_kind(coder):
    assert len(failed_cases(coder, read(CASES))) <= 30


def test_the_bundled_coder_has_no_hospitals_habits(coder):
    assert not coder.config.code_shifts


def test_top_k_gives_a_lone_diagnosis_its_alternatives(coder):
    labels = hf_capsule.predict(coder, "anemia", top_k=3)
    assert (labels[0]["label"], len(labels)) == ("D64.9", 3)


WORDS = [
    "no",
    "left",
    "knee",
    "pain",
    "with",
    "Gout",
    "&gt;",
    "\n",
    ":",
    ",",
    "(",
    "血",
    "PCN",
    "allergy",
]


@given(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join))
def test_mentions_lie_apart_in_the_text_and_labels_are_billable(coder, text):
    labels = hf_capsule.explain(coder, text, top_k=4)
    edges = [edge for one in labels.mentions for edge in (one["start"], one["end"])]
    assert edges == sorted(edges)
    assert all(one["text"] == text[one["start"] : one["end"]] != "" for one in labels.mentions)
    assert all(coder.coder.system.is_billable(label["label"]) for label in labels)


def test_a_note_of_100_000_words_is_read_to_its_end(coder):
    note = "She was seen in the clinic again, with no fever. " * 10_000 + "She has psoriasis."
    (label,) = hf_capsule.explain(coder, note)
    assert (label["label"], label["evidence"][0]["text"]) == ("L40.9", "psoriasis")


def test_the_bundled_rules_are_the_packages_and_the_help_names_the_edition(coder, cli):
    assert (PRETRAINED / "icd10-en/rules.json").read_bytes() == built_in_rules("en")
    assert f"ICD-10-CM {coder.config.edition}" in cli("predict", "--help")[1]


@pytest.fixture(scope="module")
def exported(coder, tmp_path_factory):
    return hf_capsule.export(coder, tmp_path_factory.mktemp("coder"))


@pytest.mark.parametrize("release", ["installed", "4.57"])
def test_its_folder_does_it_all_without_the_package(release, coder, exported, tmp_path):
    texts = [NOTE, "Left ankle sprain", "COPD"]
    environment = {"HF_HOME": str(tmp_path)} | with_transformers(release)
    program = PROGRAMS / "without_the_package.py"
    done = python(program, exported, json.dumps(texts), cwd=tmp_path, env=environment)
    found = json.loads(done.stdout.splitlines()[-1])
    ours = [labels[0] for labels in hf_capsule.explain(coder, texts)]
    assert [one["label"] for one in found["coding"]] == [one["label"] for one in ours]
    assert [one["label"] for one in found["stock"][1:]] == ["S93", "J44"]


def test_edited_rules_take_effect(exported, tmp_path):
    path = shutil.copytree(exported, tmp_path / "own") / "rules.json"
    path.write_text(path.read_text().replace('"nil"', '"nil", "zilch"'))
    assert codes(exported, "Zilch regarding gout.") - codes(path.parent, "Zilch regarding gout.")


GOLD = [
    {"text": "Cough. Gout.", "labels": ["R05", "M10.9"]},
    {"text": "Asthma. Gout.", "labels": ["J45.20", "M10.9"]},
]


def test_evaluate_takes_the_golds_level_and_the_edition_rule(coder):
    assert hf_capsule.evaluate(coder, GOLD)["micro_f1"] == 0.75
    assert hf_capsule.evaluate(coder, GOLD, level="category")["micro_f1"] == 1
    assert hf_capsule.evaluate(coder, [{"text": "Gout", "labels": "M10"}])["level"] == "category"


def test_a_threshold_is_chosen_and_saved(cli, exported, trained_multi, tmp_path):
    folder, table = shutil.copytree(exported, tmp_path / "own"), write_csv(tmp_path / "t.csv", GOLD)
    command = ("evaluate", folder, "--data", table, "--json")
    chosen = json.loads(cli(*command, "--recall", 0.25, "--save-threshold")[1])
    assert 0.25 <= chosen["micro_recall"] < 0.75
    assert json.loads(cli(*command)[1])["micro_recall"] == chosen["micro_recall"]
    assert "the most is 0.750" in cli(*command, "--recall", 1)[2]
    with pytest.raises(CapsuleError, match="folder of your own"):
        hf_capsule.evaluate("icd10-en", GOLD, threshold=0.5, save_threshold=True)
    rows = [{"text": "angina", "labels": ["heart", "skin"]}, {"text": "wheeze", "labels": ["lung"]}]
    assert hf_capsule.evaluate(trained_multi, rows, recall=1)["micro_recall"] == 1


def test_a_model_of_whole_texts_has_no_scope(trained):
    with pytest.raises(CapsuleError, match="finds no mentions"):
        hf_capsule.predict(trained, "angina", scope="all")


def test_fine_tuning_learns_local_words_with_or_without_spans_and_keeps_every_code(tmp_path):
    frames = ["Seen on day {n} for {}.", "She has had {} for {n} days.", "Day {n}: {}, improving."]
    rows = []
    for n in range(10):
        for words, code in (("quoxley wobble", "H81.10"), ("asthma", "J45.909")):
            rows.append({"text": frames[n % 3].format(words, n=n), "labels": [code]})
    text = "Reports the purple jinks again."
    span = {"start": 12, "end": 24, "label": "I73.00"}
    rows += [{"id": n, "text": text, "labels": ["I73.00"], "spans": [span]} for n in range(10)]
    hf_capsule.train(rows, tmp_path)
    tuned = hf_capsule.load(tmp_path)
    found = [
        codes(tuned, f"She has {one}.") for one in ("quoxley wobble", "purple jinks", "scabies")
    ]
    assert found == [{"H81.10"}, {"I73.00"}, {"B86"}]
    for name in ("vocab.json", "codes.json.gz", "terms.json.gz"):
        assert (tmp_path / name).read_bytes() == (PRETRAINED / "icd10-en" / name).read_bytes()


def test_the_coders_recipe_runs_whole_under_two_processes(tmp_path):
    small = {
        "vectors": {"source": "random"},
        "model": {"embedding_size": 16, "hidden_size": 8, "routing_iterations": 2},
        "mentions": {"rows_per_epoch": 300},
        "training": {"epochs": 1, "batch_size": 64},
    }
    first = {"extends": "icd10-en-wording"} | small
    second = {"extends": "icd10-en", "start_from_recipe": "first.yaml"} | small
    for name, recipe in (("first", first), ("second", second)):
        (tmp_path / f"{name}.yaml").write_text(yaml.safe_dump(recipe))
    arguments = ["--recipe", "second.yaml", "--data", write_csv(tmp_path / "t.csv", GOLD)]
    done = python(*TORCHRUN, "-m", "hf_capsule", "train", *arguments, "--output", "m", cwd=tmp_path)
    assert "Training first first" in done.stderr
    assert codes(tmp_path / "m", "gout", top_k=1) == {"M10.9"}
