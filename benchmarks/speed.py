"""Print each speed figure beside its peer's from the same run. On Linux, with a GPU or not."""

import os
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

# Each benchmark's module, and the options that it cannot run without. A module is imported only
# when it runs, so that the processes that time prediction do not carry PyTorch.
BENCHMARKS = {
    "routing": ("training_speed",),
    "step": ("training_speed",),
    "all_codes": ("training_speed",),
    "epoch": ("training_speed",),
    "race": ("training_speed", "race"),
    "criteria": ("inference_speed", "chip"),
    "coding": ("inference_speed", "codiesp"),
    "trained": ("trained_peers", "chip", "student"),
    "start_up": ("inference_speed",),
    "interfaces": ("inference_speed", "chip", "codiesp"),
    "long_notes": ("inference_speed", "codiesp"),
    "tables": ("inference_speed", "chip"),
    "mimic": ("mimic_scale",),
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(BENCHMARKS))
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
    os.environ.update(TRANSFORMERS_VERBOSITY="error", HF_HUB_DISABLE_PROGRESS_BARS="1")
    for benchmark in options.only or BENCHMARKS:
        module, *needs = BENCHMARKS[benchmark]
        if missing := [name for name in needs if not getattr(options, name)]:
            print(f"Skipped {benchmark}, which needs --{missing[0]}.")
        else:
            getattr(import_module(module), benchmark)(options)
