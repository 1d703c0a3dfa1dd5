"""From a user's table to labels, a validation split and a recipe."""

import json
import re

import pytest
from helpers import RECIPE, python, synthetic_rows, write_csv
from hypothesis import given
from hypothesis import strategies as st

import hf_capsule
from hf_capsule import CapsuleError, Columns
from hf_capsule.corpora.corpus import Example
from hf_capsule.corpora.holdout import hold_out
from hf_capsule.corpora.reading import load_corpus


def corpus_of(cells, column="label", **columns):
    return load_corpus(
        [{"text": f"t{n}", column: cell} for n, cell in enumerate(cells)], Columns(**columns)
    )


def labels_of(corpus):
    return [example.labels for example in corpus.splits["train"]]


@pytest.mark.parametrize(
    "rows",
    [
        *(
            [{"text": "x", "label": both}, {"text": "y", "label": "NA"}]
            for both in (
                ["NA", "None"],
                "NA; None",
                "NA|None",
                "NA,None",
                "['NA', 'None']",
                "NA;None;na",
            )
        ),
        [
            {"text": "x", "label": "NA"},
            {"text": "y", "label": "NA"},
            {"text": "x", "label": "None"},
        ],
        [
            {"id": 1, "text": "x", "label": "NA"},
            {"id": 1, "text": "", "label": "None"},
            {"id": 2, "text": "y", "label": "NA"},
        ],
        [
            {"id": 0, "text": "x", "NA": 1, "None": "1", "age": 50},
            {"id": 1, "text": "y", "NA": "TRUE", "None": 0, "age": 1},
        ],
    ],
)
def test_several_labels_in_every_form(rows):
    corpus = load_corpus(rows)
    assert (labels_of(corpus), corpus.multi_label) == ([["NA", "None"], ["NA"]], True)


def test_a_comma_inside_a_name_is_no_separator():
    corpus = corpus_of(["Pain, acute", "Pain, chronic", "Fever"])
    assert (len(corpus.labels), corpus.multi_label) == (3, False)


def test_a_comma_that_may_be_either_gets_a_question():
    cells = ["Pain", "Pain, chronic", "Fever, high"]
    with pytest.raises(CapsuleError, match="one label or several"):
        corpus_of(cells)
    assert len(corpus_of(cells, label_separator="none").labels) == 3


def test_icd_codes_are_spelled_and_described():
    corpus = corpus_of(["i509, e11", "I50.9"])
    assert labels_of(corpus) == [["I50.9", "E11"], ["I50.9"]]
    assert corpus.about.titles["I50.9"] == "Heart failure, unspecified"
    nine = corpus_of(["008", "250.00", "4280", "e8497"])
    assert (nine.labels, nine.about.code_system) == (["008", "250.00", "428.0", "E849.7"], "icd9")


def test_codes_of_either_icd_get_a_question():
    with pytest.raises(CapsuleError, match=r"ICD-9 or ICD-10\?.*--code-system"):
        corpus_of(["V45", "V58"])
    assert (
        "postprocedural"
        in corpus_of(["V45", "V58"], code_system="icd9").about.titles["V45"].lower()
    )


def test_numbered_classes_are_not_taken_for_icd_codes():
    assert corpus_of([f"C{n:02}" for n in range(1, 24)]).about.code_system is None


def test_descriptions_from_a_file(tmp_path):
    path = write_csv(
        tmp_path / "d.csv", [{"Label": "A", "Description": "heart disease"}], delimiter=";"
    )
    corpus = load_corpus(
        [{"text": "x", "label": "a"}, {"text": "y", "label": "b"}], descriptions=path
    )
    assert corpus.about.titles == {"a": "heart disease"}


def test_a_folder_of_notes_is_labelled_by_subfolders_or_a_table(tmp_path):
    for label in "ab":
        (tmp_path / label).mkdir()
        (tmp_path / label / f"note-{label}.txt").write_text(label)
    assert labels_of(load_corpus(tmp_path)) == [["a"], ["b"]]
    write_csv(tmp_path / "labels.csv", [{"id": "note-b", "labels": "x;y"}])
    assert [(e.text, e.labels) for e in load_corpus(tmp_path).splits["train"]] == [
        ("b", ["x", "y"])
    ]


@given(st.randoms(use_true_random=False))
def test_a_patient_and_copies_of_a_text_are_on_one_side_of_the_split(draw):
    examples = [
        Example(str(n), f"{draw.choice('tT')} {n % 130}", ["a"], str(draw.randrange(400) + n // 2))
        for n in range(150)
    ]
    kept, held = hold_out(examples, seed=0)
    assert sorted(kept + held) == sorted(examples)
    assert not {e.patient for e in kept} & {e.patient for e in held}
    assert not {e.text.lower() for e in kept} & {e.text.lower() for e in held}


@pytest.mark.parametrize("both", ["E11 J45", "E11\nJ45", "e11 / j45", "E11,J45", "E11、J45"])
def test_codes_are_parted_by_any_mark(both):
    assert labels_of(corpus_of([both, "I10"])) == [["E11", "J45"], ["I10"]]


def test_chinese_names_are_parted_and_qualified_names_are_not():
    assert labels_of(corpus_of(["高血压、糖尿病"])) == [["高血压", "糖尿病"]]
    cells = [f"{what}, {how}" for what in ("Pain", "Cough") for how in ("acute", "chronic")]
    assert corpus_of(cells).labels == corpus_of(cells, "labels").labels == sorted(cells)


def test_a_stray_label_among_codes_is_named(caplog):
    corpus = corpus_of(["E11", "J45", "I10"] * 5 + ["unknown"])
    assert corpus.about.code_system == "icd10"
    assert "'unknown'" in caplog.text


def test_a_blank_label_is_an_uncoded_row_unless_the_user_says_otherwise(caplog):
    cells = ["a;b", "", None, [], "a"]
    assert labels_of(corpus_of(cells, "labels")) == [["a", "b"], [], ["a"]]
    assert "Left out 2 train rows with no label" in caplog.text
    assert labels_of(corpus_of(cells, blank_is_none=True)) == [["a", "b"], [], [], [], ["a"]]


def test_record_and_encounter_numbers_are_recognised():
    row = {"MRN": "77", "Encounter #": "e1", "Note": "a cough for two days", "label": "a"}
    assert load_corpus([row]).splits["train"] == [Example("e1", row["Note"], ["a"], "77")]


def test_gold_of_the_other_icd_is_refused():
    with pytest.raises(CapsuleError, match="not ICD-10-CM codes but ICD-9-CM"):
        hf_capsule.evaluate("icd10-en", [{"text": "Gout.", "labels": "274.9; 428.0; V45.81"}])


def test_a_small_table_trains_on_every_row_and_claims_no_score(tmp_path):
    assert hf_capsule.train(synthetic_rows(30, several=True), tmp_path, RECIPE) == {}
    assert json.loads((tmp_path / "training.json").read_text())["data"]["rows"]["train"] == 30
    assert hf_capsule.load(tmp_path).config.threshold == 0.5
    card = (tmp_path / "README.md").read_text()
    assert "There is no score" in card and "F1" not in card


def test_a_perfect_score_on_few_rows_has_a_wide_interval(trained):
    low, high = json.loads((trained / "training.json").read_text())["results"]["intervals"][
        "accuracy"
    ]
    assert 0.8 < low < 0.9 and high == 1
    assert f"{low:.3f} to 1.000" in (trained / "README.md").read_text()


def test_spanish_gets_a_model_of_its_own_that_saves_none_of_its_words(tmp_path):
    clues = {"corazón": "dolor torácico", "pulmón": "tos con sibilancias"}
    rows = [
        {"text": f"El paciente Quijote acude por {clue} desde hace {n} días.", "label": label}
        for n in range(20)
        for label, clue in clues.items()
    ]
    hf_capsule.train(rows, tmp_path)
    assert "quijote" not in (tmp_path / "vocab.json").read_text()
    spanish, english = hf_capsule.predict(tmp_path, [rows[1]["text"], "He has had a cough."])
    assert (spanish[0]["label"], english) == ("pulmón", [])
    assert "not in Spanish" in english.skipped


OFFLINE = """
import socket, sys
def refuse(*args, **kwargs):
    print("NETWORK"); raise SystemExit(9)
socket.socket.connect = socket.getaddrinfo = refuse
from hf_capsule.cli import main
main(sys.argv[1:])
"""


def test_default_training_says_its_pick_and_leaves_nothing_behind(tmp_path):
    rows = [row | {"text": row["text"] + " quixote 64349339"} for row in synthetic_rows(100)]
    home = tmp_path / "home"
    home.mkdir()
    env = {"HOME": str(home), "HF_HOME": str(home), "TMPDIR": str(home), "HF_HUB_OFFLINE": "0"}
    arguments = [
        "train",
        "--data",
        write_csv(tmp_path / "n.csv", rows),
        "--output",
        tmp_path / "m",
        "--epochs",
        3,
    ]
    done = python("-c", OFFLINE, *arguments, env=env)
    assert "Picked the recipe fine-tune-en" in done.stderr
    assert "NETWORK" not in done.stdout
    written = [
        path for folder in (home, tmp_path / "m") for path in folder.rglob("*") if path.is_file()
    ]
    assert not any(re.search(b"quixote|64349339", path.read_bytes()) for path in written)
    assert "quixote" not in done.stdout + done.stderr
    assert json.loads((tmp_path / "m/training.json").read_text())["results"]["accuracy"] > 0.8


def test_chinese_text_gets_the_chinese_recipe(tmp_path):
    rows = [
        {"text": f"{text}{n}", "label": label}
        for n in range(15)
        for text, label in (("咳嗽", "肺"), ("胸痛", "心"))
    ]
    hf_capsule.train(rows, tmp_path, epochs=4)
    assert json.loads((tmp_path / "training.json").read_text())["recipe"]["name"] == "fine-tune-zh"
    assert hf_capsule.predict(tmp_path, "咳嗽")[0]["label"] == "肺"
