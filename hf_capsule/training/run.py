"""A training run from data to hub folder: sources of rows, the trainer, then finishing steps."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from accelerate.state import PartialState
from accelerate.utils import broadcast_object_list, parse_flag_from_env
from transformers import TrainerState
from transformers.integrations import get_available_reporting_integrations

from ..corpora.corpus import Corpus
from ..corpora.prepared import About
from ..corpora.reading import load_corpus
from ..errors import CapsuleError
from ..files import claimed
from ..loading import load_model, locate, read_record
from ..tables.columns import Columns
from ..tables.reading import Data
from .checkpoints import Workspace
from .coder.own_table import has_own_table
from .finishing import finish
from .plan import Plan, make_plan
from .preparation import prepare
from .recipe import Recipe, RecipeSource, load_recipe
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
    data: Data | Corpus | None,
    output: Path | str,
    recipe: RecipeSource | None = None,
    *,
    epochs: int | None = None,
    seed: int | None = None,
    start_from: Path | str | None = None,
    codes: Path | str | None = None,
    settings: Mapping[str, object] | None = None,
    columns: Columns | None = None,
    descriptions: Path | str | None = None,
    restricted: bool = False,
    resume: bool = False,
    overwrite: bool = False,
    report_to: Sequence[str] = (),
) -> dict[str, Any]:
    """Train a model, write its hub folder, and return its validation scores, if it has any.

    Under a launcher, every process calls this.

    Args:
        data: a table, a folder, a data set's id, a data frame, a `Dataset` or a list of rows.
            With a table of `codes` it may be None.
        output: the model's folder.
        recipe: a bundled name, a YAML file or a mapping. With none, one is picked for the data.
        epochs: in place of the recipe's.
        seed: in place of the recipe's.
        start_from: a model to fine-tune.
        codes: a table of codes and names, or a folder of ICD-10-CM tables, to build a coder for.
        settings: other changes to the recipe, as in `{"model.dropout": 0.1}`.
        columns: how to read a table.
        descriptions: a table of `label` and `description`.
        restricted: mark the model as not to be published.
        resume: continue the same run in `output`.
        overwrite: replace the model in `output`.
        report_to: trackers of transformers, such as `tensorboard`.

    Example:
        >>> hf_capsule.train("notes.csv", "my-model")["micro_f1"]
    """
    named = {"training.epochs": epochs, "training.seed": seed}
    overrides: dict[str, object] = {k: value for k, value in named.items() if value is not None}
    paths = {"start_from": start_from, "mentions.codes": codes}
    overrides |= {name: str(path) for name, path in paths.items() if path} | dict(settings or {})
    given = load_recipe(recipe or {}, overrides)
    if absent := set(report_to) - {"none", *get_available_reporting_integrations()}:
        raise CapsuleError(f"The tracker {min(absent)!r} is not installed: pip install it first.")
    on_cpu = parse_flag_from_env("ACCELERATE_USE_CPU") or not torch.cuda.is_available()
    state = PartialState(cpu=on_cpu, timeout=timedelta(hours=6))
    workspace, plan = Workspace(Path(output)), None

    with ExitStack() as stack:
        if state.is_main_process:
            stack.enter_context(claimed(workspace.output))
            workspace.claim(resume, overwrite)
            stack.callback(workspace.drop_if_empty)
            corpus = _corpus(data, columns or Columns(), descriptions, given)
            corpus.about = replace(corpus.about, restricted=restricted or corpus.about.restricted)
            plan = make_plan(corpus, given if recipe else None, overrides)
        _carry_out(plan, workspace, resume, report_to)
    return read_record(workspace.output).get("results", {})


def _corpus(
    data: Data | Corpus | None, columns: Columns, descriptions: Path | str | None, recipe: Recipe
) -> Corpus:
    """A table of the user's own says what the labels are, and can do without texts."""
    if has_own_table(recipe.mentions and recipe.mentions.codes, recipe.start_from):
        columns = replace(columns, code_system="none")
        if data is None:
            return Corpus({"train": []}, [], True, About("a table of codes"))
    if data is None:
        raise CapsuleError("There is nothing to learn from: give --data, or a table as --codes.")
    return load_corpus(data, columns, descriptions=descriptions)


def _carry_out(
    plan: Plan | None, workspace: Workspace, resume: bool, report_to: Sequence[str]
) -> None:
    """Only the first process has the plan."""
    shared = plan and (plan.recipe, plan.fingerprint["data"], _stage(plan, workspace, resume))
    recipe, digest, stage = broadcast_object_list([shared])[0]
    if stage == "finished":
        return
    if stage == "new":
        first = _first_stage(plan, recipe, workspace, digest)
        teachers = _teachers(plan, recipe, workspace, digest)
        if plan:
            prepare(plan.learned, first, workspace, teachers)
            workspace.save_plan(plan.fingerprint)
        PartialState().wait_for_everyone()
    final = _fit(recipe, workspace, report_to)
    if plan:
        finish(plan, workspace, final)
    PartialState().wait_for_everyone()


def _stage(plan: Plan, workspace: Workspace, resume: bool) -> str:
    """How far this same run has come: `new`, `prepared` or `finished`."""
    if resume and workspace.finished:
        plan.check_continues(read_record(workspace.output).get("run", {}), workspace.output)
        return "finished"
    if resume and workspace.plan:
        plan.check_continues(workspace.plan, workspace.output)
        workspace.drop_incomplete()
        return "prepared"
    workspace.begin()
    return "new"


def _train_first(plan: Plan | None, recipe: Recipe, workspace: Workspace, digest: str) -> Path:
    """A model that this run needs, on the same data. It is kept until the run ends."""
    logger.info("Training %s first.", recipe.name)
    folder = workspace.teachers / recipe.run_name(digest)
    train(plan.corpus if plan else (), folder, recipe.model_dump(), resume=True)
    return folder


def _first_stage(plan: Plan | None, recipe: Recipe, workspace: Workspace, digest: str) -> Recipe:
    """The recipe, with a model to start from in place of a recipe for one."""
    if recipe.start_from or not recipe.start_from_recipe:
        return recipe
    shared: dict[str, object] = {"training.seed": recipe.training.seed}
    if recipe.mentions and recipe.mentions.codes:
        shared["mentions.codes"] = recipe.mentions.codes
    folder = _train_first(plan, load_recipe(recipe.start_from_recipe, shared), workspace, digest)
    return recipe.model_copy(update={"start_from": str(folder)})


def _teachers(plan: Plan | None, recipe: Recipe, workspace: Workspace, digest: str) -> list[Path]:
    """The teachers' folders. Those given as recipes are trained now, each with its own seed."""
    if not recipe.distillation:
        return []
    teachers = list(map(locate, recipe.distillation.teachers))
    names = enumerate(recipe.distillation.teacher_recipes)
    recipes = [load_recipe(name, {"training.seed": seed}) for seed, name in names]
    teachers += (_train_first(plan, own, workspace, digest) for own in recipes)
    if not teachers:
        raise CapsuleError("Distillation needs `teachers` or `teacher_recipes`: name some.")
    return teachers


def _fit(recipe: Recipe, workspace: Workspace, report_to: Sequence[str]) -> TrainerState:
    """Train to the end, from the newest complete checkpoint if there is one."""
    trainer = CapsuleTrainer(load_model(workspace.start), recipe.training, workspace, report_to)
    saved = workspace.newest_state()
    PartialState().wait_for_everyone()
    if saved and trainer.epochs.are_over(saved):
        return saved
    trainer.train(resume_from_checkpoint=saved and str(workspace.checkpoint(saved.global_step)))
    return trainer.state
