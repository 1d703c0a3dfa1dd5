"""Prepare CodiEsp, clinical cases with ICD-10 codes (Zenodo record 3837305), as Parquet."""

from hf_capsule.cli.preparation import dataset_parser, run_preparation
from hf_capsule.corpora import codiesp

if __name__ == "__main__":
    parser = dataset_parser(__doc__, "the unpacked archive")
    parser.add_argument("--language", choices=("en", "es"), default="en", help="default: en")
    parser.add_argument(
        "--level", choices=("category", "full"), default="category", help="I50 or I50.9"
    )
    run_preparation(parser, codiesp.prepare)
