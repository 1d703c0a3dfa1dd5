"""Writing files and folders whole or not at all, and never over what is not ours."""

import re
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .errors import CapsuleError

_LOCK = ".hf-capsule.lock"
# As the system, safetensors and torch put it.
_NO_ROOM = re.compile(r"No space left|quota exceeded|File too large|unexpected pos|write failed")


class FolderKind(NamedTuple):
    """A kind of folder that we write."""

    name: str
    is_one: Callable[[Path], bool]
    entries: Iterable[str]  # the names that writing one may replace


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other runs out of it. If it stays empty, it goes again."""
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise CapsuleError(f"{folder} is a file: choose a folder.")
    new = not folder.exists()
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(folder / _LOCK).acquire(blocking=False)
        except Timeout:
            message = f"Another run is writing to {folder}: wait for it, or choose another folder."
            raise CapsuleError(message) from None
        with lock:
            try:
                yield
            finally:
                with suppress(OSError):
                    (folder / _LOCK).unlink()
                    if new:
                        folder.rmdir()


def refuse_used(
    folder: Path, kind: FolderKind, overwrite: bool, fix: str = "add --overwrite"
) -> None:
    """Even `overwrite` replaces files only in a folder of the same kind."""
    present = {path.name.lower() for path in folder.glob("*")} - {_LOCK}
    clashes = sorted(name for name in kind.entries if name.lower() in present)
    if clashes and not kind.is_one(folder):
        raise CapsuleError(
            f"{folder} holds no {kind.name} of ours, and writing one would replace its "
            f"{clashes[0]}: choose another folder."
        )
    if present and not overwrite:
        raise CapsuleError(f"{folder} is not empty: choose another folder, or {fix}.")


def refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
        raise CapsuleError(f"{path} is the input: write to another file.")


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    """A path to write, which takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise CapsuleError(f"{path} is a folder: name a file.")
    with _stage(path.parent) as stage:
        yield stage / path.name
        if path.exists():
            shutil.copymode(path, stage / path.name)
        (stage / path.name).replace(path)


@contextmanager
def staged_folder(folder: Path) -> Iterator[Path]:
    """A folder to fill. If the block succeeds, its entries replace their namesakes in `folder`."""
    with _stage(folder) as stage:
        yield stage
        for entry in sorted(stage.rglob("*")):
            if entry.is_file():
                target = folder / entry.relative_to(stage)
                target.parent.mkdir(parents=True, exist_ok=True)
                entry.replace(target)


@contextmanager
def _stage(parent: Path) -> Iterator[Path]:
    with _writing(parent):
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=parent) as stage:
            yield Path(stage)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    """Name a full disk in one line, and let a request to stop run the clean-up on its way out."""
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    in_main = threading.current_thread() is threading.main_thread()
    taken = [stop for stop in stops if in_main and signal.getsignal(stop) == signal.SIG_DFL]
    for stop in taken:
        signal.signal(stop, _exit)
    try:
        yield
    except Exception as error:
        if _is_lack_of_room(error):
            raise OSError(f"There is no room to write to {folder}: make some.") from None
        raise
    finally:
        for stop in taken:
            signal.signal(stop, signal.SIG_DFL)


def _exit(number: int, frame: object) -> None:
    raise SystemExit(128 + number)


def _is_lack_of_room(error: BaseException | None) -> bool:
    return error is not None and bool(
        _NO_ROOM.search(str(error)) or _is_lack_of_room(error.__cause__ or error.__context__)
    )
