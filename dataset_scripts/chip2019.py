"""Prepare CHIP2019, Chinese clinical-trial eligibility criteria in 44 classes, as Parquet."""

from hf_capsule.cli.preparation import dataset_parser, run_preparation
from hf_capsule.corpora import chip2019

if __name__ == "__main__":
    source = "a folder in the authors', the shared task's or CBLUE's layout; default: download"
    parser = dataset_parser(__doc__, source, required=False)
    parser.add_argument("--url", default=chip2019.URL, help="a mirror of the authors' files")
    run_preparation(parser, chip2019.prepare)
