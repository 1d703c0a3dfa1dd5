"""A training run from data to hub folder: the one path behind the command and Python."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from accelerate.state import PartialState
from accelerate.utils import broadcast_object_list
from transformers.integrations import get_available_reporting_integrations

from ..data.columns import Columns
from ..data.corpus import Corpus, Example, load_corpus
from ..errors import CapsuleError
from ..evaluation.calibration import calibrate
from ..evaluation.scoring import score
from ..hub.folder import read_record, write_folder
from ..hub.loading import load_model, locate
from ..model import CapsuleTokenizer
from ..model.prediction import compute_logits
from .batches import training_reader
from .checkpoints import Workspace
from .choice import choose_recipe
from .extra import with_extra_examples
from .linear import add_pair_table
from .preparation import arrange, prepare
from .recipe import Recipe, load_recipe
from .trainer import CapsuleTrainer

logger = logging.getLogger(__name__)


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Gradients that fade along a long note slow some CPUs down, unless they are flushed to 0."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def train(
    data: Any,
    output: Path | str,
    recipe: Any = None,
    *,
    epochs: int | None = None,
    seed: int | None = None,
    start_from: Path | str | None = None,
    settings: Mapping[str, Any] | None = None,
    columns: Columns | None = None,
    descriptions: Path | str | None = None,
    restricted: bool = False,
    resume: bool = False,
    overwrite: bool = False,
    report_to: Sequence[str] = (),
) -> dict[str, Any]:
    """Train a model, write its hub folder to `output`, and return its validation scores.

    `recipe` is a name, a YAML file or a mapping; with none, one is picked for the data. `settings`
    changes it, as in `{"model.dropout": 0.1}`. Under a launcher, every process calls this.
    """
    named = {
        "training.epochs": epochs,
        "training.seed": seed,
        "start_from": start_from and str(start_from),
    }
    overrides = {name: value for name, value in named.items() if value is not None} | dict(
        settings or {}
    )
    chosen = load_recipe(recipe or {}, overrides)
    workspace = Workspace(Path(output))
    if absent := set(report_to) - {"none", *get_available_reporting_integrations()}:
        raise CapsuleError(f"The tracker {min(absent)!r} is not installed: pip install it first.")
    state = PartialState(cpu=not torch.cuda.is_available(), timeout=timedelta(hours=6))

    corpus, prepared = None, False
    plan: dict[str, Any] = {}
    if state.is_main_process:
        workspace.claim(resume, overwrite)
        workspace.sweep()
        if not (resume and workspace.finished):
            corpus = load_corpus(data, columns, descriptions=descriptions)
            corpus.about = replace(corpus.about, restricted=restricted or corpus.about.restricted)
            chosen = chosen if recipe else choose_recipe(corpus, overrides)
            arrange(corpus, chosen)
            enlarged = with_extra_examples(corpus, chosen)
            plan = {"recipe": chosen.model_dump(), "data": corpus.digest()}
            prepared = resume and _is_prepared(plan, workspace)
    plan, prepared = broadcast_object_list([plan, prepared])
    if plan:
        chosen = Recipe(**plan["recipe"])
        if not prepared:
            teachers = _teachers(corpus, chosen, workspace, plan["data"])
            if corpus is not None:
                prepare(enlarged, chosen, workspace, teachers)
                workspace.save_plan(plan)
            PartialState().wait_for_everyone()
        final = _fit(chosen, workspace, report_to)
        if corpus is not None:
            _finish(corpus, enlarged.splits["train"], chosen, workspace, final)
        PartialState().wait_for_everyone()
    return read_record(workspace.output).get("results", {})


def _is_prepared(plan: dict[str, Any], workspace: Workspace) -> bool:
    """Whether the run to resume got as far as training, with the same recipe and data."""
    if not (started := workspace.plan):
        return False
    started["recipe"] = Recipe(**started["recipe"]).model_dump()  # with any newer defaults
    if changed := [part for part in plan if plan[part] != started[part]]:
        raise CapsuleError(
            f"The run in {workspace.output} began with other {changed[0]} settings: "
            "repeat its arguments, or start again with --overwrite."
        )
    workspace.drop_incomplete()
    return True


def _teachers(
    corpus: Corpus | None, recipe: Recipe, workspace: Workspace, digest: str
) -> list[Path | str]:
    """The teachers' folders. Those given as recipes are trained now, each with its own seed."""
    if not recipe.distillation:
        return []
    teachers: list[Path | str] = [*map(locate, recipe.distillation.teachers)]
    names = enumerate(recipe.distillation.teacher_recipes)
    for own in [load_recipe(name, {"training.seed": seed}) for seed, name in names]:
        logger.info("Training the teacher %s.", own.name)
        teachers.append(workspace.teachers / own.run_name(digest))
        train(corpus, teachers[-1], own.model_dump(), resume=True)
    if not teachers:
        raise CapsuleError("Distillation needs `teachers` or `teacher_recipes`: name some.")
    return teachers


def _fit(recipe: Recipe, workspace: Workspace, report_to: Sequence[str]) -> Any:
    """Train to the end, from the newest complete checkpoint if there is one; return the state."""
    trainer = CapsuleTrainer(
        load_model(workspace.start), recipe.training, workspace, recipe.fresh_rows, report_to
    )
    saved = workspace.newest_state()
    PartialState().wait_for_everyone()
    if saved and trainer.epochs.are_over(saved):
        return saved
    trainer.train(resume_from_checkpoint=saved and str(workspace.checkpoint(saved.global_step)))
    return trainer.state


def _finish(
    corpus: Corpus, learned: list[Example], recipe: Recipe, workspace: Workspace, state: Any
) -> None:
    """Calibrate and score the weights as they will be stored, and write the hub folder."""
    step = state.best_global_step or state.global_step
    model = load_model(workspace.checkpoint(step))
    tokenizer = CapsuleTokenizer.from_pretrained(workspace.start)
    if recipe.pair_table:
        reader = training_reader(tokenizer, recipe.training)
        add_pair_table(model, reader, learned, recipe.pair_table)
    model.to(PartialState().device, getattr(torch, recipe.training.storage)).float()
    validation = corpus.splits["validation"]
    logits = compute_logits(model, tokenizer, [example.text for example in validation])
    if not torch.from_numpy(logits).isfinite().all():
        raise CapsuleError("Training diverged: lower it with --set training.learning_rate=0.0005.")
    gold = [example.labels for example in validation]
    logits = calibrate(model.config, logits, gold)

    counts = dict.fromkeys(model.config.labels, 0)
    for label in chain.from_iterable(example.labels for example in corpus.splits["train"]):
        counts[label] += 1
    about = {name: value for name, value in asdict(corpus.about).items() if name != "titles"}
    record = {
        "recipe": recipe.shareable(),
        "data": about | {"rows": {name: len(rows) for name, rows in corpus.splits.items()}},
        "epoch": round(step * recipe.training.epochs / state.max_steps),
        "seconds": state.log_history[-1].get("train_runtime"),  # since the last resume
        "results": score(model.config, logits, gold, counts).summary,
        "history": [
            {
                name: value
                for name, value in entry.items()
                if name.endswith(("epoch", "loss", "f1", "accuracy"))
            }
            for entry in state.log_history
            if "train_runtime" not in entry
        ],
        "label_counts": counts,
    }
    write_folder(workspace.output, model, tokenizer, record)
    workspace.finish()
