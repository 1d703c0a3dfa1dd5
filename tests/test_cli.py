import json
import re
import shutil

import pytest
from helpers import python, write_csv
from safetensors.torch import load_file, save_file


def assert_one_line_error(result, *words):
    code, out, err = result
    assert (code, out) == (1, "")
    assert err.startswith("error: ")
    assert err.count("\n") == 1
    assert all(word in err for word in words), err


def test_help_imports_nothing_heavy():
    done = python("-X", "importtime", "-m", "hf_capsule", "train", "--help")
    assert "--recipe" in done.stdout
    assert not any(name in done.stderr for name in ("torch", "numpy", "transformers", "yaml"))


def test_predicting_imports_nothing_that_only_training_needs():
    done = python(
        "-X", "importtime", "-m", "hf_capsule", "predict", "criteria-zh", "血糖< 2.7 mmol/L"
    )
    assert "Laboratory Examinations" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"gensim", "datasets", "evaluate", "matplotlib", "fastapi"}


def test_predict_prints_a_json_line_per_text_in_order(cli, trained):
    _, out, _ = cli(
        "predict", trained, "the patient was seen with eczema today", "--json", " ", "angina"
    )
    labels = [[one["label"] for one in json.loads(line)["labels"]] for line in out.splitlines()]
    assert labels == [["skin"], [], ["heart"]]


def test_explain_marks_the_phrase_and_disarms_escape_codes(cli, trained):
    _, out, _ = cli("explain", trained, "\033[2J the patient was seen. wheeze. and today")
    assert re.search(r"\[[^][]*wheeze[^][]*\]", out)
    assert "\033" not in out


def test_evaluate(cli, trained, table):
    results = json.loads(cli("evaluate", trained, "--data", table, "--json")[1])
    assert (results["rows"], results["macro_f1"]) == (150, 1)
    assert sum(row["support"] for row in results["per_class"]) == 150
    assert "macro_f1" in cli("evaluate", trained, "--data", table)[1]


def test_mistakes_get_one_line_that_names_the_fix(cli, trained, table, tmp_path):
    train = ("train", "--output", tmp_path / "out", "--data")
    assert_one_line_error(
        cli("predict", trained, "--input", tmp_path / "x.csv"), "x.csv", "check the path"
    )
    assert_one_line_error(cli("predict", "criteria-z", "a"), "did you mean 'criteria-zh'")
    assert_one_line_error(cli(*train, tmp_path / "x.csv"), "x.csv")
    assert_one_line_error(cli(*train, table, "--recipe", "chip-lsmt"), "did you mean 'chip-lstm'")
    assert_one_line_error(
        cli(*train, table, "--set", "training.epoch=1"), "training.epoch", "no such setting"
    )
    assert_one_line_error(cli("export", trained, trained), "--overwrite")
    wrong = write_csv(tmp_path / "wrong.csv", [{"text": "angina", "label": "haert"}])
    assert_one_line_error(cli("evaluate", trained, "--data", wrong), "did you mean 'heart'")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "name", ["model.safetensors", "config.json", "vocab.json", "tokenizer_config.json"]
)
@pytest.mark.parametrize("lost", [False, True])
def test_a_damaged_checkpoint_is_named(cli, trained, tmp_path, name, lost):
    path = shutil.copytree(trained, tmp_path / "model") / name
    path.unlink() if lost else path.write_bytes(path.read_bytes()[:-20])
    assert_one_line_error(cli("predict", path.parent, "angina"), str(path.parent))


def test_a_missing_weight_is_not_filled_at_random(cli, trained, tmp_path):
    path = shutil.copytree(trained, tmp_path / "model") / "model.safetensors"
    save_file(dict(list(load_file(path).items())[1:]), path)
    assert_one_line_error(cli("predict", path.parent, "angina"), "damaged")
