"""A complete hub folder: weights, config, tokenizer, code, card, and the record of its training."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.graphs import GRAPHS_FILE
from ..files import FolderKind, claimed, refuse_used, staged_file, staged_folder
from ..loading import RECORD_FILE, Model, is_model, load, read_record
from ..model.code_table import CODES_FILE, TERMS_FILE
from ..model.predictor import Predictor
from ..model.rules import RULES_FILE
from ..model.saving import code_files
from ..model.settings import Settings
from .card import model_card

CURVES_FILE, ONNX_FILE = "curves.svg", "model.onnx"
_OPTIONAL = (RECORD_FILE, CURVES_FILE, ONNX_FILE, GRAPHS_FILE, RULES_FILE, CODES_FILE, TERMS_FILE)
_ALWAYS = ("README.md", "config.json", "model.safetensors", "vocab.json", "tokenizer_config.json")
MODEL = FolderKind("model", is_model, (*_ALWAYS, *_OPTIONAL, *(f.name for f in code_files())))


def write_folder(
    output: Path,
    predictor: Predictor,
    record: dict[str, Any],
    pictures: Mapping[str, str],
    onnx: bool = False,
) -> None:
    from ..engine.exporting import export_graphs, write_standalone

    model, tokenizer = predictor
    weights = model.state_dict()
    floats = {name: weight for name, weight in weights.items() if weight.is_floating_point()}
    if all((weight.half() == weight).all() for weight in floats.values()):
        # Half the size at no loss. The config still says float32, so that is how they load.
        weights |= {name: weight.half() for name, weight in floats.items()}
    texts = {"README.md": model_card(predictor, record), **pictures}
    if record:
        saved = record | {"weights": _digest(predictor)}
        texts[RECORD_FILE] = json.dumps(saved, ensure_ascii=False, indent=1)
    with staged_folder(output) as stage:
        model.save_pretrained(stage, state_dict=weights)
        tokenizer.save_pretrained(stage)
        for name, text in texts.items():
            (stage / name).write_text(text, encoding="utf-8")
        if graphs := export_graphs(model, predictor.is_coder):
            (stage / GRAPHS_FILE).write_bytes(graphs.pack())
        if onnx:
            write_standalone(model, tokenizer.model_input_names, stage / ONNX_FILE)
        for stale in _OPTIONAL:  # of a model being written over
            (output / stale).unlink(missing_ok=True)


def record_of(predictor: Predictor) -> dict[str, Any]:
    """The record in a model's folder, unless its weights have been trained further since."""
    record = read_record(predictor.folder) if predictor.folder else {}
    return record if record and record.get("weights") == _digest(predictor) else {}


def store_threshold(folder: Path, threshold: float, scope: str | None) -> None:
    """A coder has one for each scope. The card keeps the threshold that its scores were of."""
    path = folder / "config.json"
    saved = json.loads(path.read_bytes())
    if scope:
        own = Settings.of(saved).calibration(scope)._replace(threshold=threshold)
        saved["scope_calibration"] = (saved["scope_calibration"] or {}) | {scope: own}
    else:
        saved["threshold"] = threshold
    with staged_file(path) as staged:
        staged.write_text(json.dumps(saved, indent=2) + "\n", encoding="utf-8")


def _digest(predictor: Predictor) -> str:
    digest = hashlib.sha256()
    for _, weight in sorted(predictor.weights().items()):
        digest.update(np.ascontiguousarray(weight, np.float32).data)
    return digest.hexdigest()


def export(
    model: Model, output: Path | str, *, onnx: bool = False, overwrite: bool = False
) -> Path:
    """Write a model as a folder that transformers loads without this package.

    Args:
        model: a predictor, a bundled name, a folder or a hub id.
        output: the new folder.
        onnx: add `model.onnx`.
        overwrite: replace the model in `output`.

    Example:
        >>> hf_capsule.export("icd10-en", "coder")
    """
    output = Path(output)
    with claimed(output):
        refuse_used(output, MODEL, overwrite)
        predictor = load(model, "cpu").in_torch()
        record, curves = record_of(predictor), Path(predictor.folder or "", CURVES_FILE)
        pictures = {CURVES_FILE: curves.read_text("utf-8")} if record and curves.exists() else {}
        write_folder(output, predictor, record, pictures, onnx)
    return output
