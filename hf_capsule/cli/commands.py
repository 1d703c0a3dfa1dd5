"""One function per command. Each imports what it needs only when it runs."""

import json
import logging
import sys
from argparse import Namespace
from dataclasses import fields
from typing import Any

import hf_capsule

from ..data.columns import Columns
from ..errors import CapsuleError
from . import printing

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
    from ..inference import Labelling

    if arguments.texts and arguments.input:
        raise CapsuleError("Give either texts or --input, not both.")
    if not arguments.texts and not arguments.input and sys.stdin.isatty():
        raise CapsuleError("There is nothing to label: give a text, or --input FILE.")
    data = arguments.texts or arguments.input or "-"
    options = {"threshold": arguments.threshold, "top_k": arguments.top_k, "evidence": evidence}
    labelling = Labelling(arguments.model, data, _columns(arguments), arguments.split, **options)
    path = arguments.html if evidence else arguments.output
    results = labelling.saving(path) if path else iter(labelling)
    for result in results:
        if arguments.json:
            printing.json_line(result)
        elif not path:
            printing.labelled_text(result)
    if path and labelling.is_main:
        logger.info("Wrote %s.", path)


def train(arguments: Namespace) -> None:
    from ..training.recipe import load_recipe

    settings: dict[str, Any] = dict(arguments.set)
    if arguments.vectors:
        settings |= {"start_from": None, "vectors": {"source": "file", "name": arguments.vectors}}
    load_recipe(arguments.recipe or {}, settings)  # refuse a wrong one before the slow imports
    passed_on = "epochs seed start_from descriptions restricted resume overwrite report_to".split()  # noqa: SIM905
    results = hf_capsule.train(
        arguments.data,
        arguments.output,
        arguments.recipe,
        settings=settings,
        columns=_columns(arguments),
        **{name: getattr(arguments, name) for name in passed_on},
    )
    from accelerate.state import PartialState

    if PartialState().is_main_process:
        printing.scores(results)
        logger.info("The model is in %s.", arguments.output)
    PartialState().destroy_process_group()


def evaluate(arguments: Namespace) -> None:
    results = hf_capsule.evaluate(
        arguments.model,
        arguments.data,
        arguments.split,
        columns=_columns(arguments),
        html=arguments.html,
    )
    if arguments.json:
        print(json.dumps(results, ensure_ascii=False))
    else:
        printing.per_class(results["per_class"])
        printing.scores(results)


def compare(arguments: Namespace) -> None:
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
    options = {"public": arguments.public, "dry_run": arguments.dry_run}
    files = hf_capsule.publish(arguments.model, arguments.repo_id, **options)
    print("\n".join(files))
    verb = "Would upload" if arguments.dry_run else "Uploaded"
    audience = "public" if arguments.public else "private"
    logger.info(
        "%s %d files to the %s repository %s.", verb, len(files), audience, arguments.repo_id
    )


def demo(arguments: Namespace) -> None:
    from ..report.demo import serve

    serve(arguments.model, arguments.port, open_browser=not arguments.no_browser)


def recipes(arguments: Namespace) -> None:
    from ..studies.study import load_study, study_names
    from ..training.recipe import load_recipe, recipe_names

    for name in recipe_names():
        print(f"{name:28}{load_recipe(name).description.strip().splitlines()[0]}")
    print("\nStudies, for `compare`:")
    for name in study_names():
        print(f"{name:28}{load_study(name, {}).description}")
