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
from hf_capsule.corpora.splits import open_splits
from hf_capsule.tables.reading import read_table
from hf_capsule.tables.table import as_text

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
        ("t.csv", b"1,Asthma\n2,a secret about gout\n", "Does it have a header"),
        ("t.csv", b"id,text\n1,a\n2,sec\0ret\n3,\0\n", "line 3 holds a NUL"),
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


def texts(data, **columns):
    options = Columns(**columns)
    (table,) = open_splits(data, options, ("validation",), labelled=False)[0].values()
    return [row[options.find_text(table)] for row in table]


def saved(tmp_path, files, packed):
    if packed:
        with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return tmp_path / "all.zip"
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "files",
    [
        {"1.csv": "id,text\n1,a\n", "2.tsv": "Text\tward\nb\tx\n"},
        {"n/Dr. Smith note": "a", "n/note_2024.01.05": "b", "README.md": "c", "__MACOSX/._a": "d"},
    ],
)
def test_every_member_of_a_folder_or_zip_file_is_read(files, packed, tmp_path):
    assert texts(saved(tmp_path, files, packed)) == ["a", "b"]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("other", ["Val Jones.csv", "b.rtf", "c.docx"])
def test_a_member_that_cannot_join_the_notes_is_named(other, packed, tmp_path):
    with pytest.raises(CapsuleError, match=other):
        texts(saved(tmp_path, {"a.txt": "a", other: "text\nb\n"}, packed))


def test_every_sheet_is_read_or_named(tmp_path, caplog):
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    for text in "ab":
        sheet = book.create_sheet()
        sheet.append(["id", "Note"])
        sheet.append([1, text])
    book.save(tmp_path / "t.xlsx")
    assert texts(tmp_path / "t.xlsx") == ["a", "b"]
    assert "'Sheet'" in caplog.text


def test_a_bare_quote_in_a_tsv_is_text(tmp_path):
    (tmp_path / "t.tsv").write_text('id\ttext\n1\t"Asthma\n2\t"a ""b"""\n3\tLump of 2"\n')
    assert texts(tmp_path / "t.tsv") == ['"Asthma', 'a "b"', 'Lump of 2"']


def test_big5_is_detected(tmp_path):
    criteria = ["年齡大於18歲", "孕婦及哺乳期婦女", "全麻手術患者"]
    (tmp_path / "t.csv").write_bytes("\n".join(["text", *criteria]).encode("big5"))
    assert texts(tmp_path / "t.csv") == criteria


@pytest.mark.parametrize("name", ["Note", "TEXT_BODY", "入排标准", "Verlauf"])
@pytest.mark.parametrize("separator", ",;")
def test_the_only_long_column_is_the_text(name, separator, tmp_path):
    rows = [
        ["1", "Al Ho", "Known asthma, and gout.\nStable today."],
        ["2", "Bo Li", "年龄大于十八岁"],
    ]
    content = "Export of May\n" + delimited(rows, ["nr", "name", name], delimiter=separator)
    (tmp_path / "t.csv").write_bytes(content.encode())
    assert texts(tmp_path / "t.csv") == [row[2] for row in rows]


def test_two_long_columns_are_listed():
    with pytest.raises(CapsuleError, match="among 'HPI', 'Plan'"):
        texts([{"HPI": "a cough for two days", "Plan": "rest and plenty of fluids"}])


def test_the_configs_of_a_data_set_stay_apart(tmp_path):
    card = "".join(
        f"- {{config_name: {n}, data_files: [{{split: dev, path: {n}/*}}]}}\n" for n in "ab"
    )
    files = {
        "README.md": f"---\nconfigs:\n{card}---\n",
        "a/x.csv": "text\na\n",
        "b/x.csv": "text\nb\n",
    }
    assert texts(saved(tmp_path, files, False), config="b") == ["b"]
    with pytest.raises(CapsuleError, match="--config: a, b"):
        texts(tmp_path)


@pytest.mark.parametrize("name", ["o.xlsx", "o.parquet"])
def test_half_a_character_is_written_as_a_replacement(name, trained, tmp_path):
    (tmp_path / "t.jsonl").write_text('{"text": "angina \\ud83d"}\n')
    hf_capsule.predict(trained, input=tmp_path / "t.jsonl", output=tmp_path / name)
    assert cells(tmp_path / name)[0][:2] == ["angina \ufffd", "heart"]


def test_a_table_too_wide_for_excel_is_refused(trained, tmp_path):
    row = {"text": "angina"} | dict.fromkeys(map(str, range(16_400)), 0)
    with pytest.raises(CapsuleError, match="16,384 columns"):
        hf_capsule.predict(trained, input=[row], output=tmp_path / "o.xlsx")
