"""The `hf-capsule` command: argument parsing and printing, and nothing else."""

from collections.abc import Sequence
from importlib import import_module

from .arguments import build_parser
from .console import run


def main(argv: Sequence[str] | None = None) -> None:
    parser = build_parser()
    arguments, rest = parser.parse_known_args(argv)
    if rest:  # argparse leaves over the texts that follow an option
        if "texts" not in arguments or any(one.startswith("-") for one in rest):
            parser.error(f"unrecognized arguments: {' '.join(rest)}")
        arguments.texts = [*arguments.texts, *rest]
    run(lambda: getattr(import_module(f"{__name__}.commands"), arguments.command)(arguments))
