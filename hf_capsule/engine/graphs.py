"""A model's graphs, and running them. Neither torch nor transformers is imported.

A graph holds no weights: it takes the model's own, by name, when it is opened.
"""

import hashlib
import io
import json
import os
import threading
import zipfile
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
import onnxruntime

from ..model.settings import ARCHITECTURE, Settings

GRAPHS_FILE = "graphs.zip"
_VERSION = 2  # of what `model/tasks.py` takes and gives
_BUILT_IN = (*ARCHITECTURE, "logit_scale", "logit_shift", "problem_type", "int8", "num_labels")
_MOST_THREADS = 8  # the rules run one at a time, so more would only wait

Weights = Mapping[str, np.ndarray]

onnxruntime.disable_telemetry_events()  # in case it was imported before this package


def fingerprint(config: Settings, shapes: Mapping[str, tuple[int, ...]]) -> str:
    """Of all that a graph is made from. One with another fingerprint is not used."""
    made_from = _VERSION, [getattr(config, name) for name in _BUILT_IN], dict(shapes)
    return hashlib.sha256(json.dumps(made_from, sort_keys=True).encode()).hexdigest()


def cores() -> int:
    """That this process may use, and has not been told to leave."""
    own = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(min(own, int(asked) if asked.isdigit() else own), 1)


class Graphs(NamedTuple):
    fingerprint: str
    needs: dict[str, list[str]]  # each task's weights
    graphs: dict[str, bytes]

    def pack(self) -> bytes:
        files = {f"{task}.onnx": graph for task, graph in self.graphs.items()}
        files["index.json"] = json.dumps([self.fingerprint, self.needs]).encode()
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            own, needs = json.loads(archive.read("index.json"))
            return cls(own, needs, {task: archive.read(f"{task}.onnx") for task in needs})


class OnnxEngine:
    """A large encoder shares out each product among the cores. A small one runs on each apart."""

    def __init__(self, graphs: Graphs, weights: Weights, config: Settings) -> None:
        self.graphs, self.config = graphs, config
        self.weights = {
            name: one.astype(np.float32) if one.dtype == np.float16 else one
            for name, one in weights.items()
        }
        self.is_large = config.encoder == "pretrained"
        self._sessions: dict[str, tuple[Any, list[str], object]] = {}
        self._opening = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.graphs, self.weights, self.config)

    @property
    def threads(self) -> int:
        """One more than the cores, since one is often waiting for the interpreter."""
        return 1 if self.is_large or cores() == 1 else min(cores() + 1, _MOST_THREADS)

    def run(self, task: str, *arrays: np.ndarray) -> list[np.ndarray]:
        with self._opening:
            if task not in self._sessions:
                self._sessions[task] = self._open(task)
        session, names, _ = self._sessions[task]
        return session.run(None, {name: arrays[int(name[-1])] for name in names})

    def _open(self, task: str) -> tuple[Any, list[str], object]:
        """The session, the names of its inputs, and what must live as long as it does."""
        options, names = onnxruntime.SessionOptions(), self.graphs.needs[task]
        options.intra_op_num_threads = cores() if self.is_large else 1
        options.enable_mem_pattern = False  # it would keep a plan for each shape of batch
        options.log_severity_level = 4
        arrays = (self.weights[name.removeprefix("model.")] for name in names)
        values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, arrays))
        options.add_external_initializers(names, values)  # copied, for the graph's optimiser
        for name, value in zip(names, values, strict=True):
            options.add_initializer(name, value)  # and from then on shared with us
        session = onnxruntime.InferenceSession(
            self.graphs.graphs[task], options, ["CPUExecutionProvider"]
        )
        return session, [one.name for one in session.get_inputs()], values
