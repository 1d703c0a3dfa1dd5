"""Prepare CHIP-CDN, Chinese diagnoses with their standard names, as Parquet."""

from hf_capsule.cli.preparation import dataset_parser, run_preparation
from hf_capsule.corpora import chip_cdn

if __name__ == "__main__":
    run_preparation(dataset_parser(__doc__, "CBLUE's CHIP-CDN folder"), chip_cdn.prepare)
