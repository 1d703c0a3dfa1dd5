import json
import struct

import numpy as np
import pytest
import torch
import yaml
from accelerate.commands.config import load_config_from_file
from helpers import PROGRAMS, RECIPE, ROOT, TORCHRUN, python, synthetic_rows, write_csv
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file
from torch.testing import assert_close
from transformers import BertConfig, BertModel, BertTokenizer, Trainer

import hf_capsule
from hf_capsule import CapsuleError
from hf_capsule.training import finishing, preparation
from hf_capsule.training.batches import LengthSampler
from hf_capsule.training.recipe import Vectors, bundled_recipes, load_recipe
from hf_capsule.training.sources import EVERY_EPOCH
from hf_capsule.training.vectors import find_vectors, read_word2vec


def weights(folder):
    return load_file(folder / "model.safetensors")


def record(folder):
    return json.loads((folder / "training.json").read_text())


def test_training_learns_and_leaves_only_a_hub_folder(trained, trained_multi):
    assert record(trained)["results"]["macro_f1"] == 1
    assert record(trained_multi)["results"]["micro_f1"] > 0.95
    assert {path.suffix for path in trained.iterdir()} == {
        ".json",
        ".md",
        ".py",
        ".safetensors",
        ".svg",
        ".zip",
    }


def test_the_seed_decides_the_result(trained, table, tmp_path):
    for seed in (0, 1):
        hf_capsule.train(table, tmp_path / str(seed), RECIPE, seed=seed)
    assert_close(weights(tmp_path / "0"), weights(trained), rtol=0, atol=0)
    assert not torch.equal(*(weights(tmp_path / s)["capsule.labels.weight"] for s in "01"))


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("owner", "method", "call"),
    [
        (preparation, "write_rows", 2),  # before the first step
        (Trainer, "training_step", 3),  # before the first checkpoint
        (Trainer, "training_step", 2 * 30),  # within the second epoch
        (Trainer, "_save_rng_state", 3),  # in the middle of a save, at an epoch's end
        (Trainer, "_save_rng_state", 4),  # and of the one after it
        (finishing, "write_folder", 1),  # after stopping early
    ],
)
def test_a_killed_run_resumes_to_the_same_result(owner, method, call, table, tmp_path, monkeypatch):
    settings = {"training.save_steps": 7, "training.adversarial": 1, "training.patience": 1}
    hf_capsule.train(table, tmp_path / "whole", RECIPE, settings=settings)
    assert len(record(tmp_path / "whole")["history"]) < 2 * 4  # it did stop early

    original, calls = getattr(owner, method), iter(range(1, 10**6))

    def dying(*args, **kwargs):
        if next(calls) == call:
            raise Killed
        return original(*args, **kwargs)

    monkeypatch.setattr(owner, method, dying)
    with pytest.raises(Killed):
        hf_capsule.train(table, tmp_path / "killed", RECIPE, settings=settings)
    if method != "write_rows":
        with pytest.raises(CapsuleError, match="began with other recipe"):
            hf_capsule.train(table, tmp_path / "killed", RECIPE, resume=True)
    hf_capsule.train(table, tmp_path / "killed", RECIPE, settings=settings, resume=True)
    assert_close(weights(tmp_path / "killed"), weights(tmp_path / "whole"), rtol=0, atol=0)
    assert record(tmp_path / "killed")["results"] == record(tmp_path / "whole")["results"]


def test_a_used_folder_is_not_overwritten_unasked(trained, table, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for folder, options in ((trained, {}), (tmp_path, {}), (tmp_path, {"resume": True})):
        with pytest.raises(CapsuleError, match="--overwrite"):
            hf_capsule.train(table, folder, RECIPE, **options)
    (tmp_path / "other/checkpoints/checkpoint-5").mkdir(parents=True)
    with pytest.raises(CapsuleError, match="not from this command"):
        hf_capsule.train(table, tmp_path / "other", RECIPE, resume=True)
    assert hf_capsule.train(table, trained, RECIPE, resume=True) == record(trained)["results"]
    hf_capsule.train(table, tmp_path, RECIPE, epochs=1, overwrite=True)
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_two_processes_agree_with_one_and_survive_a_killed_rank(tmp_path):
    table = write_csv(tmp_path / "notes.csv", synthetic_rows(210))
    changes = {
        "model.dropout": 0,
        "training.adversarial": 1,
        "training.save_steps": 5,
        "training.epochs": 2,
    }
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(load_recipe(RECIPE, changes).model_dump()))
    command = [
        *TORCHRUN,
        PROGRAMS / "watched_rank.py",
        "train",
        "--recipe",
        "recipe.yaml",
        "--data",
        table,
        "--output",
        "two",
    ]
    assert python(*command, env={"DIE_AT": "13"}, cwd=tmp_path, check=False).returncode
    python(*command, "--resume", env={"DIE_AT": "0"}, cwd=tmp_path)

    (first, scored, steps), (second, _, _) = (
        torch.load(tmp_path / f"rank{rank}.pt") for rank in (0, 1)
    )
    assert steps[0] == 11  # only the steps since the last checkpoint were lost
    assert_close(first, second, rtol=0, atol=0)
    assert scored == [21, 21]  # an odd number of rows, each scored once
    hf_capsule.train(table, tmp_path / "one", tmp_path / "recipe.yaml")
    assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"), rtol=0, atol=1e-3)


def test_two_processes_share_a_prediction(trained, table, tmp_path):
    python(
        *TORCHRUN,
        "-m",
        "hf_capsule",
        "predict",
        trained,
        "--input",
        table,
        "--output",
        tmp_path / "two.jsonl",
    )
    rows = [json.loads(line) for line in (tmp_path / "two.jsonl").read_text().splitlines()]
    alone = hf_capsule.predict(trained, input=table)
    assert [row["id"] for row in rows] == [f"n{number}" for number in range(150)]
    assert [row["predicted_score"] for row in rows] == pytest.approx(
        [one[0]["score"] for one in alone], abs=1e-5
    )


def test_accelerate_launch_is_the_same_code_path(trained, table, tmp_path):
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    arguments = [
        "--recipe",
        tmp_path / "recipe.yaml",
        "--data",
        table,
        "--output",
        tmp_path / "model",
    ]
    python("-m", "accelerate.commands.launch", "--cpu", ROOT / "examples/train.py", *arguments)
    assert_close(weights(tmp_path / "model"), weights(trained), rtol=0, atol=0)


@given(st.lists(st.integers(1, 500), min_size=1, max_size=200), st.integers(0, 3))
def test_batches_cover_the_rows_and_do_not_depend_on_the_processes(lengths, epoch):
    orders = []
    for processes in (1, 2):
        sampler = LengthSampler(
            np.array(lengths), np.full(len(lengths), EVERY_EPOCH), 4, processes, seed=1
        )
        sampler.epoch = epoch
        orders.append(np.reshape(list(sampler), (-1, 4)))
    assert set(orders[0].ravel()) == set(range(len(lengths)))
    assert (np.sort(orders[0]) == np.sort(orders[1])).all()
    sizes = np.array(lengths)[orders[1]]
    assert (abs(sizes[:, :2].sum(1) - sizes[:, 2:].sum(1)) <= np.ptp(sizes, axis=1)).all()


@pytest.mark.parametrize("name", [n for n in bundled_recipes() if not load_recipe(n).mentions])
def test_every_recipe_trains(name, bert, tmp_path):
    rows = synthetic_rows(100, several=not name.startswith(("chip", "criteria")))
    small = {
        "vectors.source": "random",
        "word_vectors.source": "random",
        "icd_wording": None,
        "model.hidden_size": 8,
    }
    recipe = load_recipe(name)
    if recipe.pretrained_encoder:
        small["pretrained_encoder"] = bert
    if recipe.distillation:
        assert set(recipe.distillation.teacher_recipes) <= set(bundled_recipes())
        small["distillation"] = None
    results = hf_capsule.train(rows, tmp_path, name, epochs=1, settings=small)
    assert np.isfinite(results["loss"])
    assert hf_capsule.predict(tmp_path, "angina", top_k=1)[0]["label"] in {"heart", "lung", "skin"}


def test_the_vocabulary_omits_rare_words_and_the_validation_split(tmp_path):
    rows = [row | {"patient": row["id"]} for row in synthetic_rows(60)]
    rows += [
        {"text": f"mr quixote angina {'and ' * n}", "label": "heart", "patient": "q"}
        for n in range(9)
    ]
    validation = [{"text": f"zebra wheeze {n}", "label": "lung"} for n in range(9)]
    hf_capsule.train(
        {"train": rows, "validation": validation},
        tmp_path,
        RECIPE,
        epochs=1,
        settings={"vectors.source": "word2vec"},
    )
    saved = "".join(
        path.read_text()
        for path in tmp_path.iterdir()
        if path.suffix not in (".safetensors", ".zip")
    )
    assert "angina" in saved
    assert "quixote" not in saved
    assert "zebra" not in saved


def test_starting_from_a_model_keeps_its_labels_knowledge_and_restriction(table, tmp_path):
    hf_capsule.train(table, tmp_path / "base", RECIPE, restricted=True)
    rows = [row for row in synthetic_rows(60) if row["label"] != "heart"]
    rows += [{"text": f"cataract {'and ' * n}", "label": "eye"} for n in range(10)]
    barely = {"training": {"epochs": 1, "learning_rate": 1e-6}}
    hf_capsule.train(rows, tmp_path / "new", barely, start_from=tmp_path / "base")
    model, tokenizer = hf_capsule.load(tmp_path / "new")
    assert model.config.labels == ["eye", "lung", "skin"]
    assert hf_capsule.predict((model, tokenizer), "mild eczema today")[0]["label"] == "skin"
    assert "cataract" in tokenizer.get_vocab()
    assert model.config.restricted and tokenizer.restricted
    assert str(tmp_path) not in (tmp_path / "new/training.json").read_text()


def test_word2vec_files_give_only_the_words_needed(tmp_path):
    entries = {"Fever": (1.0, 2.0), "fever": (9.0, 9.0), "血糖": (3.0, 4.0), "other": (5.0, 6.0)}
    (tmp_path / "v.txt").write_text(
        "4 2\n" + "".join(f"{w} {a} {b}\n" for w, (a, b) in entries.items())
    )
    binary = b"4 2\n" + b"".join(
        w.encode() + b" " + struct.pack("<2f", *v) + b"\n" for w, v in entries.items()
    )
    (tmp_path / "v.bin").write_bytes(binary)
    for name in ("v.txt", "v.bin"):
        found = read_word2vec(tmp_path / name, {"fever", "血糖", "absent"})
        assert {word: tuple(vector) for word, vector in found.items()} == {
            "fever": (1, 2),
            "血糖": (3, 4),
        }
    (tmp_path / "v.bin").write_bytes(binary[:-6])
    with pytest.raises(CapsuleError, match="not a whole word2vec file"):
        read_word2vec(tmp_path / "v.bin", {"fever"})


def test_vectors_from_an_encoder(tmp_path):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "neph", "##ritis", "renal"]
    BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(
        tmp_path
    )
    shape = {
        "hidden_size": 8,
        "num_hidden_layers": 1,
        "num_attention_heads": 1,
        "intermediate_size": 8,
    }
    BertModel(BertConfig(vocab_size=8, **shape)).save_pretrained(tmp_path)
    words = ["neph", "##ritis", "nephritis", "renal", "xyz"]
    table, encoder = (
        find_vectors(Vectors(source=s, name=str(tmp_path)), words, [], 4, 0)
        for s in ("table", "encoder")
    )
    assert set(table) == set(encoder) == set(words[:4])
    assert_close(table["nephritis"], (table["neph"] + table["##ritis"]) / 2)
    assert not torch.allclose(table["renal"], encoder["renal"])


def test_accelerate_reads_our_configs():
    paths = (ROOT / "examples/accelerate").glob("*.yaml")
    sizes = {path.stem: load_config_from_file(str(path)).num_processes for path in paths}
    assert sizes == {"one-gpu": 1, "several-gpus": 2, "several-machines": 8}


def test_a_refit_trains_on_most_of_validation_and_its_card_says_so(tmp_path):
    data = {"train": synthetic_rows(50), "validation": synthetic_rows(200, seed=1)}
    hf_capsule.train(data, tmp_path, RECIPE, epochs=1, settings={"refit": True})
    record = json.loads((tmp_path / "training.json").read_text())
    assert record["data"]["rows"] == {"train": 230, "validation": 20}
    assert "belongs to other weights" in (tmp_path / "README.md").read_text()


def test_the_recipes_precision_wins_over_a_launchers(table, tmp_path):
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    script = """import sys, hf_capsule
from hf_capsule.training.trainer import CapsuleTrainer
CapsuleTrainer.train = lambda self, **options: sys.exit(print(self.accelerator.mixed_precision))
hf_capsule.train(sys.argv[1], "model", "recipe.yaml")"""
    launched = {"ACCELERATE_MIXED_PRECISION": "bf16"}
    assert python("-c", script, table, cwd=tmp_path, env=launched).stdout == "no\n"
