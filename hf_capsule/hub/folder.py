"""A complete hub folder: weights, config, tokenizer, code, card, and the record of its training."""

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


def write_folder(folder: Path, model: Any, tokenizer: Any, record: dict[str, Any]) -> None:
    weights = model.state_dict()
    if all((weight.half() == weight).all() for weight in weights.values()):
        # Half the size at no loss. The config still says float32, so that is how they load.
        weights = {name: weight.half() for name, weight in weights.items()}
    model.save_pretrained(folder, state_dict=weights)
    tokenizer.save_pretrained(folder)
    (folder / "README.md").write_text(model_card(model, tokenizer, record), encoding="utf-8")
    if record:
        from ..report.plots import training_curves

        saved = json.dumps(record, ensure_ascii=False, indent=1)
        (folder / RECORD_FILE).write_text(saved, encoding="utf-8")
        (folder / "curves.svg").write_text(training_curves(record["history"]), encoding="utf-8")


def export(model: Any, output: Path | str, *, onnx: bool = False, overwrite: bool = False) -> Path:
    """Write a model as a folder that transformers loads without this package."""
    output = Path(output)
    refuse_used(output, overwrite)
    network, tokenizer = load(model, "cpu")
    record = read_record(Path(network.name_or_path)) if network.name_or_path else {}
    with staged_folder(output) as stage:
        write_folder(stage, network, tokenizer, record)
        if onnx:
            from .onnx import write_onnx

            write_onnx(network, tokenizer, stage)
    return output
