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
from accelerate import PartialState
from accelerate.utils import broadcast_object_list
from transformers.integrations import get_available_reporting_integrations

from ..data import icd
from ..data.columns import Columns
from ..data.corpus import Corpus, hold_out, load_corpus
from ..data.wording import phrases_for, synthetic_notes
from ..errors import CapsuleError
from ..evaluation.calibration import calibrate
from ..evaluation.scoring import score
from ..hub.folder import read_record, write_folder
from ..hub.loading import load_model
from ..model import CapsuleTokenizer
from ..model.prediction import compute_logits
from .batches import encode_examples, write_rows
from .checkpoints import Workspace
from .choice import choose_recipe
from .initial import build_model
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

    corpus, plan = None, None
    if state.is_main_process:
        workspace.claim(resume, overwrite)
        workspace.sweep()
        if not (resume and workspace.finished):
            corpus = load_corpus(data, columns, descriptions=descriptions)
            corpus.about = replace(corpus.about, restricted=restricted or corpus.about.restricted)
            chosen = chosen if recipe else choose_recipe(corpus, overrides)
            _arrange(corpus, chosen)
            plan = _prepare(corpus, chosen, workspace, resume)
    (plan,) = broadcast_object_list([plan])
    if plan is not None:
        chosen = Recipe(**plan["recipe"])
        final = _fit(chosen, workspace, report_to)
        if corpus is not None:
            _finish(corpus, chosen, workspace, final)
        PartialState().wait_for_everyone()
    return read_record(workspace.output).get("results", {})


def _arrange(corpus: Corpus, recipe: Recipe) -> None:
    """Give the corpus the validation split and the labels that the recipe needs."""
    for note in corpus.notes:
        logger.info(note)
    splits, system = corpus.splits, corpus.about.code_system
    if "validation" not in splits:
        splits["train"], splits["validation"] = hold_out(splits["train"], seed=0)
        how = " by patient" * any(example.patient for example in splits["train"])
        logger.info("Held out %s rows%s for validation.", f"{len(splits['validation']):,}", how)
    if recipe.icd_wording and not system:
        raise CapsuleError(
            "`icd_wording` needs ICD codes as labels: pass --code-system, or turn it off."
        )
    if recipe.icd_wording and recipe.icd_wording.every_category and system:
        corpus.labels, corpus.multi_label = icd.categories(system), True
        titles = {code: icd.entries(system)[code].title for code in corpus.labels}
        corpus.about = replace(corpus.about, titles=titles)
        for example in chain(*splits.values()):
            example.labels[:] = dict.fromkeys(map(icd.category, example.labels))
        for example in splits["train"]:
            example.labels[:] = [label for label in example.labels if label in titles]
    if len(corpus.labels) < 2 - corpus.multi_label:
        raise CapsuleError("Training needs at least two different labels: check the label column.")


def _prepare(corpus: Corpus, recipe: Recipe, workspace: Workspace, resume: bool) -> dict[str, Any]:
    """Build the starting model and tokenise the rows, unless the run to resume has done so."""
    plan = {"recipe": recipe.model_dump(), "data": corpus.digest()}
    if resume and (started := workspace.plan):
        if changed := [part for part in plan if plan[part] != started[part]]:
            raise CapsuleError(
                f"The run in {workspace.output} began with other {changed[0]} settings: "
                "repeat its arguments, or start again with --overwrite."
            )
        workspace.drop_incomplete()
        return plan

    logger.info("Building the vocabulary and word vectors.")
    phrases = phrases_for(corpus) if recipe.icd_wording else {}
    model, tokenizer = build_model(recipe, corpus, chain(*phrases.values()))
    workspace.begin()
    model.save_pretrained(workspace.start)
    tokenizer.save_pretrained(workspace.start)
    by_length = sorted(corpus.splits["validation"], key=lambda example: len(example.text))
    write_rows(workspace.rows("validation"), encode_examples(by_length, tokenizer, model.config))

    tokenizer.skip_denied &= not recipe.training.labels_include_denied
    rows = encode_examples(corpus.splits["train"], tokenizer, model.config)
    if recipe.icd_wording:
        count = recipe.icd_wording.notes_per_epoch * recipe.training.epochs
        synthetic = synthetic_notes(phrases, corpus, count, recipe.training.seed)
        verbatim = CapsuleTokenizer.from_pretrained(workspace.start, skip_denied=False)
        rows = chain(rows, encode_examples(synthetic, verbatim, model.config))
    write_rows(workspace.rows("train"), rows)
    workspace.save_plan(plan)
    return plan


def _fit(recipe: Recipe, workspace: Workspace, report_to: Sequence[str]) -> Any:
    """Train to the end, from the newest complete checkpoint if there is one; return the state."""
    fresh = recipe.icd_wording.notes_per_epoch if recipe.icd_wording else 0
    trainer = CapsuleTrainer(
        load_model(workspace.start), recipe.training, workspace, fresh, report_to
    )
    saved = workspace.newest_state()
    PartialState().wait_for_everyone()
    if saved and trainer.epochs.are_over(saved):
        return saved
    trainer.train(resume_from_checkpoint=saved and str(workspace.checkpoint(saved.global_step)))
    return trainer.state


def _finish(corpus: Corpus, recipe: Recipe, workspace: Workspace, state: Any) -> None:
    """Calibrate and score the weights as they will be stored, and write the hub folder."""
    step = state.best_global_step or state.global_step
    model = load_model(workspace.checkpoint(step)).to(PartialState().device)
    model.to(getattr(torch, recipe.training.storage)).float()
    tokenizer = CapsuleTokenizer.from_pretrained(workspace.start)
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
