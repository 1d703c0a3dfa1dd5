"""What the programs in `dataset_scripts/` share."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from ..corpora.prepared import DATA_SET
from ..files import FolderKind, claimed, refuse_used
from .arguments import positive
from .console import run


def dataset_parser(description: str | None, source: str, required: bool = True) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--source", type=Path, required=required, metavar="PATH", help=source)
    parser.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="the data set's folder"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the data set in DIR")
    return parser


def run_preparation(
    parser: ArgumentParser, prepare: Callable[..., dict[str, int]], kind: FolderKind = DATA_SET
) -> None:
    """Call `prepare` with the parsed options, and print the sizes of the splits."""
    options = vars(parser.parse_args())

    def command() -> None:
        with claimed(options["output"]):
            refuse_used(options["output"], kind, options.pop("overwrite"))
            for split, rows in prepare(**options).items():
                print(f"{split:12}{rows:,} rows")

    run(command)


def mimic_parser(description: str | None) -> ArgumentParser:
    parser = dataset_parser(description, "PhysioNet's folder, as downloaded")
    add = parser.add_argument
    add("--notes", type=Path, metavar="PATH", help="the notes' folder, if it is not under --source")
    add("--level", choices=("category", "full"), default="category", help="428 (default) or 428.0")
    add("--kinds", choices=("diagnoses", "procedures", "both"), default="diagnoses")
    add("--top", type=positive, metavar="N", help="keep the N commonest labels")
    add("--codes", type=Path, metavar="FILE", help="keep the labels listed in this file")
    add("--split-by", choices=("patient", "admission"), help="70/10/20; default: patient")
    add(
        "--split-ids",
        type=Path,
        metavar="FILE",
        help="published splits: train_*_hadm_ids.csv or *.feather",
    )
    add("--seed", type=int, default=0, help="of the split")
    return parser
