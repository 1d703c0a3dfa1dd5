"""Uploading a model or a prepared data set: private by default, and only its own files."""

import hashlib
import logging
import tempfile
from pathlib import Path
from typing import Literal, NamedTuple

from huggingface_hub import CommitOperationAdd, HfApi
from huggingface_hub.utils import validate_repo_id

from ..corpora.prepared import ABOUT_FILE, DATA_SET, read_about
from ..errors import CapsuleError
from ..loading import Model, load
from ..model.saving import RestrictedError
from .folder import MODEL, ONNX_FILE, export

logger = logging.getLogger(__name__)

Kind = Literal["model", "dataset"]


class PrivateWords(NamedTuple):
    words: list[str]
    code: str  # which only these words give, so that agreeing to them takes having asked for them


def private_words(model: Model) -> PrivateWords:
    """The words that a model learned from private text, and the code that `publish` asks for.

    Example:
        >>> words, code = hf_capsule.private_words("my-model")
    """
    words = sorted(load(model, "cpu").reader.private_words)
    return PrivateWords(words, hashlib.sha256(repr(words).encode()).hexdigest()[:8])


def publish(
    model: Model,
    repo_id: str,
    *,
    public: bool = False,
    dry_run: bool = False,
    kind: Kind | None = None,
    agree: str | None = None,
) -> list[str]:
    """Upload a model or a prepared data set, and return the names of the files.

    Args:
        model: a predictor, a bundled name, or the folder of a model or of a prepared data set.
        repo_id: such as `my-lab/my-model`.
        public: let anyone see it.
        dry_run: check and list, but upload nothing.
        kind: `model` or `dataset`, for a folder that holds both.
        agree: the code from `private_words`, once you have read them.

    Example:
        >>> hf_capsule.publish("my-model", "my-lab/my-model", dry_run=True)
    """
    validate_repo_id(repo_id)
    kind = _kind(model, kind)
    with tempfile.TemporaryDirectory() as scratch:
        if kind == "dataset":
            folder = Path(str(model))
            names = _data_files(folder)
        else:  # a fresh export holds nothing that a user left in the folder
            folder = _checked_export(model, Path(scratch), agree)
            names = sorted(path.name for path in folder.iterdir())
        if not dry_run:
            _upload(folder, names, repo_id, kind, public)
    logger.info(
        "%s the %s, in %d files, to the %s repository %s.",
        "Would upload" if dry_run else "Uploaded",
        "model" if kind == "model" else "data set with all its texts",
        len(names),
        "public" if public else "private",
        repo_id,
    )
    return names


def _kind(model: Model, asked: Kind | None) -> Kind:
    if not isinstance(model, Path | str) or not DATA_SET.is_one(Path(model)):
        if asked == "dataset":
            raise CapsuleError("That is not a prepared data set: leave out --kind.")
        return "model"
    if not asked and MODEL.is_one(Path(model)):
        raise CapsuleError(
            f"{model} holds both a model and a data set: add --kind model or --kind dataset."
        )
    return asked or "dataset"


def _data_files(folder: Path) -> list[str]:
    if read_about(folder).restricted:
        raise RestrictedError
    splits = [f"data/{split}.parquet" for split in ("train", "validation", "test")]
    return [name for name in ("README.md", ABOUT_FILE, *splits) if (folder / name).exists()]


def _checked_export(model: Model, folder: Path, agree: str | None) -> Path:
    predictor = load(model, "cpu").in_torch()
    predictor.model.check_shareable()
    words, code = private_words(predictor)
    if words and agree != code:
        raise CapsuleError(
            f"This model's vocabulary holds {len(words):,} words of private texts, which may be "
            "names or record numbers: read them with --show-words, and then pass the --agree "
            "code that it prints."
        )
    return export(predictor, folder, onnx=Path(predictor.folder or "", ONNX_FILE).exists())


def _upload(folder: Path, names: list[str], repo_id: str, kind: str, public: bool) -> None:
    api = HfApi()
    try:
        repo_id = api.create_repo(
            repo_id, repo_type=kind, private=not public, exist_ok=True
        ).repo_id
        # An existing repository keeps its visibility, whatever was just asked for.
        is_public = not api.repo_info(repo_id, repo_type=kind).private
        if is_public != public:
            fix = "add --public" if is_public else "leave out --public"
            state = "public" if is_public else "private"
            raise CapsuleError(f"{repo_id} exists and is {state}: {fix}, or choose another name.")
        files = [CommitOperationAdd(name, folder / name) for name in names]
        api.create_commit(repo_id, files, repo_type=kind, commit_message=f"Upload the {kind}")
    except CapsuleError:
        raise
    except Exception as error:
        reason = str(error).strip().splitlines()[-1:] or [type(error).__name__]
        message = f"The upload failed ({reason[0]}): check the network, and run `hf auth login`."
        raise CapsuleError(message) from error
