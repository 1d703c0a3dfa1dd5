"""Build a coder's tables from one year's ICD-10-CM, as CDC publishes it."""

from pathlib import Path

from hf_capsule.cli.preparation import dataset_parser, run_preparation
from hf_capsule.codes import tables

if __name__ == "__main__":
    parser = dataset_parser(__doc__, "CDC's table and index files, unpacked")
    parser.add_argument(
        "--counts", type=Path, metavar="FILE", help="a table of `code` and how often each is used"
    )
    run_preparation(parser, tables.prepare, tables.TABLES)
