"""The JSON interface, the review store behind the page, and the spaCy component."""

import asyncio
import io
import json
import time

import pytest
import spacy
from fastapi.testclient import TestClient
from helpers import running_server
from huggingface_hub import InferenceClient

import hf_capsule
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.server import batching
from hf_capsule.server.app import create_app
from hf_capsule.server.guard import MOST_BYTES

TOKEN = "a-secret-of-some-length"


@pytest.fixture(scope="module")
def coder():
    return hf_capsule.load("icd10-en")


@pytest.fixture
def client(coder, tmp_path):
    with TestClient(create_app(coder, "icd10-en", tmp_path / "reviews"), "http://127.0.0.1") as own:
        yield own


@pytest.mark.parametrize("command", ["predict", "explain"])
def test_it_answers_as_the_commands_do(command, client, cli):
    texts = ["Gout. No fever.", "", "Tiene dolor de cabeza y fiebre."]
    lines = cli(command, "icd10-en", *texts, "--json", "--scope", "all")[1].splitlines()
    answer = client.post(f"/{command}", json={"texts": texts, "scope": "all"})
    assert answer.json() == list(map(json.loads, lines))


def test_its_health_and_docs_need_no_network(client):
    assert (
        client.get("/health").json().items() >= {"model": "icd10-en", "edition": "FY2026"}.items()
    )
    assert "/predict" in client.get("/openapi.json").json()["paths"]
    assert "http" not in client.get("/docs").text


def test_the_hubs_client_works_against_it_and_no_note_is_logged(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    with running_server("criteria-zh", tmp_path) as (address, process):
        found = InferenceClient(address).text_classification("签署知情同意书", top_k=2)
        process.terminate()
        assert "知情" not in process.stderr.read()
    assert (len(found), found[0].label) == (2, "Consent")


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {"texts": "secret"}}, 422),
        ({"json": {"texts": ["secret"], "top_k": 0}}, 422),
        ({"json": {"texts": ["secret"], "criteria": True}}, 422),
        ({"json": {"texts": ["secret " * 300_001]}}, 422),
        ({"content": '{"texts": ["secret', "headers": {"Content-Type": "application/json"}}, 422),
        ({"content": b" " * (MOST_BYTES + 1)}, 413),
        ({"content": iter([b" " * MOST_BYTES, b" "])}, 413),
        ({"json": {"texts": []}, "headers": {"Host": "elsewhere.example"}}, 403),
        ({"json": {"texts": []}, "headers": {"Origin": "http://elsewhere.example"}}, 403),
    ],
)
def test_a_bad_request_is_refused_without_being_quoted(request_, status, client):
    answer = client.post("/predict", **request_)
    assert answer.status_code == status and "secret" not in answer.json()["error"]


def test_another_address_needs_a_token(coder, cli, tmp_path, monkeypatch):
    monkeypatch.delenv("HF_CAPSULE_TOKEN", raising=False)
    assert "HF_CAPSULE_TOKEN" in cli("serve", "icd10-en", "--host", "0.0.0.0")[2]
    client = TestClient(create_app(coder, "coder", tmp_path, TOKEN), "http://ward.example")
    assert [client.get(path).status_code for path in ("/", "/health", "/review/state")] == [
        200,
        401,
        401,
    ]
    assert client.get("/health", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200


def test_concurrent_requests_share_a_batch_and_too_many_get_a_429(client, trained, monkeypatch):
    batches, predict = [], hf_capsule.Predictor.predict
    monkeypatch.setattr(
        hf_capsule.Predictor, "predict", lambda *a: batches.append(a[1]) or predict(*a)
    )
    batcher = batching.Batcher(hf_capsule.load(trained))

    async def together(texts):
        calls = (batcher.predict([text], hf_capsule.Selection()) for text in texts)
        return await asyncio.gather(*calls, return_exceptions=True)

    found = asyncio.run(together(["angina", "wheeze"]))
    assert ([one[0][0]["label"] for one in found], len(batches)) == (["heart", "lung"], 1)
    good, bad = asyncio.run(together(["angina", "a " * 300_001]))
    assert good[0][0]["label"] == "heart" and isinstance(bad, hf_capsule.CapsuleError)
    monkeypatch.setattr(batching, "_MOST_WAITING", 0)
    assert client.post("/predict", json={"texts": ["gout"]}).status_code == 429


def uploaded(client, content, **headers):
    sheet = client.post("/review/sheets", content=content, headers={"file-name": "t.csv"} | headers)
    while (state := client.get("/review/state").json()["sheets"][0])["read"] < state["total"]:
        time.sleep(0.05)
    return sheet.json()["id"]


def test_a_pasted_note_is_not_stored_and_a_deleted_sheet_is_gone(client, tmp_path):
    def stored():
        return b"".join(path.read_bytes() for path in (tmp_path / "reviews").iterdir())

    assert client.post("/review/try", json={"text": "Quixote has gout."}).json()["entries"]
    assert b"Quixote" not in stored()
    sheet = uploaded(client, "text\nQuixote has gout.\n")
    assert b"Quixote" in stored() and (tmp_path / "reviews").stat().st_mode & 0o077 == 0
    client.delete(f"/review/sheets/{sheet}")
    assert b"Quixote" not in stored()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_download_has_every_row_and_trains_on_the_reviewed_ones(kind, client, tmp_path):
    sheet = uploaded(
        client, "MRN,Note,labels\n7,She has gout.,x\n8,Asthma again.,y\n9,Some rash.,z\n"
    )
    for note, decision in ((1, {"kind": "finish"}), (2, {"kind": "reject", "label": "J45.909"})):
        client.post(f"/review/notes/{note}/decisions", json=decision)
    (tmp_path / f"t.{kind}").write_bytes(
        client.get(f"/review/sheets/{sheet}/download/{kind}").content
    )
    first, second = load_corpus(tmp_path / f"t.{kind}").splits["train"]
    assert (first.patient, first.labels, first.spans[0][:3]) == ("7", ["M10.9"], (8, 12, "M10.9"))
    assert second.labels == []
    assert len(hf_capsule.predict("icd10-en", input=tmp_path / f"t.{kind}")) == 3


def test_a_section_of_criteria_is_reviewed_a_criterion_at_a_time(tmp_path):
    app = create_app(hf_capsule.load("criteria-zh"), "criteria-zh", tmp_path)
    with TestClient(app, "http://localhost") as client:
        sheet = uploaded(
            client,
            "id,入排标准\nA,纳入标准：1.年龄大于18岁；2.签署知情同意书\nB,肝功能异常；肾功能异常\n",
        )
        client.post("/review/notes/1/decisions", json={"kind": "add", "label": "Gender"})
        table = client.get(f"/review/sheets/{sheet}/download/csv").content.decode("utf-8-sig")
    rows = [line.split(",")[:4] for line in io.StringIO(table)][1:]
    assert rows[0] == ["A", "年龄大于18岁", "inclusion", "Gender"]
    assert [row[0] for row in rows] == ["A", "A", "B"]


def test_the_spacy_component_sets_spans_with_code_and_status():
    nlp = spacy.blank("en")
    nlp.add_pipe("hf_capsule")
    (doc,) = nlp.pipe(["Denies fever. Has gout."])
    found = [(span.text, span._.code, span._.status, span._.is_negated) for span in doc.ents]
    assert found == [("fever", "R50.9", "denied", True), ("gout", "M10.9", "present", False)]
    assert [label["label"] for label in doc._.codes] == ["M10.9"]
    assert len(doc.spans["hf_capsule"]) == 2
