"""Prepare MIMIC-IV's discharge summaries and ICD codes as Parquet. The result is restricted."""

from functools import partial

from hf_capsule.cli.preparation import mimic_parser, run_preparation
from hf_capsule.corpora import mimic, physionet

if __name__ == "__main__":
    parser = mimic_parser(__doc__)
    parser.add_argument("--icd-version", type=int, choices=(9, 10), default=10, help="default: 10")
    run_preparation(parser, partial(mimic.prepare, physionet.MIMIC4))
