"""Eligibility sections, criterion by criterion."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hf_capsule
from hf_capsule.model.criteria import split_criteria

ITEMS = ["年龄18-65岁", "血糖< 2.7 mmol/L（空腹；两次）", "ECOG 0-1", "签署知情同意书"]


def pieces(text):
    return [(text[start:end], section) for (start, end), section in split_criteria(text)]


@pytest.mark.parametrize("between", ["\n", "；", "; ", "。\r\n", " "])
@pytest.mark.parametrize("mark", ["{n}.", "{n}、", "（{n}）", "{n}) ", "{circled}", "• ", "- "])
def test_numbered_and_bulleted_lists(mark, between):
    marks = (mark.format(n=n + 1, circled="①②③④"[n]) for n in range(4))
    text = between.join(mark + item for mark, item in zip(marks, ITEMS, strict=True))
    assert pieces(text) == [(item, None) for item in ITEMS]


@pytest.mark.parametrize("between", ["\n", "；", "。"])
@pytest.mark.parametrize("heading", ["{}：", "【{}】", "{}\n", "一、{}:\n"])
def test_bare_criteria_under_their_headings(heading, between):
    own = between.join(ITEMS)
    text = f"{heading.format('纳入标准')}{own}。{heading.format('排除标准')}{own}"
    assert pieces(text) == [(item, name) for name in ("inclusion", "exclusion") for item in ITEMS]


def test_a_numbered_criterion_keeps_its_clauses_its_wrapped_lines_and_its_own_list():
    items = ["肝功能正常；肾功能\n正常", "符合以下之一：①糖尿病 ②高血压", "符合纳入标准者"]
    text = "\n".join(f"{n}. {item}" for n, item in enumerate(items, 1))
    assert [piece for piece, _ in pieces(text)] == items


@given(
    st.lists(st.sampled_from([*ITEMS, "1.", "2.", "(1)", "\n", "；", "•", " ", "排除标准："])).map(
        "".join
    )
)
def test_criteria_lie_apart_and_in_order(text):
    edges = [edge for span, _ in split_criteria(text) for edge in span]
    assert edges == sorted(edges) and len(set(edges[::2])) == len(edges) // 2


def test_each_criterion_gets_its_class_and_a_mixed_one_its_parts(cli, tmp_path):
    text = "纳入标准：\n1. 年龄18-65岁，性别不限\n2. 签署知情同意书\n排除标准：\n1. 对本药过敏者"
    (tmp_path / "trial.txt").write_text(text)
    _, out, _ = cli(
        "explain", "criteria-zh", "--criteria", "--input", tmp_path / "trial.txt", "--json"
    )
    criteria = json.loads(out)["criteria"]
    found = [(one["section"], one["labels"][0]["label"]) for one in criteria]
    assert found == [
        ("inclusion", "Multiple"),
        ("inclusion", "Consent"),
        ("exclusion", "Allergy Intolerance"),
    ]
    parts = criteria[0]["labels"][0]["parts"]
    assert [(part["text"], part["label"]) for part in parts] == [
        ("年龄18-65岁", "Age"),
        ("性别不限", "Gender"),
    ]
    spans = criteria + parts + criteria[2]["labels"][0]["evidence"]
    assert all(one["text"] == text[one["start"] : one["end"]] for one in spans)
    hf_capsule.predict("criteria-zh", text, criteria=True, output=tmp_path / "t.jsonl")
    rows = map(json.loads, (tmp_path / "t.jsonl").read_text().splitlines())
    assert [(row["section"], row["predicted_label"]) for row in rows] == found
