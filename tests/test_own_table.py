import gzip
import json
import random

import pytest
from helpers import DATA, python, write_csv
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import hf_capsule
from hf_capsule import CapsuleError
from hf_capsule.codes.own import Listed, own_system, own_terms, read_codes
from hf_capsule.corpora import chip_cdn
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.model.code_table import CodeTable
from hf_capsule.model.context import Context
from hf_capsule.model.layout import Layout
from hf_capsule.model.rules import Rules, built_in_rules
from hf_capsule.training.recipe import load_recipe

NAMES = {
    "101": "fiebre",
    "102": "dolor de cabeza",
    "103": "dolor abdominal",
    "201": "insuficiencia renal aguda",
    "202": "insuficiencia renal crónica",
    "203": "insuficiencia cardíaca",
    "301": "fractura de fémur",
    "302": "fractura de tibia",
}
CHINESE = {"A1": "高血压", "A2": "糖尿病", "B1": "肺恶性肿瘤", "B2": "胃恶性肿瘤", "M1": "癌"}
SMALL = {"model.embedding_size": 16, "model.hidden_size": 8, "training.epochs": 1}
CASES = list(map(json.loads, (DATA / "status-cases.jsonl").read_text("utf-8").splitlines()))


def table(path, names=NAMES):
    path.write_text("".join(f"{code},{name}\n" for code, name in names.items()), "utf-8")
    return path


def codes(model, text, **options):
    return {label["label"] for label in hf_capsule.predict(model, text, **options)}


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    """From a table alone."""
    folder = tmp_path_factory.mktemp("spanish")
    hf_capsule.train(None, folder / "model", codes=table(folder / "codes.csv"), settings=SMALL)
    return folder / "model"


@pytest.mark.parametrize(
    "written",
    [
        "A.1,uno\nA.2,dos\nB,tres\n",
        "A.1\tuno\r\n\r\nA.2\tdos\r\nB\ttres",
        "Our edition\n\nName;Code\nuno;A.1\ndos;A.2\ntres;B\n",
        "Código|Descripción|Año\nA.1|uno|2018\nA.2|dos|2018\nB|tres|2018\n",
        "A.1   uno\nA.2   dos\nB     tres\n",
        "uno,A.1\ndos,A.2\ntres,B\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_reads_alike_however_it_was_saved(written, encoding, tmp_path):
    (tmp_path / "codes.txt").write_text(written, encoding, newline="")
    assert read_codes(tmp_path / "codes.txt").names == {
        "A.1": ["uno"],
        "A.2": ["dos"],
        "B": ["tres"],
    }


def test_parents_and_synonyms_come_from_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Parent code", "Code", "Name", "Synonyms"])
    for row in (
        ["K", 7, "a, b [c/d]", "e; f"],
        [None, "K", "group"],
        ["K", 8, "g"],
        [None, 8, "h"],
    ):
        book.active.append(row)
    book.save(tmp_path / "codes.xlsx")
    listed = read_codes(tmp_path / "codes.xlsx")
    system = own_system("t", listed)
    assert (system.leaves, system.category("8"), system.spell("G")) == (["K", "7", "8"], "K", "8")
    terms = [term.text for term in own_terms(listed, system)]
    assert terms == ["group", "a, b [c/d]", "a, b", "c", "d", "e", "f", "g", "h", "a"]


def test_chapters_are_no_categories_and_a_parents_name_goes_to_its_plain_child():
    names = {"IX": "heart", "050": "Failure", "050.1": "Left failure", "050.9": "Failure, other"}
    parents = {"050": "IX", "050.1": "050", "050.9": "050"}
    listed = Listed({code: [name] for code, name in names.items()}, parents)
    system = own_system("t", listed)
    assert (system.categories, system.spell("50.1")) == (["050"], "050.1")
    assert [t.code for t in own_terms(listed, system) if t.text.lower() == "failure"] == ["050.9"]


def test_a_language_without_rules_is_read_and_named_as_such(cli, tmp_path):
    path = table(tmp_path / "codes.csv", {"1": "Пневмония", "2": "Язва на стопе", "3": "Астма"})
    said = cli("train", "--codes", path, "--output", tmp_path / "model", "--epochs", 1)[2]
    assert "has no rules" in said
    assert codes(tmp_path / "model", "Пневмония") == {"1"}
    assert codes(tmp_path / "model", "Боль на руке") == set()


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("code,name\nA,uno\nB,\n", "needs both a code and a name"),
        ("code,name\nA,uno\n", "lists 1 codes"),
        ("id,text,labels\n1,uno,A\n2,dos,B\n", "give it as --data"),
        ("Nr;Sigla;Voce\n1;R50;uno\n2;R51;dos\n", "head the right two"),
        ("A1\nB2\n", "a column of codes and a column of names"),
        ("code,name,parent\nA,uno,B\nB,dos,A\n", "its own ancestor"),
    ],
)
def test_a_bad_table_is_refused(written, message, tmp_path):
    (tmp_path / "codes.csv").write_text(written)
    with pytest.raises(CapsuleError, match=message):
        hf_capsule.train(None, tmp_path / "model", codes=tmp_path / "codes.csv")


@given(st.sets(st.from_regex(r"[AB1]{1,2}(\.[12]{1,2})?", fullmatch=True), min_size=1))
def test_every_listed_code_is_one_leaf_of_its_category(listed):
    system = own_system("t", Listed({code: [f"name {code}"] for code in sorted(listed)}))
    assert sorted(system.leaves) == sorted(listed)
    own = CodeTable(system)
    for code in listed:
        assert own.leaves[slice(*own.meant_by(code))] == [code]
        assert code in own.leaves[slice(*own.ranges[system.category(code)])]


def test_a_table_alone_makes_a_coder_that_reads_context(spanish):
    note = "Acude por dolor abdominal y una insuficiencia renal crónica. Niega fiebre."
    labels = hf_capsule.explain(spanish, note)
    assert {(one["label"], one["title"]) for one in labels} == {
        (c, NAMES[c]) for c in ("103", "202")
    }
    assert ("fiebre", "101", "denied") in [
        (m["text"], m["code"], m["status"]) for m in labels.mentions
    ]
    assert codes(spanish, note, scope="all") == {"101", "103", "202"}
    assert codes(spanish, "FRACTURAS DEL FEMUR") == {"301"}
    assert codes(spanish, "El paciente vive con su hija.") == codes(spanish, "") == set()
    rows = [{"text": "Tiene fiebre.", "labels": ["Fiebre"]}, {"text": "Cojea.", "labels": ["302"]}]
    assert hf_capsule.evaluate(spanish, rows)["micro_recall"] == 0.5


def test_it_codes_without_the_package(spanish, tmp_path):
    script = f"""import sys
sys.modules["hf_capsule"] = None
from transformers import pipeline
code = pipeline("medical-coding", {str(spanish)!r}, trust_remote_code=True)
print(code("Fiebre.")[0]["label"])"""
    assert python("-c", script, env={"HF_HOME": str(tmp_path)}).stdout.split()[-1] == "101"


def test_reviewed_notes_teach_it_and_their_words_stay_out(spanish, tmp_path):
    span = {"start": 16, "end": 28, "label": "202"}
    rows = [
        {"id": n, "text": "Zubizarreta con renal cabeza.", "labels": ["202"], "spans": [span]}
        for n in range(9)
    ]
    hf_capsule.train(rows, tmp_path, start_from=spanish, epochs=1)
    assert "202" in codes(tmp_path, "Tiene renal cabeza.")
    assert codes(tmp_path, "fractura de tibia") == {"302"}
    for path in tmp_path.glob("*.json*"):
        saved = path.read_bytes()
        assert (
            b"zubizarr" not in (gzip.decompress(saved) if path.suffix == ".gz" else saved).lower()
        )
    assert hf_capsule.private_words(tmp_path).words == ["renal cabez"]


def test_lines_labelled_with_names_teach_wordings_with_several_codes(cli, tmp_path):
    said = {
        "肺癌": ["肺恶性肿瘤", "癌"],
        "胃癌": ["胃恶性肿瘤", "癌"],
        "血压高": ["高血压"],
        "消渴": ["消渴症"],
    }
    draw = random.Random(0)
    rows = []
    for _ in range(90):
        parts = draw.sample(list(said), draw.randint(1, 4))
        labels = dict.fromkeys(name for part in parts for name in said[part])
        rows.append(
            {"text": draw.choice("左右老新") + "，".join(parts), "labels": ";".join(labels)}
        )
    recipe = ("--recipe", "icd10-zh", "--set", "vectors.source=random", "--epochs", 1)
    files = "--codes", table(tmp_path / "codes.csv", CHINESE), "--output", tmp_path / "model"
    code, _, said = cli("train", *recipe, *files, "--data", write_csv(tmp_path / "t.csv", rows))
    assert code == 0
    assert said.count("The table lacks these labels") == 1
    assert codes(tmp_path / "model", "胃癌，血压高，糖尿病，消渴") == {
        "B2",
        "M1",
        "A1",
        "A2",
        "消渴症",
    }


def test_labels_of_another_table_are_refused(tmp_path):
    with pytest.raises(CapsuleError, match="neither the table's codes nor its names"):
        rows = [{"text": "fiebre", "labels": ["R50.9"]}]
        hf_capsule.train(rows, tmp_path / "model", codes=table(tmp_path / "codes.csv"))
    with pytest.raises(CapsuleError, match="nothing to learn from"):
        hf_capsule.train(None, tmp_path / "model")


def test_the_spanish_recipe_brings_its_table():
    listed = read_codes(type(DATA)(load_recipe("icd10-es").mentions.codes))
    assert "fiebre" in map(str.lower, listed.names["R50.9"])


@pytest.mark.parametrize("language", ["es", "zh"])
def test_each_language_has_status_rules(language):
    rules, wrong = Rules(built_in_rules(language)), []
    for case in (case for case in CASES if case["language"] == language):
        layout, start = Layout(case["text"], rules), case["text"].index(case["mention"])
        span = layout.covering(start, start + len(case["mention"]))
        status = Context(layout, [span]).status(*span)
        if {"ended": "historical", "reaction": "hypothetical"}.get(status, status) != case[
            "status"
        ]:
            wrong.append((case["text"], status))
    assert not wrong


def test_chip_cdn_is_prepared_from_cblues_files(tmp_path):
    rows = [{"text": f"诊断{n}", "normalized_result": f"甲##乙{n}"} for n in range(200)]
    (tmp_path / "CHIP-CDN_train.json").write_text(json.dumps(rows))
    (tmp_path / "CHIP-CDN_test.json").write_text('[{"text": "丙", "normalized_result": ""}]')
    assert chip_cdn.prepare(tmp_path, tmp_path / "data") == {"train": 180, "validation": 20}
    row = load_corpus(tmp_path / "data").splits["validation"][0]
    assert row.labels == ["甲", row.text.replace("诊断", "乙")]
