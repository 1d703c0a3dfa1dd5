"""A run's working folder, which lets it be killed at any moment and resumed."""

import json
import shutil
from pathlib import Path

from transformers import TrainerState

from ..errors import CapsuleError
from ..files import refuse_used, staged_file
from ..hub.folder import MODEL
from ..loading import RECORD_FILE

_COMPLETE = "complete"


class Workspace:
    """`OUTPUT/checkpoints`: the starting model, the tokenised rows, and `Trainer`'s checkpoints."""

    def __init__(self, output: Path) -> None:
        self.output = output
        self.folder = output / "checkpoints"
        self.start = self.folder / "start"
        self.teachers = self.folder / "teachers"
        self.plan_file = self.folder / "plan.json"  # written once everything else is ready

    def claim(self, resume: bool, overwrite: bool) -> None:
        """Refuse a used folder, unless it is a run to resume or may be written over."""
        begun = self.start.is_dir() or self.teachers.is_dir()
        if self.folder.exists() and not begun and any(self.folder.iterdir()):
            raise CapsuleError(f"{self.folder} is not from this command: choose another folder.")
        ours = self.folder.is_dir() or self.finished
        fix = "add --resume to continue its run or --overwrite to replace it"
        kind = MODEL._replace(is_one=lambda folder: begun or MODEL.is_one(folder))
        refuse_used(
            self.output, kind, overwrite or (resume and ours), fix if ours else "add --overwrite"
        )
        self.sweep()

    @property
    def finished(self) -> bool:
        return (self.output / RECORD_FILE).exists() and not self.folder.exists()

    @property
    def plan(self) -> dict[str, str] | None:
        return json.loads(self.plan_file.read_bytes()) if self.plan_file.exists() else None

    def begin(self) -> None:
        self.plan_file.unlink(missing_ok=True)
        for checkpoint in self.folder.glob("checkpoint-*"):
            shutil.rmtree(checkpoint)
        self.start.mkdir(parents=True, exist_ok=True)

    def save_plan(self, plan: dict[str, str]) -> None:
        with staged_file(self.plan_file) as path:
            path.write_text(json.dumps(plan), encoding="utf-8")

    def rows(self, split: str) -> Path:
        return self.start / f"{split}.arrow"

    def checkpoint(self, step: int) -> Path:
        return self.folder / f"checkpoint-{step}"

    def mark_complete(self, step: int) -> None:
        (self.checkpoint(step) / _COMPLETE).touch()

    def drop_incomplete(self) -> None:
        for checkpoint in self.folder.glob("checkpoint-*"):
            if not (checkpoint / _COMPLETE).exists():
                shutil.rmtree(checkpoint)

    def newest_state(self) -> TrainerState | None:
        marks = self.folder.glob(f"checkpoint-*/{_COMPLETE}")
        steps = [int(mark.parent.name.removeprefix("checkpoint-")) for mark in marks]
        if not steps:
            return None
        newest = self.checkpoint(max(steps))
        try:
            return TrainerState.load_from_json(str(newest / "trainer_state.json"))
        except (OSError, ValueError):
            raise CapsuleError(f"{newest} is damaged: delete it, and resume again.") from None

    def finish(self) -> None:
        """Renaming comes first, so that a kill never leaves half a workspace."""
        if (logs := self.folder / "runs").exists():  # TensorBoard's
            shutil.copytree(logs, self.output / "runs", dirs_exist_ok=True)
        self.folder.rename(self.output / ".partial-checkpoints")
        self.sweep()

    def drop_if_empty(self) -> None:
        """A run that was refused before it saved anything leaves nothing."""
        if self.folder.is_dir() and not any(path.is_file() for path in self.folder.rglob("*")):
            shutil.rmtree(self.folder)

    def sweep(self) -> None:
        for leftover in self.output.glob(".partial-*"):
            shutil.rmtree(leftover)
