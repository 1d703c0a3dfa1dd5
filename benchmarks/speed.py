"""Print each speed figure beside its peer's from the same run. On Linux, with a GPU or not."""

from argparse import ArgumentParser
from pathlib import Path

from inference_speed import coding, criteria, interfaces, long_notes, start_up, tables
from mimic_scale import mimic
from trained_peers import trained
from training_speed import all_codes, epoch, race, routing, step
from transformers.utils import logging

# Each benchmark, and the options that it cannot run without.
NEEDS = {
    routing: (),
    step: (),
    all_codes: (),
    epoch: (),
    race: ("race",),
    criteria: ("chip",),
    coding: ("codiesp",),
    trained: ("chip", "student"),
    start_up: (),
    interfaces: ("chip", "codiesp"),
    long_notes: ("codiesp",),
    tables: ("chip",),
    mimic: (),
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[benchmark.__name__ for benchmark in NEEDS])
    parser.add_argument("--chip", type=Path, help="CHIP2019, prepared")
    parser.add_argument("--codiesp", type=Path, help="CodiEsp in English, prepared")
    parser.add_argument(
        "--race", type=Path, nargs=2, metavar=("OURS", "LAAT"), help="two finished runs"
    )
    parser.add_argument("--peers", type=Path, metavar="PYTHON", help="see outside_peers.py")
    parser.add_argument("--student", type=Path, help="criteria-zh-distilled, without `refit`")
    parser.add_argument("--minilm", type=Path, help="a run of minilm.yaml")
    parser.add_argument("--rows", type=int, default=100_000, help="of the largest table")
    options = parser.parse_args()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    for benchmark, needs in NEEDS.items():
        if options.only and benchmark.__name__ not in options.only:
            continue
        if missing := [name for name in needs if not getattr(options, name)]:
            print(f"Skipped {benchmark.__name__}, which needs --{missing[0]}.")
        else:
            benchmark(options)
