"""The whole way in a real browser: upload, correction, a kill, download and retraining."""

import os
import shutil

import pytest
from helpers import running_server, write_csv
from playwright.sync_api import expect, sync_playwright

import hf_capsule

pytestmark = pytest.mark.skipif(
    not shutil.which("chromium") and not os.environ.get("CI"), reason="needs Chromium"
)
expect.set_options(timeout=30_000)
MARKUP = '<img src=x onerror="document.title=1">'


@pytest.fixture
def page():
    """It fails the test if it raises an error, or asks for anything from outside."""
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        own, faults = browser.new_context().new_page(), []
        own.context.route(
            lambda url: not url.startswith(("http://127.0.0.1:", "blob:")),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        own.on("pageerror", faults.append)
        yield own
        assert faults == []


def entry(page, label):
    return page.locator(".entry", has_text=label)


def find(page, typed, due):
    page.locator("#query").fill(typed)
    expect(page.locator("#matches [aria-selected=true]")).to_contain_text(due)
    page.keyboard.press("Enter")


def test_a_sheet_is_corrected_survives_a_kill_and_makes_a_better_model(page, tmp_path):
    rows = [
        {
            "visit_id": f"v{n}",
            "HPI": f"😀 Day {n}: has quoxley wobble. Known asthma. No fever. {MARKUP}",
            "Plan": "Review in two weeks.",
        }
        for n in range(4)
    ]
    with running_server("icd10-en", tmp_path) as (address, process):
        page.goto(address)
        expect(page.locator("#folder")).to_have_text(str(tmp_path))
        page.locator("#file").set_input_files(write_csv(tmp_path / "visits.csv", rows))
        page.locator("#text-column").select_option("HPI")
        page.get_by_role("button", name="Continue").click()
        for row in rows[:3]:
            expect(page.locator("#key")).to_have_text(row["visit_id"])
            expect(page.locator("#words")).to_have_text(row["HPI"])
            expect(page.locator("mark[data-status=denied]")).to_have_text("fever")
            page.locator("mark", has_text="asthma").click()
            expect(page.locator(".entry.chosen")).to_contain_text("J45.909")
            page.keyboard.press("r")
            expect(entry(page, "J45.909")).to_contain_class("rejected")
            page.keyboard.press("u")
            expect(entry(page, "J45.909")).to_contain_class("suggested")
            entry(page, "J45.909").click()
            page.keyboard.press("s")
            find(page, "J45.20", "Mild intermittent")
            expect(page.locator(".entry.chosen")).to_contain_text("J45.20")
            expect(page.locator("mark.chosen")).to_have_text("asthma")
            page.keyboard.press("n")
            page.locator("#phrase").fill("quoxley wobble")
            find(page, "BPPV", "H81.10")
            expect(entry(page, "H81.10")).to_contain_class("accepted")
            page.keyboard.press("d")
        expect(page.locator("#key")).to_have_text("v3")
        process.kill()

    with running_server("icd10-en", tmp_path) as (address, _):
        page.goto(address)
        expect(page.locator("#counts")).to_have_text("3 of 4 reviewed")
        page.locator("#search").fill("v1")
        page.keyboard.press("Enter")
        expect(page.locator("#key")).to_contain_text("v1")
        second = page.context.new_page()
        second.goto(page.url)
        expect(entry(second, "J45.20")).to_contain_class("accepted")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download .xlsx").click()
        download.value.save_as(tmp_path / "reviewed.xlsx")
        assert page.title() == "hf-capsule"

    hf_capsule.train(tmp_path / "reviewed.xlsx", tmp_path / "better")
    found = hf_capsule.predict(tmp_path / "better", rows[3]["HPI"])
    assert "H81.10" in {label["label"] for label in found}


def test_pasted_criteria_get_the_chinese_page_and_results_go_with_their_text(page, tmp_path):
    with running_server("criteria-zh", tmp_path) as (address, _):
        page.goto(address)
        page.get_by_label("在此粘贴").fill("纳入标准：1.年龄18-65岁，性别不限；2.签署知情同意书")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".entry > div > b")).to_have_text(
            ["Multiple", "Age", "Gender", "Consent"]
        )
        page.keyboard.type("。")
        expect(page.locator(".entry")).to_have_count(0)
        page.get_by_role("button", name="保存并复核").click()
        expect(page.locator("#queue li")).to_have_count(2)
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="删除").click()
        expect(page.locator("#queue li")).to_have_count(0)
        page.goto(f"{address}/docs")
        expect(page.get_by_text("/explain")).to_be_visible()
