"""What is saved loads wherever transformers does, and what is private stays off the hub."""

import shutil
from pathlib import Path
from typing import Any

from transformers.dynamic_module_utils import get_relative_import_files

PHYSIONET_RULE = (
    "This is derived from restricted data. PhysioNet asks that data sets and models derived from "
    "MIMIC be treated as sensitive, and shared only on PhysioNet under the same agreement."
)
# The files that transformers opens by name, each with the others that must come along.
_ENTRIES = {
    "configuration_capsule.py": (),
    "tokenization_capsule.py": (),
    "modeling_capsule.py": ("pipeline_capsule.py",),
    "pipeline_capsule.py": (),
    "selection.py": (),
}
_LIST = "\n\nif False:  # some releases of transformers copy only the files that are named here\n"


class RestrictedError(PermissionError):
    def __init__(self) -> None:
        super().__init__(PHYSIONET_RULE)


class Portable:
    """Comes before a transformers base class, and guards and completes what that one saves."""

    def push_to_hub(self, *args: Any, **kwargs: Any) -> Any:
        self.check_shareable()
        return super().push_to_hub(*args, **kwargs)  # type: ignore[misc]

    def save_pretrained(self, save_directory: Path | str, *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("push_to_hub"):
            self.check_shareable()
        saved = super().save_pretrained(save_directory, *args, **kwargs)  # type: ignore[misc]
        folder = Path(save_directory)
        _complete_code(folder)
        if (folder / "config.json").exists():
            for weights in folder.glob("model*.safetensors"):  # written for their owner alone
                shutil.copymode(folder / "config.json", weights)
        return saved

    def check_shareable(self) -> None:
        if self.restricted:  # type: ignore[attr-defined]
            raise RestrictedError


def code_files(entry: str = "modeling_capsule.py") -> set[Path]:
    """The source files that an entry needs, with itself."""
    roots = [Path(__file__).with_name(name) for name in (entry, *_ENTRIES[entry])]
    return {*roots, *(Path(file) for root in roots for file in get_relative_import_files(root))}


def _complete_code(folder: Path) -> None:
    entries = [name for name in _ENTRIES if Path(__file__).with_name(name).exists()]
    needs = {entry: code_files(entry) for entry in entries}
    saved = [needs[entry] for entry in entries if (folder / entry).exists()]
    for file in set().union(*saved):
        source = file.read_text(encoding="utf-8")
        if file.name in needs:
            names = sorted(other.stem for other in needs[file.name] - {file})
            lines = "".join(f"    from .{name} import _\n" for name in names)
            source = source.partition(_LIST)[0] + _LIST + lines
        (folder / file.name).write_text(source, encoding="utf-8")
