"""The data set scripts, on synthetic files in each corpus's layout."""

import csv
import gzip
import hashlib
import json
import runpy
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pyarrow as pa
import pytest
from datasets import load_dataset
from helpers import RECIPE, ROOT, serving
from pyarrow import feather

import hf_capsule
from hf_capsule import CapsuleError
from hf_capsule.corpora import chip2019
from hf_capsule.corpora.reading import load_corpus

DEMOS = ROOT.parent / "shared/data"
ALL = ("train", "validation", "test")


@pytest.fixture
def prepare(tmp_path, monkeypatch):
    def run(script, *arguments):
        output = tmp_path / "prepared"
        monkeypatch.setattr(
            sys, "argv", [script, "--output", str(output), "--overwrite", *map(str, arguments)]
        )
        runpy.run_path(str(ROOT / f"dataset_scripts/{script}.py"), run_name="__main__")
        return output

    return run


def examples(folder):
    return {e.id: e for split in load_corpus(folder, wanted=ALL).splits.values() for e in split}


CRITERIA = [("s1", "Age", '"年龄&gt;18岁'), ("s2", "Disease", "高血压"), ("s3", "Consent", "同意")]


def chip_lines(rows):
    return "".join("\t".join(row) + "\r\n" for row in rows).encode()


def chip_json(rows):
    return json.dumps(
        [dict(zip(("id", "label", "text"), row, strict=True)) for row in rows]
    ).encode()


@pytest.mark.parametrize(
    ("files", "test_labels"),
    [
        ({"train.txt": chip_lines(CRITERIA)}, None),
        (
            {
                "train_data.txt": chip_lines(CRITERIA[:2]),
                "validation_data.txt": chip_lines(CRITERIA[2:]),
                "test_gold_data.txt": chip_lines(CRITERIA[:1]),
                "test_data.txt": b"s1\tx",
            },
            [2],
        ),
        (
            {
                "CHIP-CTC_train.json": chip_json(CRITERIA[:2]),
                "CHIP-CTC_dev.json": chip_json(CRITERIA[2:]),
                "CHIP-CTC_test.json": b'[{"id": "s1", "text": "x"}]',
            },
            [-1],
        ),
    ],
)
def test_chip2019_layouts(files, test_labels, prepare, tmp_path, monkeypatch):
    monkeypatch.setattr(chip2019, "TRAIN_ROWS", 2)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    data = load_dataset(
        str(prepare("chip2019", "--source", tmp_path)), cache_dir=str(tmp_path / "cache")
    )
    classes = data["train"].features["label"]
    rows = [
        (r["id"], classes.int2str(r["label"]), r["text"]) for split in ALL[:2] for r in data[split]
    ]
    assert (rows, len(data["train"]), classes.num_classes) == (CRITERIA, 2, 44)
    assert (list(data["test"]["label"]) if "test" in data else None) == test_labels


def test_chip2019_download_checks_hashes(tmp_path, monkeypatch):
    for name in chip2019.SHA256:
        (tmp_path / name).write_bytes(chip_lines(CRITERIA))
    with serving(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as url:
        with pytest.raises(CapsuleError, match="wrong SHA-256"):
            chip2019.prepare(None, tmp_path / "out", url)
        assert not (tmp_path / "out").exists()
        digest = hashlib.sha256(chip_lines(CRITERIA)).hexdigest()
        monkeypatch.setattr(chip2019, "SHA256", dict.fromkeys(chip2019.SHA256, digest))
        assert chip2019.prepare(None, tmp_path / "out", url) == {"train": 3, "test": 3}


def test_codiesp(prepare, tmp_path):
    for split in ("train", "dev"):
        for folder, text in (("text_files", "fiebre"), ("text_files_en", "fever")):
            (tmp_path / split / folder).mkdir(parents=True)
            (tmp_path / split / folder / f"{split}.txt").write_text(text)
        (tmp_path / split / f"{split}D.tsv").write_text(f"{split}\tr50.9\n{split}\tr50.81\n")
    assert examples(prepare("codiesp", "--source", tmp_path))["dev"][1:3] == ("fever", ["R50"])
    full = prepare("codiesp", "--source", tmp_path, "--language", "es", "--level", "full")
    assert examples(full)["dev"][1:3] == ("fiebre", ["R50.81", "R50.9"])


def write_table(path, header, rows, upper=False):
    path.parent.mkdir(exist_ok=True)
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC if upper else csv.QUOTE_MINIMAL)
        writer.writerows([(header.upper() if upper else header).split(), *rows])


NOTE_COLUMNS = "row_id subject_id hadm_id chartdate category description iserror text"


@pytest.fixture
def mimic3(tmp_path):
    folder, summary = tmp_path / "mimic", "Discharge summary"
    notes = [
        (n, n // 2, n, "2100-01-01", summary, "Report", "", f'note {n}\n"with" lines')
        for n in range(100, 140)
    ]
    notes += [
        (1, 50, 100, "2099-01-01", summary, "Addendum", "", "addendum"),
        (2, 50, 100, "2100-01-01", "Nursing", "Report", "", "other"),
        (3, 50, 100, "2100-01-01", summary, "Report", 1, "mistake"),
        (4, 50, "", "2100-01-01", summary, "Report", "", "orphan"),
        (5, 99, 999, "2100-01-01", summary, "Report", "", "no codes"),
    ]
    codes = [(n, "4280") for n in range(100, 140)] + [
        (100, c) for c in ("00845", "42822", "E8497", "V4581", "")
    ]
    write_table(folder / "NOTEEVENTS.csv.gz", NOTE_COLUMNS, notes, upper=True)
    write_table(folder / "DIAGNOSES_ICD.csv.gz", "hadm_id icd9_code", codes, upper=True)
    write_table(folder / "PROCEDURES_ICD.csv", "hadm_id icd9_code", [(100, "0066")])
    write_table(
        folder / "D_ICD_DIAGNOSES.csv", "icd9_code long_title", [("E8497", "In an institution")]
    )
    write_table(folder / "D_ICD_PROCEDURES.csv", "icd9_code long_title", [("0066", "Angioplasty")])
    return folder


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ([], ["008", "428", "E849", "V45"]),
        (["--paper"], ["008", "428", "E84", "V45"]),
        (
            ["--level", "full", "--kinds", "both"],
            ["00.66", "008.45", "428.0", "428.22", "E849.7", "V45.81"],
        ),
        (["--top", 1], ["428"]),
    ],
)
def test_mimic3_labels(options, labels, mimic3, prepare):
    folder = prepare("mimic3", "--source", mimic3, *options)
    assert examples(folder)["100"][1:3] == ('note 100\n"with" lines\n\naddendum', labels)
    about = load_corpus(folder).about
    assert (sorted(about.titles), about.code_system, about.restricted) == (labels, "icd9", True)
    assert ("not comparable" in about.summary) == ("--paper" in options)


def test_mimic3_splits_by_patient_and_says_what_it_dropped(mimic3, prepare, capsys, tmp_path):
    folder = prepare("mimic3", "--source", mimic3)
    splits = load_corpus(folder, wanted=ALL).splits
    assert [len(rows) for rows in splits.values()] == [28, 4, 8]
    assert sum(len({e.patient for e in rows}) for rows in splits.values()) == 20
    said = capsys.readouterr().out
    assert all(
        f"Dropped 1 {what}" in said
        for what in ("summaries marked", "summaries with no", "admissions with no", "empty code")
    )
    hf_capsule.train(folder, tmp_path / "model", RECIPE, epochs=1)
    config = hf_capsule.load(tmp_path / "model")[0].config
    assert (config.restricted, config.code_system, config.label_titles["428"]) == (
        True,
        "icd9",
        "Heart failure",
    )


def test_mimic3_published_splits_and_code_lists(mimic3, prepare, tmp_path):
    for name, admission in (("train", 100), ("dev", 101), ("test", 102)):
        (tmp_path / f"{name}_50_hadm_ids.csv").write_text(f"{admission}\n")
    feather.write_feather(
        pa.table({"_id": [100, 101, 102], "split": ["train", "val", "test"]}),
        tmp_path / "s.feather",
    )
    (tmp_path / "codes.txt").write_text("428\nv45\n")
    for ids in ("train_50_hadm_ids.csv", "s.feather"):
        folder = prepare(
            "mimic3",
            "--source",
            mimic3,
            "--split-ids",
            tmp_path / ids,
            "--codes",
            tmp_path / "codes.txt",
        )
        corpus = load_corpus(folder, wanted=ALL)
        assert [[e.id for e in rows] for rows in corpus.splits.values()] == [
            ["100"],
            ["101"],
            ["102"],
        ]
        assert corpus.labels == ["428", "V45"]


def test_mimic4_keeps_one_icd_version(prepare, tmp_path):
    notes = [(n, n, "DS", 1, "2100-01-01", f"note {n}") for n in (1, 2)]
    write_table(
        tmp_path / "note/discharge.csv.gz",
        "subject_id hadm_id note_type note_seq charttime text",
        notes,
    )
    tables = {
        "diagnoses": [(1, "I509", 10), (1, "B219", 10), (2, "4280", 9)],
        "procedures": [(1, "B2111ZZ", 10)],
    }
    for kind, rows in tables.items():
        write_table(tmp_path / f"hosp/{kind}_icd.csv.gz", "hadm_id icd_code icd_version", rows)
        write_table(tmp_path / f"hosp/d_icd_{kind}.csv.gz", "long_title icd_code icd_version", rows)
    found = examples(
        prepare(
            "mimic4", "--source", tmp_path / "hosp", "--notes", tmp_path / "note", "--kinds", "both"
        )
    )
    assert {id_: e.labels for id_, e in found.items()} == {"1": ["B21", "I50", "PCS-B21"]}
    assert examples(prepare("mimic4", "--source", tmp_path, "--icd-version", 9))["2"].labels == [
        "428"
    ]


@pytest.mark.skipif(not DEMOS.exists(), reason="needs PhysioNet's open demo tables")
@pytest.mark.parametrize("level", ["category", "full"])
@pytest.mark.parametrize(
    ("script", "table"), [("mimic3", "DIAGNOSES_ICD.csv"), ("mimic4", "hosp/diagnoses_icd.csv.gz")]
)
def test_the_real_demo_tables_with_synthetic_notes(script, table, level, prepare, tmp_path):
    demo = DEMOS / f"{script}-demo"
    with (gzip.open if table.endswith("gz") else open)(demo / table, "rt") as file:
        stays = {
            (r["subject_id"], r["hadm_id"])
            for r in csv.DictReader(file)
            if r.get("icd_version") != "9"
        }
    notes = [
        (1, *stay, "", "Discharge summary", "Report", "", "synthetic", "DS", 1, "")
        for stay in stays
    ]
    for name in ("NOTEEVENTS.csv.gz", "discharge.csv.gz"):
        write_table(
            tmp_path / "notes" / name, NOTE_COLUMNS + " note_type note_seq charttime", notes
        )
    folder = prepare(
        script, "--source", demo, "--notes", tmp_path / "notes", "--kinds", "both", "--level", level
    )
    corpus = load_corpus(folder, wanted=ALL)
    assert len(examples(folder)) == len(stays)
    assert set(corpus.about.titles) == set(corpus.labels)
    assert sum(title.startswith("ICD-") for title in corpus.about.titles.values()) < 0.01 * len(
        corpus.labels
    )
