"""The `hf-capsule` command: argument parsing and printing, and nothing else."""

from collections.abc import Sequence
from importlib import import_module

from .arguments import build_parser
from .console import run


def main(argv: Sequence[str] | None = None) -> None:
    arguments = build_parser().parse_args(argv)
    run(lambda: getattr(import_module(f"{__name__}.commands"), arguments.command)(arguments))
