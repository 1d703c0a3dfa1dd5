"""Reports, in which markup stays text."""

import json
from html.parser import HTMLParser

import pytest
from helpers import RECIPE, synthetic_rows

import hf_capsule
from hf_capsule.report.evidence_page import highlight

MARKUP = '<img src=x onerror="document.title=1">${7*7}{{7*7}}'


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A model and rows with markup in a label, in every text and in every id."""
    folder = tmp_path_factory.mktemp("marked")
    rows = [
        {
            "id": MARKUP + r["id"],
            "text": f"{r['text']} {MARKUP} 血糖",
            "label": r["label"].replace("skin", MARKUP),
        }
        for r in synthetic_rows(90)
    ]
    hf_capsule.train(rows, folder, RECIPE, epochs=8)
    return folder, rows


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_the_evidence_page(marked, tmp_path):
    model, rows = marked
    hf_capsule.explain(model, input=rows, html=tmp_path / "page.html")
    page = Page(tmp_path / "page.html")
    assert "mark" in page.tags
    assert not page.tags & {"img", "script", "link"}
    assert all(row["text"] in page.text for row in rows)
    assert "connection strength" in page.text


def test_the_evidence_page_holds_every_text_with_an_index(trained, tmp_path):
    hf_capsule.explain(trained, input=synthetic_rows(300), html=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert '<a href="#text-300">n299</a>' in page and 'id="text-300"' in page


def test_overlapping_phrases_share_a_piece():
    spans = {"a": (0, 7), "b": (4, 11)}
    labels = [{"label": n, "evidence": [{"start": s, "end": e}]} for n, (s, e) in spans.items()]
    due = [("one ", [0], []), ("two", [0, 1], ["a"]), (" six", [1], ["b"]), (".", [], [])]
    assert highlight("one two six.", labels) == due


def test_a_coders_page_shows_its_mistakes_and_only_real_confusions(tmp_path):
    rows = [{"id": "n7", "text": "Asthma. Gout. No fever.", "labels": "J45.20; R50.9"}]
    hf_capsule.evaluate("icd10-en", rows, html=tmp_path / "p.html", output=tmp_path / "t.jsonl")
    text = Page(tmp_path / "p.html").text
    parts = ("icd10-en on", "threshold", "J45.20 taken for J45.909", "False alarm: n7", "denies it")
    assert all(part in text for part in parts) and "taken for M10" not in text
    written = json.loads((tmp_path / "t.jsonl").read_text())
    assert (sorted(written["missed"]), sorted(written["false"])) == (
        ["J45.20", "R50.9"],
        ["J45.909", "M10.9"],
    )


def test_a_row_for_each_label(cli, tmp_path):
    cli(
        "predict",
        "icd10-en",
        "Gout and asthma.",
        "Well.",
        "--by-label",
        "--output",
        tmp_path / "t.jsonl",
    )
    rows = list(map(json.loads, (tmp_path / "t.jsonl").read_text().splitlines()))
    assert {(row["predicted_label"], row["evidence"]) for row in rows} == {
        ("M10.9", "Gout"),
        ("J45.909", "asthma"),
        (None, None),
    }
    assert all(row["score"] == round(row["score"], 3) and row["title"] for row in rows[:2])


@pytest.mark.parametrize("several", [False, True])
def test_the_evaluation_page(several, marked, trained_multi, tmp_path):
    model, rows = marked
    rows = [*rows, {"text": f"angina {MARKUP}", "label": "lung"}]
    hf_capsule.evaluate(trained_multi if several else model, rows, html=tmp_path / "page.html")
    page = Page(tmp_path / "page.html")
    assert not page.tags & {"img", "script", "link"}
    assert all(
        part in page.text
        for part in (
            "Calibration",
            "AUC by label",
            "Confusion matrix",
            "lung taken for heart",
            MARKUP,
        )
    )
