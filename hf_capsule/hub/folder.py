"""A complete hub folder: weights, config, tokenizer, code, card, and the record of its training."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..errors import CapsuleError
from ..files import refuse_used, staged_folder
from .card import model_card
from .loading import load

RECORD_FILE = "training.json"


def read_record(folder: Path) -> dict[str, Any]:
    """How the model was trained and what it scored; empty if something else trained it."""
    path = folder / RECORD_FILE
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError:
        raise CapsuleError(f"{path} is damaged: restore or delete it.") from None


def write_folder(
    output: Path, model: Any, tokenizer: Any, record: dict[str, Any], onnx: bool = False
) -> None:
    weights = model.state_dict()
    if all((weight.half() == weight).all() for weight in weights.values()):
        # Half the size at no loss. The config still says float32, so that is how they load.
        weights = {name: weight.half() for name, weight in weights.items()}
    with staged_folder(output) as stage:
        model.save_pretrained(stage, state_dict=weights)
        tokenizer.save_pretrained(stage)
        (stage / "README.md").write_text(model_card(model, tokenizer, record), encoding="utf-8")
        if record:
            from ..report.plots import training_curves

            saved = json.dumps(record | {"weights": _digest(model)}, ensure_ascii=False, indent=1)
            (stage / RECORD_FILE).write_text(saved, encoding="utf-8")
            (stage / "curves.svg").write_text(training_curves(record["history"]), encoding="utf-8")
        if onnx:
            from .onnx import write_onnx

            write_onnx(model, tokenizer, stage)
        for stale in (RECORD_FILE, "curves.svg", "model.onnx"):  # of a model being written over
            (output / stale).unlink(missing_ok=True)


def record_of(model: Any) -> dict[str, Any]:
    """The record in a model's folder, unless its weights have been trained further since."""
    record = read_record(Path(model.name_or_path)) if model.name_or_path else {}
    return record if record and record.get("weights") == _digest(model) else {}


def _digest(model: Any) -> str:
    digest = hashlib.sha256()
    for _, weight in sorted(model.state_dict().items()):
        digest.update(weight.float().cpu().contiguous().numpy())
    return digest.hexdigest()


def export(model: Any, output: Path | str, *, onnx: bool = False, overwrite: bool = False) -> Path:
    """Write a model as a folder that transformers loads without this package."""
    output = Path(output)
    refuse_used(output, overwrite)
    network, tokenizer = load(model, "cpu")
    write_folder(output, network, tokenizer, record_of(network), onnx)
    return output
