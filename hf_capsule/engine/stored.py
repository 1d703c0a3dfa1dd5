"""A predictor that runs a folder's graphs, and imports PyTorch only if it is asked for."""

import json
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from safetensors.numpy import load_file

from ..model.predictor import Engine, Predictor
from ..model.proposals import LeafVectors
from ..model.settings import FORMAT_VERSION, MODEL_TYPE, Settings
from ..model.text_reader import LISTS, OPTIONS, TextReader
from .graphs import GRAPHS_FILE, Graphs, OnnxEngine, fingerprint

if TYPE_CHECKING:
    from ..model.registration import CapsuleForSequenceClassification, CapsuleTokenizer

_TOKENIZER_SETTINGS = ("model_max_length", "padding_side", "truncation_side")


class StoredPredictor(Predictor):
    """`model` and `tokenizer` are built when they are first asked for.

    Whoever has one of them may change it, so from then on it is the one that predicts.
    """

    def __init__(
        self,
        config: Settings,
        reader: TextReader,
        engine: OnnxEngine,
        folder: Path | None = None,
        tokenizer_settings: dict[str, Any] | None = None,
    ) -> None:
        self._config, self._reader, self._engine, self._folder = config, reader, engine, folder
        self._tokenizer_settings = tokenizer_settings or {}

    @classmethod
    def open(cls, folder: Path) -> Self | None:
        """None if it has no graphs that fit. PyTorch then opens it, or says what is wrong."""
        try:
            graphs = Graphs.unpack((folder / GRAPHS_FILE).read_bytes())
            saved = json.loads((folder / "config.json").read_bytes())
            tokenizing = json.loads((folder / "tokenizer_config.json").read_bytes())
            config, reader = Settings.of(saved), TextReader.open(folder, tokenizing)
            weights = load_file(folder / "model.safetensors")
            shapes = {name: weight.shape for name, weight in weights.items()}
            fits = (
                (saved["model_type"], saved["format_version"]) == (MODEL_TYPE, FORMAT_VERSION)
                and graphs.fingerprint == fingerprint(config, shapes)
                and reader.fits(config)
                and len(tokenizing["added_tokens_decoder"]) == 2  # PAD and UNK
            )
        except Exception:
            return None
        settings = {name: tokenizing[name] for name in _TOKENIZER_SETTINGS if name in tokenizing}
        engine = OnnxEngine(graphs, weights, config)
        return cls(config, reader, engine, folder, settings) if fits else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if name != "_leaf_vectors"}

    @cached_property
    def _torch(self) -> Predictor:
        import torch

        from ..model import registration as family

        config = family.CapsuleConfig(**vars(self._config))
        with torch.inference_mode(False), torch.random.fork_rng([]):
            model = family.CapsuleForSequenceClassification(config).eval()
            model.load_state_dict({k: torch.tensor(v) for k, v in self._engine.weights.items()})
        model.name_or_path = config.name_or_path = str(self._folder or "")
        own = {name: getattr(self._reader, name) for name in (*LISTS, *OPTIONS, "files")}
        own |= self._tokenizer_settings | {"restricted": config.restricted}
        return Predictor(model, family.CapsuleTokenizer(**own))

    def in_torch(self) -> Predictor:
        return self._torch

    @cached_property
    def model(self) -> "CapsuleForSequenceClassification":  # type: ignore[override]
        return self._torch.model

    @cached_property
    def tokenizer(self) -> "CapsuleTokenizer":  # type: ignore[override]
        return self._torch.tokenizer

    @property
    def _is_lent(self) -> bool:
        return "model" in vars(self)

    @property
    def config(self) -> Settings:
        return self.model.config if self._is_lent else self._config

    @property
    def reader(self) -> TextReader:
        return vars(self).get("tokenizer", self._reader)

    @property
    def folder(self) -> Path | None:
        return self._folder

    @property
    def on_gpu(self) -> bool:
        return self._is_lent and super().on_gpu

    @property
    def threads(self) -> int:
        return 1 if self._is_lent else self._engine.threads

    def weights(self) -> dict[str, np.ndarray]:
        return super().weights() if self._is_lent else dict(self._engine.weights)

    def engine(self, task: str) -> Engine:
        has_graph = not self._is_lent and task in self._engine.graphs.needs
        return self._engine if has_graph else self._torch.model

    def leaf_vectors(self) -> LeafVectors:
        return super().leaf_vectors() if self._is_lent else self._leaf_vectors

    @cached_property
    def _leaf_vectors(self) -> LeafVectors:
        return super().leaf_vectors()
