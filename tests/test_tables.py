"""Files as people save them give the clean file's result."""

import bz2
import csv
import gzip
import io
import json
import lzma
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hf_capsule
from hf_capsule import CapsuleError, Columns
from hf_capsule.data.tables import as_text, read_table

HEADER = ["id", "text", "label"]
ROWS = [
    ["1", '血糖过高的患者, "quoted"; more\nsecond line', "008"],
    ["2", "年龄大于十八岁", "250.00"],
    ["3", "x", "NA"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


def zipped(content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr("t.csv", content)
    return archive.getvalue()


def parquet(table):
    content = io.BytesIO()
    pq.write_table(table, content)
    return content.getvalue()


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet()
    for row in (
        ["Export"],
        [],
        ["ID", "Text", "Label"],
        [1, ROWS[0][1], 8],
        [],
        [2, ROWS[1][1], 250],
        ROWS[2],
    ):
        sheet.append(row)
    sheet["C4"].number_format, sheet["C6"].number_format = "000", "0.00"
    book.save(content := io.BytesIO())
    return content.getvalue()


CLEAN = delimited()
FILES = {
    "clean.csv": CLEAN.encode(),
    "gbk.csv": CLEAN.encode("gbk"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "unicode.txt": delimited(delimiter="\t").encode("utf-16"),
    "semicolons.CSV": ("sep=;\n" + delimited(delimiter=";")).encode(),
    "title.csv": (
        "Export, May\n\n"
        + delimited([ROWS[0], [], ["", "", ""], *ROWS[1:]], ["ID", " Text", "LABEL"])
    ).encode(),
    "quoted.tsv": delimited(delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\r").encode(),
    "t.csv.gz": gzip.compress(CLEAN.encode()),
    "t.csv.bz2": bz2.compress(CLEAN.encode()),
    "t.csv.xz": lzma.compress(CLEAN.encode()),
    "t.zip": zipped(CLEAN),
    "t.json": json.dumps(RECORDS, indent=1).replace('"250.00"', "250.00").encode("utf-16"),
    "t.jsonl": "\n\n".join(map(json.dumps, RECORDS)).replace('"250.00"', "250.00").encode(),
    "t.parquet": parquet(pa.Table.from_pylist(RECORDS)),
    "t.xlsx": workbook(),
}


def cells(data, **columns):
    return [
        [as_text(cell) for cell in row.values()] for row in read_table(data, Columns(**columns))
    ]


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_clean_rows(name, tmp_path, monkeypatch):
    (tmp_path / name).write_bytes(FILES[name])
    assert cells(tmp_path / name) == ROWS
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FILES[name])))
    assert cells("-") == ROWS


@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from('\n\r\t",;')),
        max_size=4,
    ),
    st.sampled_from(",;\t|"),
)
def test_any_text_survives_csv(tmp_path_factory, texts, separator):
    rows = [[str(number), text, "a"] for number, text in enumerate(texts)]
    path = tmp_path_factory.mktemp("csv") / "t.csv"
    path.write_bytes(delimited(rows, delimiter=separator).encode())
    assert cells(path) == rows


def test_text_files_and_folders(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"fever, cough\r\n\r\nrash\r\n")
    (tmp_path / ".hidden.txt").write_text("no")
    assert cells(tmp_path / "a.txt") == [["fever, cough"], [""], ["rash"]]
    assert cells(tmp_path / "a.txt", whole=True) == [["fever, cough\r\n\r\nrash\r\n"]]
    assert cells(tmp_path) == [["a.txt", "fever, cough\r\n\r\nrash\r\n"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", b"note,label\nsecret,a\n", "--text-column"),
        ("t.csv", b"text,label\nsecret, more,a\n", "line 2: it has more cells"),
        ("t.csv", b'text,label\n"secret,a\nb,c\n', "quote mark"),
        ("t.jsonl", b'{"text": "a"}\n{"text": "secret', "record 2"),
        ("t.csv.gz", FILES["t.csv.gz"][:-9], "cut short"),
        ("t.parquet", FILES["t.parquet"][:-9], "cut short"),
        ("t.xlsx", FILES["t.xlsx"][:-99], "cut short"),
    ],
)
def test_a_bad_file_is_explained_without_quoting_it(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CapsuleError, match=message) as error:
        cells(tmp_path / name)
    assert "secret" not in str(error.value)


RISKY = [
    {"text": "=1+1 angina", "dose": "-5.5", "code": "008", "predicted_label": "@mine"},
    {"text": "", "dose": "+3", "code": "<r><t>x</t></r>", "predicted_label": "a;=1"},
]


@pytest.mark.parametrize(
    "name", ["o.csv", "o.tsv.gz", "o.csv.zip", "o.xlsx", "o.json", "o.jsonl", "o.parquet"]
)
def test_output_keeps_rows_and_columns_and_runs_no_formula(name, trained, tmp_path):
    hf_capsule.predict(trained, input=RISKY, output=tmp_path / name)
    first, second = read_table(tmp_path / name, Columns())
    mark = "'" * ("sv" in name)
    assert list(first) == [*RISKY[0], "new_predicted_label", "new_predicted_score"]
    assert list(first.values())[:5] == [
        mark + "=1+1 angina",
        "-5.5",
        "008",
        mark + "@mine",
        "heart",
    ]
    assert list(map(as_text, second.values())) == [*RISKY[1].values(), "", ""]
    if name == "o.xlsx":
        assert openpyxl.load_workbook(tmp_path / name).active["A2"].data_type == "s"
    if name == "o.csv":
        assert '"a;=1"' in (tmp_path / name).read_text()
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_parquet_and_json_keep_their_types(trained_multi, tmp_path):
    table = pa.table(
        {"text": ["angina eczema"], "n": pa.array([2**60], pa.uint64()), "tags": [["a"]]}
    )
    pq.write_table(table, tmp_path / "in.parquet")
    hf_capsule.predict(
        trained_multi, input=tmp_path / "in.parquet", output=tmp_path / "out.parquet"
    )
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.select(table.column_names).equals(table)
    assert sorted(written["predicted_labels"][0].as_py()) == ["heart", "skin"]
    (tmp_path / "in.jsonl").write_text(
        '{"text": "a", "n": 250.00}\n{"text": "b", "more": {"k": null}}\n'
    )
    hf_capsule.predict(trained_multi, input=tmp_path / "in.jsonl", output=tmp_path / "out.jsonl")
    assert '"n": 250.00' in (tmp_path / "out.jsonl").read_text()
    assert '"more": {"k": null}' in (tmp_path / "out.jsonl").read_text()


def test_a_failure_leaves_the_old_output_whole(trained, table, tmp_path):
    (tmp_path / "o.xlsx").write_text("old")
    with pytest.raises(CapsuleError, match="too long for an Excel cell"):
        hf_capsule.predict(trained, ["angina", "a" * 40_000], output=tmp_path / "o.xlsx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with pytest.raises(CapsuleError, match="is the input"):
        hf_capsule.predict(trained, input=table, output=table)
