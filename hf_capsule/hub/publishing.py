"""Uploading a model or a prepared data set: private by default, and only its own files."""

import tempfile
from pathlib import Path

from huggingface_hub import CommitOperationAdd, HfApi
from huggingface_hub.utils import validate_repo_id

from ..data.prepared import ABOUT_FILE, read_about
from ..errors import CapsuleError
from ..model.restriction import RestrictedError
from .folder import export
from .loading import load


def publish(
    model: Path | str, repo_id: str, *, public: bool = False, dry_run: bool = False
) -> list[str]:
    """Upload `model`, which may be a prepared data set's folder; return the names of the files."""
    validate_repo_id(repo_id)
    with tempfile.TemporaryDirectory() as scratch:
        if Path(model, ABOUT_FILE).exists():
            kind, folder, restricted = "dataset", Path(model), read_about(Path(model)).restricted
            splits = [f"data/{split}.parquet" for split in ("train", "validation", "test")]
            names = [
                name for name in ("README.md", ABOUT_FILE, *splits) if (folder / name).exists()
            ]
        else:  # a fresh export holds nothing that a user left in the folder
            network, tokenizer = load(model, "cpu")
            restricted = network.config.restricted or tokenizer.restricted
            if restricted:
                raise RestrictedError
            kind, folder = "model", export((network, tokenizer), scratch)
            names = sorted(path.name for path in folder.iterdir())
        if restricted:
            raise RestrictedError
        if not dry_run:
            _upload(folder, names, repo_id, kind, public)
    return names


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
