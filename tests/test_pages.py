"""Reports and the demo, in which markup stays text."""

import shutil
import socket
import subprocess
import sys
import time
from html.parser import HTMLParser

import pytest
from helpers import RECIPE, synthetic_rows, write_csv

import hf_capsule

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


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_demo_in_a_browser(marked, tmp_path):
    from playwright.sync_api import expect, sync_playwright

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        sys.executable,
        "-m",
        "hf_capsule",
        "demo",
        marked[0],
        "--port",
        str(port),
        "--no-browser",
    ]
    with subprocess.Popen(command) as server, sync_playwright() as playwright:
        try:
            for _ in range(600):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            flags = ["--disable-background-networking", "--disable-component-update"]
            page = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=flags
            ).new_page()
            origin, outside = f"http://127.0.0.1:{port}", []
            page.route(
                lambda url: not url.startswith(origin),
                lambda route: (outside.append(route.request.url), route.abort()),
            )
            page.goto(origin)
            page.get_by_label("A note or a criterion").fill(f"mild angina today {MARKUP}")
            page.get_by_role("button", name="Explain").click()
            expect(page.locator(".found mark")).to_have_text("heart", timeout=30_000)
            expect(page.locator(".note")).to_have_text(f"mild angina today {MARKUP}")
            page.locator("input[type=file]").set_input_files(
                write_csv(tmp_path / "t.csv", marked[1][:9])
            )
            expect(page.locator(".note")).to_have_count(9, timeout=30_000)
            assert page.title() == "hf-capsule"
            assert outside == []
        finally:
            server.terminate()
