"""What a user who wants speed would pick in our place."""

import json
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from hf_capsule.engine.graphs import cores
from hf_capsule.model.batching import pad_rows

Labeller = Callable[[list[str]], Sequence[object]]
_MINILM = "Xenova/all-MiniLM-L6-v2"
_CHUNK, _BATCH_TOKENS = 128, 256  # for each core: the fastest of 128 to 512, and of 256 to 4,096


def in_batches(graph: Path | str, rows: list[list[int]], pool: Callable[..., Any]) -> np.ndarray:
    """`pool(output, mask)` for each of the rows, which are batched by length."""
    session = _session(str(graph))
    order = sorted(range(len(rows)), key=lambda row: -len(rows[row]))
    found, start = [], 0
    while start < len(order):
        size = max(cores() * _BATCH_TOKENS // max(len(rows[order[start]]), 1), 1)
        ids = pad_rows([rows[row] for row in order[start : start + size]])
        given = {"input_ids": ids, "attention_mask": ids.clip(max=1), "token_type_ids": 0 * ids}
        inputs = {one.name: given[one.name] for one in session.get_inputs()}
        found.append(pool(session.run(None, inputs)[0], given["attention_mask"]))
        start += size
    return np.concatenate(found)[np.argsort(order)]


@cache
def _session(graph: str) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def minilm(labels: int) -> Labeller:
    """all-MiniLM-L6-v2 in int8, under an untrained head, which costs what a trained one would."""
    graph = hf_hub_download(_MINILM, "onnx/model_quantized.onnx")
    tokenizer = Tokenizer.from_file(hf_hub_download(_MINILM, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_CHUNK)
    head = np.random.default_rng(0).normal(size=(384, labels)).astype(np.float32)

    def label(texts: list[str]) -> list[int]:
        chunks = [[one, *one.overflowing] for one in tokenizer.encode_batch_fast(texts)]
        rows = [chunk.ids for own in chunks for chunk in own]
        sums = in_batches(graph, rows, lambda states, mask: (states * mask[..., None]).sum(1))
        firsts = np.cumsum([0, *map(len, chunks)])[:-1]
        return (np.add.reduceat(sums, firsts) @ head).argmax(1).tolist()

    return label


def outside(python: Path, peer: str, job: dict[str, Any]) -> dict[str, Any]:
    """Run one of `outside_peers.py` in its own environment, on the cores that we have."""
    line = [str(python), str(Path(__file__).with_name("outside_peers.py")), peer]
    done = subprocess.run(line, input=json.dumps(job), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr[-2000:])
    return json.loads(done.stdout.splitlines()[-1])
