"""What follows the last training step: fitting, rounding, calibrating, scoring and writing."""

from collections import Counter
from dataclasses import asdict
from typing import Any

import numpy as np
import torch
from accelerate.state import PartialState
from transformers import TrainerState

from ..corpora.corpus import Corpus
from ..engine.exporting import export_graphs
from ..engine.graphs import OnnxEngine
from ..engine.stored import StoredPredictor
from ..errors import CapsuleError
from ..evaluation.calibration import calibrate
from ..evaluation.coding import score_codes
from ..evaluation.scoring import score
from ..hub.folder import CURVES_FILE, write_folder
from ..loading import load_model
from ..model.predictor import Predictor
from ..model.registration import CapsuleTokenizer
from ..model.selection import Selection
from ..report.plots import training_curves
from .checkpoints import Workspace
from .coder.calibration import calibrate_coder
from .coder.judging import fit_judges
from .linear import add_pair_table
from .plan import Plan
from .recipe import Recipe
from .sources import reader

_HARMLESS = 0.002  # of F1
_ENOUGH_LABELS = 500  # in the validation split, to see so small a loss


def finish(plan: Plan, workspace: Workspace, state: TrainerState) -> None:
    recipe, corpus = plan.recipe, plan.corpus
    step = state.best_global_step or state.global_step
    tokenizer = CapsuleTokenizer.from_pretrained(workspace.start)
    predictor = Predictor(load_model(workspace.checkpoint(step)), tokenizer)
    for finishing_step in (_fit_pair_table, _round_as_stored, _fit_judges):
        finishing_step(predictor, recipe, plan.learned)

    uses = Counter(label for example in corpus.splits["train"] for label in example.labels)
    counts = {label: uses[label] for label in predictor.config.labels if not predictor.is_coder}
    about = asdict(corpus.about)
    for in_the_config in ("titles", "language", "restricted", "code_system"):
        del about[in_the_config]
    history = [
        {k: v for k, v in entry.items() if k.endswith(("epoch", "loss", "f1", "accuracy"))}
        for entry in state.log_history
        if "train_runtime" not in entry
    ]
    record = {
        "recipe": recipe.shareable(),
        "data": about | {"rows": {name: len(rows) for name, rows in corpus.splits.items()}},
        "run": plan.fingerprint,
        "epoch": round(step * recipe.training.epochs / state.max_steps),
        "seconds": state.log_history[-1].get("train_runtime"),  # since the last resume
        "results": _results(predictor, recipe, corpus, counts),
        "history": history,
        "label_counts": counts,
    }
    write_folder(workspace.output, predictor, record, {CURVES_FILE: training_curves(history)})
    workspace.finish()


def _fit_pair_table(predictor: Predictor, recipe: Recipe, corpus: Corpus) -> None:
    if recipe.pair_table:
        tokenizer = reader(predictor.tokenizer, recipe.training.labels_include_denied)
        as_in_training = Predictor(predictor.model, tokenizer)
        add_pair_table(as_in_training, corpus.splits["train"], recipe.pair_table)


def _fit_judges(predictor: Predictor, recipe: Recipe, corpus: Corpus) -> None:
    if predictor.is_coder and predictor.coder.system.is_own:
        fit_judges(predictor, recipe, corpus)


def _round_as_stored(predictor: Predictor, recipe: Recipe, corpus: Corpus) -> None:
    model = predictor.model
    model.to(PartialState().device, getattr(torch, recipe.training.storage)).float()
    sample = [example.text for example in corpus.splits["train"][:32]] or corpus.labels[:32]
    if not np.isfinite(predictor.logits(sample)).all():
        raise CapsuleError("Training diverged: lower it with --set training.learning_rate=0.0005.")


def _results(
    predictor: Predictor, recipe: Recipe, corpus: Corpus, counts: dict[str, int]
) -> dict[str, Any]:
    """Calibrate, and score. An LSTM will run in 8 bits if enough rows show that to be harmless."""
    validation, config = corpus.splits["validation"], predictor.config
    texts, gold = [row.text for row in validation], [row.labels for row in validation]
    scope = "all" if recipe.training.labels_include_denied else "encounter"
    if predictor.is_coder:
        calibrate_coder(predictor, corpus, scope)
    elif validation:
        calibrate(config, predictor.logits(texts), gold)

    def scored(own: Predictor) -> dict[str, Any]:
        if not own.is_coder:
            return score(config, own.logits(texts), gold, counts).summary
        level = own.coder.system.level(corpus.labels)
        return score_codes(own, validation, Selection(level=level, scope=scope)).summary

    results = scored(predictor) if validation else {}
    if config.encoder != "lstm" or sum(map(len, gold)) < _ENOUGH_LABELS:
        return results
    config.int8 = True
    graphs = export_graphs(predictor.model, predictor.is_coder)
    engine = graphs and OnnxEngine(graphs, predictor.weights(), config)
    rounded = scored(StoredPredictor(config, predictor.reader, engine)) if engine else {}
    measure = "micro_f1" if config.multi_label else "macro_f1"
    config.int8 = results[measure] - rounded.get(measure, -1) < _HARMLESS
    return rounded if config.int8 else results
