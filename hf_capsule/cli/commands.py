"""One function per command. Each imports what it needs only when it runs."""

import json
import logging
import os
import sys
from argparse import Namespace
from dataclasses import fields

import hf_capsule

from ..errors import CapsuleError
from ..tables.columns import Columns
from . import printing
from .console import keep_freed_memory

logger = logging.getLogger(__name__)


def _columns(arguments: Namespace) -> Columns:
    given = vars(arguments)
    found = {f.name: given.get(f"{f.name}_column", given.get(f.name)) for f in fields(Columns)}
    return Columns(**{name: value for name, value in found.items() if value})


def predict(arguments: Namespace) -> None:
    _label(arguments, evidence=False)


def explain(arguments: Namespace) -> None:
    _label(arguments, evidence=True)


def _label(arguments: Namespace, evidence: bool) -> None:
    from ..api.outputs import written
    from ..api.predicting import label_rows
    from ..model.selection import Selection

    if arguments.texts and arguments.input:
        raise CapsuleError("Give either texts or --input, not both.")
    if not arguments.texts and not arguments.input and sys.stdin.isatty():
        raise CapsuleError("There is nothing to label: give a text, or --input FILE.")
    if arguments.criteria and not arguments.texts and not arguments.text_column:
        arguments.whole = True  # a text file is one section
    data = arguments.texts or arguments.input or "-"
    if arguments.by_label and not arguments.output:
        raise CapsuleError("--by-label shapes a table: add --output FILE.")
    options = {
        name: getattr(arguments, name)
        for name in ("threshold", "top_k", "level", "scope", "criteria")
    }
    selection = Selection(evidence=evidence or arguments.by_label, **options)
    labelling = label_rows(arguments.model, data, selection, _columns(arguments), arguments.split)
    paths = arguments.output, getattr(arguments, "html", None)
    for result in written(labelling, *paths, by_label=arguments.by_label):
        if arguments.json:
            printing.json_line(result)
        elif not any(paths):
            printing.labelled_text(result)
    for path in filter(None, paths if labelling.is_main else ()):
        logger.info("Wrote %s.", path)


def train(arguments: Namespace) -> None:
    from ..training.recipe import load_recipe

    keep_freed_memory()
    settings: dict[str, object] = dict(arguments.set)
    if arguments.vectors:
        settings |= {"start_from": None, "vectors": {"source": "file", "name": arguments.vectors}}
        settings = {"tokenizer.max_words": 100_000, "tokenizer.hashed_words": 0} | settings
    load_recipe(arguments.recipe or {}, settings)  # refuse a wrong one before the slow imports
    passed_on = ("epochs", "seed", "start_from", "codes", "descriptions", "restricted")
    running = ("resume", "overwrite", "report_to")
    results = hf_capsule.train(
        arguments.data,
        arguments.output,
        arguments.recipe,
        settings=settings,
        columns=_columns(arguments),
        **{name: getattr(arguments, name) for name in (*passed_on, *running)},
    )
    from accelerate.state import PartialState

    if PartialState().is_main_process:
        printing.scores(results)
        logger.info("The model is in %s.", arguments.output)
    PartialState().destroy_process_group()


def evaluate(arguments: Namespace) -> None:
    passed_on = (
        "html",
        "output",
        "level",
        "scope",
        "threshold",
        "recall",
        "precision",
        "save_threshold",
    )
    results = hf_capsule.evaluate(
        arguments.model,
        arguments.data,
        arguments.split,
        columns=_columns(arguments),
        **{name: getattr(arguments, name) for name in passed_on},
    )
    if arguments.json:
        print(json.dumps(results, ensure_ascii=False))
    else:
        printing.per_class(results["per_class"])
        printing.scores(results)


def compare(arguments: Namespace) -> None:
    keep_freed_memory()
    report = hf_capsule.compare(
        arguments.data,
        arguments.output,
        arguments.study,
        recipes=arguments.recipes,
        seeds=arguments.seeds,
        settings=dict(arguments.set),
        vary=dict(arguments.vary),
        split=arguments.split,
        columns=_columns(arguments),
    )
    printing.comparison(report)
    logger.info("Wrote %s.html and .json.", arguments.output / report["name"])


def export(arguments: Namespace) -> None:
    hf_capsule.export(
        arguments.model, arguments.output, onnx=arguments.onnx, overwrite=arguments.overwrite
    )
    logger.info("Wrote %s.", arguments.output)


def publish(arguments: Namespace) -> None:
    if arguments.show_words:
        words, code = hf_capsule.private_words(arguments.model)
        printing.lines(words)
        logger.info("To publish these %s words, add --agree %s.", f"{len(words):,}", code)
        return
    options = {name: getattr(arguments, name) for name in ("public", "dry_run", "kind", "agree")}
    printing.lines(hf_capsule.publish(arguments.model, arguments.repo_id, **options))


def serve(arguments: Namespace, open_browser: bool = False) -> None:
    from ..server.app import serve

    token = os.environ.get("HF_CAPSULE_TOKEN")
    serve(arguments.model, arguments.host, arguments.port, arguments.reviews, token, open_browser)


def demo(arguments: Namespace) -> None:
    serve(arguments, open_browser=not arguments.no_browser)


def recipes(arguments: Namespace) -> None:
    from ..studies.study import load_study, study_names
    from ..training.recipe import ABLATIONS, RECIPES, bundled_recipes, load_recipe

    for heading, folder in (
        ("Recipes:", RECIPES),
        ("\nThe papers' models, for studies:", ABLATIONS),
    ):
        print(heading)
        for name in (name for name, path in bundled_recipes().items() if path.parent == folder):
            print(f"{name:28}{load_recipe(name).description.strip().splitlines()[0]}")
    print("\nStudies, for `compare`:")
    for name in study_names():
        print(f"{name:28}{load_study(name, {}).description}")
