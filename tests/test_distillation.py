"""Learning from teachers."""

import pytest
import yaml
from helpers import CLUES, RECIPE, TORCHRUN, python, synthetic_rows, write_csv
from hypothesis import given
from hypothesis import strategies as st

import hf_capsule
from hf_capsule.corpora.corpus import Example
from hf_capsule.training import preparation
from hf_capsule.training.augmentation import augmented_texts


def labels_of_the_clues(model):
    return [labels[0]["label"] for labels in hf_capsule.predict(model, CLUES.values(), top_k=1)]


@pytest.mark.parametrize("several", [False, True])
def test_a_student_follows_its_teacher_against_the_gold(several, trained, trained_multi, tmp_path):
    wrong = {"heart": "lung", "lung": "skin", "skin": "heart"}
    rows = [
        {"text": row["text"], "labels": [wrong[n] for n in row.get("labels") or [row["label"]]]}
        for row in synthetic_rows(60, several)
    ]
    texts = write_csv(tmp_path / "more.csv", [{"text": r["text"]} for r in synthetic_rows(60)])
    teaching = {
        "teachers": [str(trained_multi if several else trained)],
        "unlabelled": str(texts),
        "augmented_per_epoch": 50,
        "gold_share": 0,
    }
    hf_capsule.train(rows, tmp_path / "student", RECIPE | {"distillation": teaching})
    assert labels_of_the_clues(tmp_path / "student") == list(CLUES)
    for name in ("README.md", "training.json"):
        assert str(tmp_path.parent) not in (tmp_path / "student" / name).read_text()


def test_teacher_recipes_are_trained_once_and_leave_nothing(table, tmp_path, monkeypatch):
    (tmp_path / "teacher.yaml").write_text(yaml.safe_dump(RECIPE))
    recipe = tmp_path / "student.yaml"
    recipe.write_text("{extends: teacher.yaml, distillation: {teacher_recipes: [teacher.yaml]}}")
    output = tmp_path / "student"
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(preparation, "taught_rows", lambda *arguments: 1 / 0)
        hf_capsule.train(table, output, recipe)
    assert len(list(output.glob("checkpoints/teachers/*/model.safetensors"))) == 1

    built, build = [], preparation.build_model
    monkeypatch.setattr(preparation, "build_model", lambda *a: built.append(a[0].name) or build(*a))
    assert hf_capsule.train(table, output, recipe, resume=True)["accuracy"] == 1
    assert built == ["student"]
    assert not any(path.is_dir() for path in output.iterdir())


def test_two_processes_train_a_teacher_and_its_student(table, tmp_path):
    (tmp_path / "teacher.yaml").write_text(yaml.safe_dump(RECIPE))
    teaching = "{teacher_recipes: [teacher.yaml], augmented_per_epoch: 20, gold_share: 0}"
    (tmp_path / "student.yaml").write_text(f"{{extends: teacher.yaml, distillation: {teaching}}}")
    arguments = ["--recipe", "student.yaml", "--data", table, "--output", "student"]
    python(*TORCHRUN, "-m", "hf_capsule", "train", *arguments, cwd=tmp_path)
    assert labels_of_the_clues(tmp_path / "student") == list(CLUES)


def test_a_student_also_learns_the_icd_wording_that_its_teacher_lacks(tmp_path):
    codes = {"heart": "I50", "lung": "J45", "skin": "L40"}
    rows = [row | {"labels": [codes[n] for n in row["labels"]]} for row in synthetic_rows(60, True)]
    hf_capsule.train(rows, tmp_path / "teacher", RECIPE)
    settings = {
        "distillation": {"teachers": [str(tmp_path / "teacher")], "augmented_per_epoch": 20},
        "icd_wording.notes_per_epoch": 200,
    }
    hf_capsule.train(rows, tmp_path / "student", RECIPE, settings=settings)
    found = hf_capsule.predict(tmp_path / "student", ["heart failure", "asthmatic"], top_k=1)
    assert [labels[0]["label"] for labels in found] == ["I50", "J45"]


def test_a_restricted_teacher_makes_a_restricted_student(table, tmp_path):
    hf_capsule.train(table, tmp_path / "teacher", RECIPE, epochs=1, restricted=True)
    teaching = {"distillation.teachers": [str(tmp_path / "teacher")]}
    hf_capsule.train(table, tmp_path / "student", RECIPE, epochs=1, settings=teaching)
    model, tokenizer = hf_capsule.load(tmp_path / "student")
    assert model.config.restricted and tokenizer.restricted


def test_a_teacher_of_other_labels_is_refused(table, tmp_path):
    with pytest.raises(hf_capsule.CapsuleError, match="other labels"):
        hf_capsule.train(table, tmp_path, RECIPE, settings={"distillation.teachers": ["icd10-en"]})


@given(
    st.lists(st.text("ab 血，.;\n", min_size=1).filter(str.strip), min_size=1), st.integers(0, 9)
)
def test_augmented_texts_are_seeded_and_made_of_the_training_texts(texts, seed):
    examples = [Example("", text, [text[0]]) for text in texts]
    made = augmented_texts(examples, 20, seed)
    assert made == augmented_texts(examples, 20, seed)
    assert set("".join(made)) <= set("".join(texts) + ", ，、或")
    assert max(map(len, made)) <= 2 * max(map(len, texts)) + 2


def test_the_criteria_recipe_runs_whole_under_two_processes(bert, tmp_path):
    small = "vectors: {source: random}\nword_vectors: {source: random}\ntraining: {epochs: 1}\n"
    recipes = {
        "bert": f"extends: criteria-zh-bert-teacher\npretrained_encoder: {bert}\n",
        "small": "extends: criteria-zh-teacher\n",
        "student": "extends: criteria-zh-distilled\n"
        "distillation: {teacher_recipes: [bert.yaml, small.yaml], augmented_per_epoch: 64}\n",
    }
    for name, text in recipes.items():
        (tmp_path / f"{name}.yaml").write_text(text + small)
    clues = {"Age": "年龄大于", "Consent": "签署知情同意书"}
    rows = [
        {"text": f"{clue}{n}", "label": label} for n in range(60) for label, clue in clues.items()
    ]
    arguments = ["--recipe", "student.yaml", "--data", write_csv(tmp_path / "t.csv", rows)]
    python(*TORCHRUN, "-m", "hf_capsule", "train", *arguments, "--output", "out", cwd=tmp_path)
    found = hf_capsule.predict(tmp_path / "out", clues.values())
    assert [labels[0]["label"] for labels in found] == list(clues)
