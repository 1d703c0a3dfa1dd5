"""Writing files and folders whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import CapsuleError


def refuse_used(folder: Path, overwrite: bool, fix: str = "add --overwrite") -> None:
    if folder.exists() and not folder.is_dir():
        raise CapsuleError(f"{folder} is a file: choose a folder.")
    if not overwrite and folder.exists() and any(folder.iterdir()):
        raise CapsuleError(f"{folder} is not empty: choose another folder, or {fix}.")


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    """A path to write, which takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise CapsuleError(f"{path} is a folder: name a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent) as stage:
        yield Path(stage, path.name)
        if path.exists():
            shutil.copymode(path, Path(stage, path.name))
        Path(stage, path.name).replace(path)


@contextmanager
def staged_folder(folder: Path) -> Iterator[Path]:
    """A folder to fill. If the block succeeds, its entries replace their namesakes in `folder`."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    near = folder if folder.is_dir() else folder.parent  # the same disk, even for a mount point
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=near) as stage:
        yield Path(stage)
        for entry in sorted(Path(stage).rglob("*")):
            if entry.is_file():
                target = folder / entry.relative_to(stage)
                target.parent.mkdir(parents=True, exist_ok=True)
                entry.replace(target)
