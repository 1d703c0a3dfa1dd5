"""The command line's grammar. It imports nothing heavy, so that `--help` answers at once."""

import json
from argparse import ArgumentParser, ArgumentTypeError, _ArgumentGroup
from pathlib import Path

from ..model.results import LEVELS, SCOPES

_MODEL = "criteria-zh, icd10-en, a model's folder, or a hub id"
_TABLES = "CSV, TSV, Excel, JSON, JSON Lines or Parquet"


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("hf-capsule", description="Capsule networks for medical text.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, model: bool = True) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if model:
            sub.add_argument("model", metavar="MODEL", help=_MODEL)
        return sub

    predict = command("predict", "label texts")
    _add_texts(predict)

    explain = command("explain", "label texts, and show the phrases behind each label")
    _add_texts(explain)
    explain.add_argument("--html", type=Path, metavar="FILE", help="write a self-contained page")

    train = command("train", "train a model", model=False)
    _add_data(train, required=False)
    train.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="the model's folder"
    )
    train.add_argument(
        "--recipe", metavar="NAME_OR_YAML", help="with none, one is picked for the data"
    )
    train.add_argument("--epochs", type=positive, metavar="N")
    train.add_argument("--seed", type=int, metavar="N")
    train.add_argument(
        "--start-from", metavar="MODEL", help="fine-tune this model, with the data's labels"
    )
    train.add_argument(
        "--vectors", metavar="FILE", help="word vectors in word2vec's text or .bin format"
    )
    train.add_argument(
        "--descriptions", metavar="FILE", help="a table of `label` and `description`"
    )
    train.add_argument(
        "--codes",
        metavar="TABLE",
        help="build a coder for this table of codes and names, or for the folder from "
        "dataset_scripts/icd10cm.py",
    )
    _add_settings(train)
    train.add_argument(
        "--restricted", action="store_true", help="mark the model as not to be published"
    )
    train.add_argument(
        "--report-to", nargs="+", default=[], metavar="TRACKER", help="such as tensorboard"
    )
    again = train.add_mutually_exclusive_group()
    again.add_argument("--resume", action="store_true", help="continue an interrupted run")
    again.add_argument("--overwrite", action="store_true", help="replace the model in DIR")

    evaluate = command("evaluate", "score a model on labelled data")
    _add_data(evaluate)
    evaluate.add_argument(
        "--split", default="validation", metavar="NAME", help="default: validation"
    )
    evaluate.add_argument("--json", action="store_true", help="print the scores as JSON")
    evaluate.add_argument(
        "--html", type=Path, metavar="FILE", help="write a page, with example texts"
    )

    evaluate.add_argument(
        "--output", type=Path, metavar="FILE", help="write each text's results as a table"
    )
    _add_coding(evaluate)
    cut = evaluate.add_mutually_exclusive_group()
    cut.add_argument("--threshold", type=probability, metavar="P", help="in place of the model's")
    for name in ("recall", "precision"):
        cut.add_argument(
            f"--{name}", type=probability, metavar="P", help=f"choose the threshold for this {name}"
        )
    evaluate.add_argument("--save-threshold", action="store_true", help="keep it in MODEL's folder")

    compare = command(
        "compare", "train recipes over seeds, and test their differences", model=False
    )
    compare.add_argument("study", nargs="?", metavar="STUDY", help="a bundled name or a YAML file")
    _add_data(compare)
    compare.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="used again, it resumes"
    )
    compare.add_argument(
        "--recipes", nargs="+", metavar="RECIPE", help="names, YAML files, or tfidf-svm"
    )
    compare.add_argument("--seeds", nargs="+", type=int, metavar="N", help="default: 0 1 2")
    compare.add_argument(
        "--vary",
        action="append",
        default=[],
        type=variation,
        metavar="KEY=A,B",
        help="train with each value, as in model.hidden_size=64,128",
    )
    _add_settings(compare)
    compare.add_argument("--split", choices=("validation", "test"), help="the rows to report on")

    export = command("export", "write a hub folder that loads without this package")
    export.add_argument("output", type=Path, metavar="DIR")
    export.add_argument("--onnx", action="store_true", help="add model.onnx, for onnxruntime")
    export.add_argument("--overwrite", action="store_true", help="replace the model in DIR")

    publish = command("publish", "upload a model or a prepared data set to the hub")
    publish.add_argument("repo_id", metavar="REPO_ID", help="such as my-lab/my-model")
    publish.add_argument("--public", action="store_true", help="private unless this is given")
    publish.add_argument(
        "--dry-run", action="store_true", help="list the files, and upload nothing"
    )
    publish.add_argument("--kind", choices=("model", "dataset"), help="if the folder holds both")
    publish.add_argument(
        "--show-words",
        action="store_true",
        help="print the words learned from private text, and stop",
    )
    publish.add_argument("--agree", metavar="CODE", help="from --show-words: publish those words")

    serve = command("serve", "serve the review page and the JSON interface")
    demo = command("demo", "serve, and open the page in a browser")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    for server in (serve, demo):
        server.add_argument(
            "--host", default="127.0.0.1", help="any other needs HF_CAPSULE_TOKEN to be set"
        )
        server.add_argument("--port", type=int, help="default: the first free one from 7860")
        server.add_argument(
            "--reviews", type=Path, metavar="DIR", help="default: in your user data folder"
        )

    command("recipes", "list the bundled recipes and studies", model=False)
    return parser


def _add_texts(parser: ArgumentParser) -> None:
    parser.add_argument(
        "texts", nargs="*", metavar="TEXT", help="with none, standard input is read"
    )
    parser.add_argument(
        "--input", metavar="FILE", help=f"{_TABLES}; a text file; a folder of notes; or -"
    )
    parser.add_argument(
        "--split", default="validation", metavar="NAME", help="of a data set's folder"
    )
    parser.add_argument(
        "--whole", action="store_true", help="a text file is one note, not one per line"
    )
    parser.add_argument(
        "--criteria", action="store_true", help="split each eligibility section into criteria"
    )
    parser.add_argument("--json", action="store_true", help="print a JSON line per text")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help=f"the rows with their labels: {_TABLES}"
    )
    parser.add_argument(
        "--by-label", action="store_true", help="write a row for each label, with its evidence"
    )
    parser.add_argument(
        "--threshold", type=probability, metavar="P", help="give the labels scoring P or more"
    )
    parser.add_argument("--top-k", type=positive, metavar="K", help="give the K best labels")
    _add_coding(parser)
    _add_columns(parser, "text", "id")


def _add_coding(parser: ArgumentParser) -> None:
    config = json.loads(
        (Path(__file__).parents[1] / "pretrained/icd10-en/config.json").read_bytes()
    )
    group = parser.add_argument_group(f"coders (icd10-en has ICD-10-CM {config.get('edition')})")
    group.add_argument("--level", choices=LEVELS, help="default: billable, or the gold's level")
    group.add_argument(
        "--scope",
        choices=SCOPES,
        help="what a coder reports (default), all that the patient has or had, or every mention",
    )


def _add_data(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "--data",
        required=required,
        metavar="PATH",
        help=f"a prepared or hub data set; {_TABLES}; a folder of notes; or -",
    )
    group = _add_columns(parser, "text", "label", "id", "patient")
    group.add_argument(
        "--label-separator", metavar="MARK", help="between a cell's labels, or `none`"
    )
    group.add_argument(
        "--blank-is-none", action="store_true", help="a blank label says that none applies"
    )
    group.add_argument(
        "--code-system", choices=("icd9", "icd10", "none"), help="what the labels are"
    )


def _add_columns(parser: ArgumentParser, *roles: str) -> _ArgumentGroup:
    group = parser.add_argument_group("reading a table")
    for role in roles:
        hint = ", or several columns of 0 and 1: a,b,c" if role == "label" else ""
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the {role} column{hint}")
    group.add_argument("--encoding", metavar="NAME", help="detected unless given")
    group.add_argument("--config", metavar="NAME", help="of a data set that has several")
    return group


def _add_settings(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=setting,
        metavar="KEY=VALUE",
        help="change the recipe, as in training.batch_size=8",
    )


def setting(text: str) -> tuple[str, object]:
    import yaml

    key, equals, value = text.partition("=")
    try:
        if equals:
            return key, yaml.safe_load(value)
    except yaml.YAMLError:
        pass
    raise ArgumentTypeError("write KEY=VALUE, as in training.batch_size=8")


def variation(text: str) -> tuple[str, object]:
    return setting(text.replace("=", "=[", 1) + "]")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be 1 or more")
    return int(text)


def probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("must be between 0 and 1")
    return float(text)
