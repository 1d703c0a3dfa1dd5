"""Prepare MIMIC-III's discharge summaries and ICD-9 codes as Parquet. The result is restricted."""

from functools import partial

from hf_capsule.cli.preparation import mimic_parser, run_preparation
from hf_capsule.corpora import mimic, physionet

if __name__ == "__main__":
    parser = mimic_parser(__doc__)
    paper = "as in the ICD paper: three characters of each code, the top 344, split by admission"
    parser.add_argument("--paper", action="store_true", help=paper)
    run_preparation(parser, partial(mimic.prepare, physionet.MIMIC3))
