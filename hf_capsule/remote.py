"""Fetching a model or a data set from the Hugging Face hub."""

import re
from pathlib import Path

from .errors import CapsuleError


def is_hub_id(name: str) -> bool:
    """Whether a name that is no path here may be sent to the hub: not if it is a mistyped path."""
    return bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", name)) and not Path(name).parent.exists()


def download(name: str, kind: str, patterns: list[str] | None = None) -> Path:
    """The folder of a repository whose `kind` is `model` or `dataset`."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, repo_type=kind, allow_patterns=patterns))
    except Exception as error:
        raise unreachable(name, error) from error


def unreachable(name: str, error: BaseException | None) -> CapsuleError:
    from huggingface_hub.errors import GatedRepoError

    while error and not isinstance(error, GatedRepoError):
        error = error.__cause__
    if error:
        return CapsuleError(
            f"{name} is gated: accept its terms on huggingface.co, and log in with `hf auth login`."
        )
    return CapsuleError(
        f"{name} is neither a folder nor a hub repository within reach: check the name and the "
        "network or, if it is private, log in with `hf auth login`."
    )
