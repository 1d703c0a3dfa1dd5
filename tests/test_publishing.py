"""Publishing, with the real client against a small loopback hub."""

import base64
import hashlib
import json
import re
import shutil
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote, urlsplit

import pytest
from datasets import load_dataset
from helpers import DATA, RECIPE, python, serving, synthetic_rows

import hf_capsule
from hf_capsule.corpora.prepared import About, write_prepared
from hf_capsule.corpora.reading import load_corpus

COMMIT = "a" * 40


class Hub(BaseHTTPRequestHandler):
    repos = None  # (kind, id) -> {"private", "files"}

    def log_message(self, *unused):
        pass

    def reply(self, body, status=200, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/api/repos/create":
            asked = json.loads(body)
            kind, name = asked.get("type") or "model", f"{asked['organization']}/{asked['name']}"
            private = asked.get("private") or asked.get("visibility") == "private"
            self.repos.setdefault((kind, name), {"private": private, "files": {}})
            return self.reply(
                {"url": f"http://{self.headers['Host']}/{'datasets/' * (kind == 'dataset')}{name}"}
            )
        if "/preupload/" in self.path:
            return self.reply(
                {
                    "files": [
                        {"path": f["path"], "uploadMode": "regular", "shouldIgnore": False}
                        for f in json.loads(body)["files"]
                    ]
                }
            )
        if match := re.match(r"/api/(\w+)s/(.+)/commit/", self.path):
            lines = [
                line["value"]
                for line in map(json.loads, body.splitlines())
                if line["key"] == "file"
            ]
            self.repos[match.groups()]["files"] |= {
                f["path"]: base64.b64decode(f["content"]) for f in lines
            }
            return self.reply(
                {
                    "commitUrl": f"http://{self.headers['Host']}/{match[2]}/commit/{COMMIT}",
                    "commitOid": COMMIT,
                }
            )
        return self.reply({})

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        if "lab/gated" in path:
            return self.reply({}, 401, X_Error_Code="GatedRepo")
        if match := re.match(r"/api/(\w+)s/([^/]+/[^/]+)(/tree)?", path):
            repo = self.repos[match[1], match[2]]
            entries = [
                {
                    "type": "file",
                    "path": name,
                    "size": len(data),
                    "oid": hashlib.sha1(data).hexdigest(),
                }
                for name, data in repo["files"].items()
            ]
            siblings = [{"rfilename": name} for name in repo["files"]]
            if match[3]:
                return self.reply([] if "chat_templates" in path else entries)
            return self.reply(
                {"id": match[2], "sha": COMMIT, "private": repo["private"], "siblings": siblings}
            )
        match = re.match(r"/(datasets/)?(.+?)/resolve/\w+/(.+)", path)
        data = match and self.repos["dataset" if match[1] else "model", match[2]]["files"].get(
            match[3]
        )
        if data is None:
            return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=COMMIT)
        return self.reply(data, ETag=f'"{hashlib.sha1(data).hexdigest()}"', X_Repo_Commit=COMMIT)

    do_HEAD = do_GET


@pytest.fixture
def hub(tmp_path):
    Hub.repos = {}
    with serving(Hub) as url:
        env = {
            "HF_ENDPOINT": url,
            "HF_HOME": str(tmp_path / "home"),
            "HF_TOKEN": "hf_test",
            "HF_HUB_OFFLINE": "0",
        }
        yield lambda *arguments, **options: python(
            *arguments, env=env | {"HF_HUB_DISABLE_XET": "1"}, **options
        )


def prepared(folder, restricted=False):
    rows = synthetic_rows(30)
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    write_prepared(
        folder,
        {"train": [columns], "validation": [columns]},
        ["heart", "lung", "skin"],
        About("synthetic", restricted=restricted),
    )
    return folder


def test_round_trip(hub, trained, tmp_path):
    folder, data = shutil.copytree(trained, tmp_path / "model"), prepared(tmp_path / "data")
    for stray in (folder / "predictions.json", folder / "notes.py", data / "data/raw.csv"):
        stray.write_text("secret")
    agreed = ("--agree", hf_capsule.private_words(folder).code)
    hub("-m", "hf_capsule", "publish", folder, "lab/model", *agreed)
    repo = Hub.repos["model", "lab/model"]
    assert repo["private"]
    assert set(repo["files"]) == {path.name for path in trained.iterdir()}
    assert not any(str(tmp_path.parent).encode() in content for content in repo["files"].values())

    script = """import sys; sys.modules["hf_capsule"] = None
from transformers import AutoModel, pipeline
AutoModel.from_pretrained("lab/model", trust_remote_code=True)
print(pipeline("medical-coding", "lab/model", trust_remote_code=True)("mild angina")[0]["score"])"""
    assert float(hub("-c", script).stdout) == pytest.approx(
        hf_capsule.predict(trained, "mild angina")[0]["score"], abs=1e-5
    )

    script = f"""import hf_capsule
hf_capsule.publish({str(data)!r}, "lab/data", public=True)
print(hf_capsule.evaluate("lab/model", "lab/data")["accuracy"])
hf_capsule.publish({str(data)!r}, "lab/data")"""
    done = hub("-c", script, check=False)
    assert done.stdout == "1.0\n", done.stderr
    assert "exists and is public" in done.stderr
    assert set(Hub.repos["dataset", "lab/data"]["files"]) == {
        "README.md",
        "hf_capsule.json",
        "data/train.parquet",
        "data/validation.parquet",
    }


def test_private_words_are_shown_and_agreed_to_before_they_are_published(cli, trained):
    command = ("publish", trained, "lab/model", "--dry-run")
    for guess in ((), ("--agree", "yes")):
        code, out, err = cli(*command, *guess)
        assert (code, out) == (1, "") and "--show-words" in err and "angina" not in err
    _, words, err = cli(*command, "--show-words")
    assert "angina" in words.split()
    code, out, err = cli(*command, "--agree", re.search(r"--agree (\w+)", err)[1])
    assert code == 0 and "model.safetensors" in out.split() and "upload the model" in err
    with pytest.raises(PermissionError, match="private texts"):
        hf_capsule.load(trained).tokenizer.push_to_hub("lab/model")


def test_private_words_stay_marked_in_a_model_that_starts_from_them(trained, table, tmp_path):
    hf_capsule.train(table, tmp_path, start_from=trained, epochs=1)
    assert "angina" in hf_capsule.private_words(tmp_path).words


def test_a_folder_of_both_kinds_is_never_guessed_at(cli, tmp_path):
    folder = prepared(hf_capsule.export("criteria-zh", tmp_path, onnx=True))
    code, _, err = cli("publish", folder, "lab/x", "--dry-run")
    assert code == 1 and "--kind" in err
    names = hf_capsule.publish(folder, "lab/x", dry_run=True, kind="model")
    assert "model.onnx" in names and not any("parquet" in name for name in names)
    assert "all its texts" in cli("publish", folder, "lab/x", "--dry-run", "--kind", "dataset")[2]


def test_a_gated_repository_asks_for_a_login(hub):
    done = hub("-m", "hf_capsule", "predict", "lab/gated", "angina", check=False)
    assert "is gated" in done.stderr and "hf auth login" in done.stderr


@pytest.mark.parametrize("old", [False, True])
def test_the_restricted_mark_travels_with_the_files(old, tmp_path):
    folder = DATA / "format-1/prepared" if old else prepared(tmp_path / "set", restricted=True)
    loaded = load_dataset(str(folder), cache_dir=tmp_path / "cache")
    forms = [folder / "data", folder / "data/train.parquet", loaded, loaded["train"]]
    if not old:
        forms += [shutil.copy(forms[1], tmp_path), loaded["train"].to_pandas()]
    assert [load_corpus(form).about.restricted for form in forms] == [True] * len(forms)


def test_restricted_things_are_refused(cli, tmp_path):
    data = prepared(tmp_path / "data", restricted=True)
    hf_capsule.train(data, tmp_path / "model", RECIPE, epochs=1)
    for folder in (data, tmp_path / "model"):
        code, _, err = cli("publish", folder, "lab/x")
        assert code == 1
        assert "PhysioNet" in err
    model, tokenizer = hf_capsule.load(tmp_path / "model")
    relabelled = type(model).from_pretrained(
        tmp_path / "model", num_labels=7, ignore_mismatched_sizes=True
    )
    for thing in (model, model.config, tokenizer, relabelled):
        with pytest.raises(PermissionError, match="PhysioNet"):
            thing.push_to_hub("lab/x")
        with pytest.raises(PermissionError, match="PhysioNet"):
            thing.save_pretrained(tmp_path / "copy", push_to_hub=True)
