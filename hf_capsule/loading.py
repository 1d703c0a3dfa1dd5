"""Opening a model by bundled name, folder or hub id, without running any code that it holds."""

import json
import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from .engine.graphs import GRAPHS_FILE
from .engine.stored import StoredPredictor
from .errors import CapsuleError, suggest
from .model.predictor import Predictor
from .model.settings import FORMAT_VERSION
from .remote import download, is_hub_id

if TYPE_CHECKING:  # torch takes seconds to import, and a mistyped name should not wait for it
    from torch import device as Device

    from .model.registration import CapsuleForSequenceClassification, CapsuleTokenizer

#: A bundled name, a folder, a hub id, a predictor, or a model with its tokenizer.
Model: TypeAlias = (
    "Path | str | Predictor | tuple[CapsuleForSequenceClassification, CapsuleTokenizer]"
)

PRETRAINED = Path(__file__).parent / "pretrained"
RECORD_FILE = "training.json"
_GPU_TOOLS = ("nvidia-smi", "rocm-smi")


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in PRETRAINED.glob("*/config.json"))


def locate(model: Path | str) -> Path:
    """The folder of a model. A folder of the user's wins over a bundled model of its name."""
    name = str(model)
    if Path(name, "config.json").is_file():
        return Path(name)
    if name in bundled_names():
        return PRETRAINED / name
    if Path(name, "checkpoints").is_dir():
        raise CapsuleError(f"The training in {name} is unfinished: run it again with --resume.")
    if Path(name).exists():
        raise CapsuleError(f"{name} has no config.json: name the folder that `train` wrote.")
    if not is_hub_id(name):
        raise CapsuleError(
            f"There is no model {name!r}: name a folder, or {suggest(name, bundled_names())}"
        )
    return download(name, "model", ["*.json", "*.safetensors", "*.json.gz", "*.svg", GRAPHS_FILE])


def load(model: Model, device: "Device | str | None" = None) -> Predictor:
    """Open a model, ready to predict.

    Args:
        model: `criteria-zh`, `icd10-en`, a folder or a hub id. A `(model, tokenizer)` pair is
            used as it is.
        device: by default a GPU, if there is one. On a CPU, onnxruntime runs the model.

    Example:
        >>> coder = hf_capsule.load("icd10-en")
        >>> model, tokenizer = coder
    """
    if isinstance(model, StoredPredictor):
        return model
    if not isinstance(model, Path | str):
        network, tokenizer = model
        return Predictor(network.eval(), tokenizer)
    folder = locate(model)
    device = device or ("cuda" if _has_gpu() else "cpu")
    if str(device) == "cpu" and (stored := StoredPredictor.open(folder)):
        return stored
    return _load_torch(folder, device)


def _has_gpu() -> bool:
    """Asking PyTorch takes seconds, so it is asked only where there is a driver."""
    if os.environ.get("CUDA_VISIBLE_DEVICES") == "" or not any(map(shutil.which, _GPU_TOOLS)):
        return False
    import torch

    return torch.cuda.is_available()


def _load_torch(folder: Path, device: "Device | str") -> Predictor:
    import torch

    from .model.registration import CapsuleTokenizer

    network = load_model(folder)
    try:
        (folder / "tokenizer_config.json").stat()  # without it, the defaults would pass unnoticed
        tokenizer = CapsuleTokenizer.from_pretrained(folder)
    except Exception as error:
        raise _damaged(folder, "its tokenizer cannot be read") from error
    if not tokenizer.fits(network.config):
        raise _damaged(folder, "its vocabulary does not fit its weights")
    if _read_json(folder / "config.json").get("format_version") == 1:
        tokenizer.private_words = _private_words_of_format_1(folder, tokenizer)
    with torch.inference_mode(False):
        network.to(device)
    return Predictor(network, tokenizer)


def load_model(folder: Path) -> "CapsuleForSequenceClassification":
    """Every weight from safetensors, or an error: never a model that is partly random."""
    from .model.registration import CapsuleConfig, CapsuleForSequenceClassification

    for path in [*folder.glob("*.json"), *folder.glob("*.safetensors")]:
        path.open("rb").close()  # a lack of permission is not damage
    saved = _read_json(folder / "config.json")
    if saved.get("model_type") != CapsuleConfig.model_type:
        raise CapsuleError(f"{folder} is not a capsule model: name one that `train` wrote.")
    if saved.get("format_version", 0) > FORMAT_VERSION:
        raise CapsuleError(f"{folder} was saved by a newer hf-capsule: upgrade the package.")
    if saved.get("format_version") == 1:
        saved |= _facts_of_format_1(folder, saved)
    try:
        network, report = CapsuleForSequenceClassification.from_pretrained(
            folder,
            config=CapsuleConfig(**saved),
            use_safetensors=True,
            dtype="float32",
            output_loading_info=True,
        )
    except Exception as error:
        raise _damaged(folder, "its weights cannot be read") from error
    if report["missing_keys"] or report["unexpected_keys"]:
        raise _damaged(folder, "its weights do not fit its config.json")
    return network


def is_model(folder: Path) -> bool:
    config = folder / "config.json"
    return config.is_file() and b'"model_type": "capsule"' in config.read_bytes()


def read_record(folder: Path) -> dict[str, Any]:
    """How the model was trained and what it scored; empty if something else trained it."""
    return _read_json(folder / RECORD_FILE) if (folder / RECORD_FILE).exists() else {}


def _facts_of_format_1(folder: Path, config: dict[str, Any]) -> dict[str, str | None]:
    """Format 1 kept the language in the record, if anywhere, and did not store the level."""
    record = read_record(folder)
    picked = {"fine-tune-zh": "zh"}.get(record.get("recipe", {}).get("name"))
    full = any("." in label for label in config.get("id2label", {}).values())
    return {
        "language": record.get("data", {}).get("language") or picked,
        "level": config.get("code_system") and ("billable" if full else "category"),
    }


def _private_words_of_format_1(folder: Path, tokenizer: "CapsuleTokenizer") -> list[str]:
    """Format 1 did not mark them. Unless its data was public, any word that we do not ship is."""
    if tokenizer.definition or read_record(folder).get("data", {}).get("credit"):
        return []
    shipped = [_read_json(path) for path in PRETRAINED.glob("*/vocab.json")]
    public = {word for saved in shipped for word in saved["tokens"] + saved["words"]}
    return sorted({*tokenizer.tokens, *tokenizer.words} - public)


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        raise _damaged(path.parent, f"its {path.name} cannot be read") from None


def _damaged(folder: Path, how: str) -> CapsuleError:
    return CapsuleError(
        f"The model in {folder} is damaged ({how}): copy, export or train it again."
    )
