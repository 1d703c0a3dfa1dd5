"""Synthetic data and tiny models."""

import csv
import os
import random
import re
import string
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel

from hf_capsule import CapsuleConfig, CapsuleForSequenceClassification

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"
PROGRAMS = ROOT / "tests/programs"
TORCHRUN = (
    "-m",
    "torch.distributed.run",
    "--standalone",
    "--local-addr=127.0.0.1",
    "--nproc_per_node=2",
)
CLUES = {"heart": "angina", "lung": "wheeze", "skin": "eczema"}
FILLER = ["the", "patient", "was", "seen", "today", "and", "has", "mild", "stable", "with"]
RECIPE = {
    "vectors": {"source": "random"},
    "model": {"embedding_size": 16, "hidden_size": 8, "dropout": 0.1},
    "training": {"epochs": 4, "batch_size": 8, "learning_rate": 0.02, "precision": "fp32"},
}
TINY_BERT = {
    "model_type": "bert",
    "vocab_size": 30,
    "hidden_size": 8,
    "intermediate_size": 12,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "max_position_embeddings": 10,
}
ARCHITECTURES = {
    "lstm-label-capsule": {},
    "gru-capsule": {"encoder": "gru", "head": "capsule"},
    "cnn-max-pool": {"encoder": "cnn", "head": "max_pool"},
    "bicapsnet-le": {
        "head": "capsule",
        "readout": "dense",
        "label_similarity": True,
        "primary_capsule_size": 6,
    },
    "caml": {"encoder": "cnn", "kernel_sizes": [4], "head": "label_attention"},
    "laat": {"head": "label_attention", "attention_size": 5},
    "leam": {"encoder": "none", "head": "leam"},
    "bert": {"encoder": "pretrained", "encoder_config": TINY_BERT, "chunk_length": 5},
    "short-reader": {"head": "capsule", "reading_length": 4},
    "pair-table": {"pair_buckets": 31},
}


def tiny_model(seed=0, **settings):
    torch.manual_seed(seed)
    sizes = {
        "vocab_size": 30,
        "embedding_size": 8,
        "hidden_size": 6,
        "capsule_size": 4,
        "num_labels": 3,
    }
    return CapsuleForSequenceClassification(CapsuleConfig(**sizes | settings)).eval()


def save_encoder(kind, folder):
    """A random encoder that reads eight tokens at once."""
    if kind == "roberta":
        tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
        vocabulary = {token: index for index, token in enumerate(tokens)}
        tokenizer = transformers.RobertaTokenizer(vocabulary, merges=[], model_max_length=10)
    else:
        letters = [mark + letter for mark in ("", "##") for letter in string.ascii_lowercase]
        tokens = ["[PAD]", "[CLS]", "[SEP]", "[MASK]", "[UNK]", *FILLER, *CLUES.values(), *letters]
        vocabulary = {token: index for index, token in enumerate(tokens)}
        tokenizer = transformers.BertTokenizer(vocabulary, model_max_length=10)
    sizes = {"model_type": kind, "vocab_size": len(tokens), "max_position_embeddings": 12}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(**TINY_BERT | sizes, initializer_range=0.2)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def synthetic_rows(count, several=False, seed=0):
    """Texts in which one word gives each label away."""
    draw, rows = random.Random(seed), []
    for number in range(count):
        labels = sorted(draw.sample(list(CLUES), draw.randint(1, 2) if several else 1))
        words = draw.choices(FILLER, k=draw.randint(4, 12)) + [CLUES[label] for label in labels]
        draw.shuffle(words)
        column = {"labels": labels} if several else {"label": labels[0]}
        rows.append({"id": f"n{number}", "text": " ".join(words)} | column)
    return rows


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def python(*arguments, env=None, check=True, **options):
    if TORCHRUN[1] in arguments and torch.cuda.device_count() == 1:  # two processes need two
        env = {"CUDA_VISIBLE_DEVICES": ""} | (env or {})
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        timeout=300,
        **options,
    )
    assert not check or done.returncode == 0, done.stderr[-3000:]
    return done


def with_transformers(release):
    """The environment for another release of transformers, which `.ci/run` installs."""
    folder = Path(sys.prefix, "transformers", release)
    if release != "installed" and not folder.exists():
        assert not os.environ.get("CI"), f"CI must install transformers {release}"
        pytest.skip(f"needs transformers {release} in {folder}")
    return {"PYTHONPATH": str(folder)}


@contextmanager
def serving(handler):
    """A loopback server's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def running_server(model, reviews):
    """The address and the process of `hf-capsule serve`."""
    command = [
        sys.executable,
        "-m",
        "hf_capsule",
        "serve",
        model,
        "--port",
        "0",
        "--reviews",
        reviews,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://[\d.:]+\d", process.stderr.readline())[0], process
        finally:
            process.kill()
