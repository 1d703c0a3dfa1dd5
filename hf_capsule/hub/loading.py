"""Opening a model by bundled name, folder or hub id, without running any code that it holds."""

import json
from pathlib import Path
from typing import Any

from ..data.splits import is_hub_id
from ..errors import CapsuleError, suggest

PRETRAINED = Path(__file__).parent.parent / "pretrained"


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
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=["*.json", "*.safetensors"]))
    except Exception as error:
        message = f"{name} is neither a folder nor a hub model within reach: check the name."
        raise CapsuleError(message) from error


def load(model: Any, device: Any = None) -> tuple[Any, Any]:
    """A model, ready to predict, and its tokenizer. Such a pair is passed through."""
    if isinstance(model, tuple):
        return model[0].eval(), model[1]
    folder = locate(model)
    import torch

    from ..model import CapsuleTokenizer

    network = load_model(folder)
    try:
        (folder / "tokenizer_config.json").stat()  # without it, the defaults would pass unnoticed
        tokenizer = CapsuleTokenizer.from_pretrained(folder)
    except Exception as error:
        raise _damaged(folder, "its tokenizer cannot be read") from error
    config = network.config
    if len(tokenizer) > config.vocab_size or len(tokenizer.words) != config.word_vocab_size:
        raise _damaged(folder, "its vocabulary does not fit its weights")
    return network.to(device or ("cuda" if torch.cuda.is_available() else "cpu")), tokenizer


def load_model(folder: Path) -> Any:
    """Every weight from safetensors, or an error: never a model that is partly random."""
    from ..model import CapsuleConfig, CapsuleForSequenceClassification
    from ..model.configuration_capsule import FORMAT_VERSION

    try:
        saved = dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        raise _damaged(folder, "its config.json cannot be read") from None
    if saved.get("model_type") != CapsuleConfig.model_type:
        raise CapsuleError(f"{folder} is not a capsule model: name one that `train` wrote.")
    if saved.get("format_version", 0) > FORMAT_VERSION:
        raise CapsuleError(f"{folder} was saved by a newer hf-capsule: upgrade the package.")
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


def _damaged(folder: Path, how: str) -> CapsuleError:
    return CapsuleError(
        f"The model in {folder} is damaged ({how}): copy, export or train it again."
    )
