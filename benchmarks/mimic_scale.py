"""Preparing a synthetic NOTEEVENTS of the real one's size: 2,083,180 rows, 4 GB."""

import gzip
import random
import tempfile
from argparse import Namespace
from pathlib import Path

from measure import command

ROWS, SUMMARIES, ADMISSIONS = 2_083_180, 59_652, 52_722
HEADER = (
    "ROW_ID,SUBJECT_ID,HADM_ID,CHARTDATE,CHARTTIME,STORETIME,"
    "CATEGORY,DESCRIPTION,CGID,ISERROR,TEXT\n"
)


def mimic(options: Namespace) -> None:
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghijklmnop", k=draw.randint(2, 9))) for _ in range(5000)]
    prose = " ".join(draw.choices([*words, *['""quoted""', "line,\n"] * 200], k=10**6)).split(" ")
    codes = [f"{draw.randint(1, 999):03}{draw.randint(0, 9)}" for _ in range(7000)]
    with tempfile.TemporaryDirectory() as scratch:
        folder, size = Path(scratch), 0
        with gzip.open(folder / "NOTEEVENTS.csv.gz", "wt", compresslevel=1) as notes:
            notes.write(HEADER)
            for row in range(ROWS):
                kind, length = ("Discharge summary", 1500) if row < SUMMARIES else ("Nursing", 245)
                stay, start = row % ADMISSIONS, draw.randrange(len(prose) - length)
                text = " ".join(prose[start : start + length])
                size += notes.write(
                    f'{row},{stay * 4 // 5},{stay},2100-01-01,,,"{kind}","Report",,,"{text}"\n'
                )
        rows = "".join(
            f"{stay},{code}\n" for stay in range(ADMISSIONS) for code in draw.sample(codes, 12)
        )
        (folder / "DIAGNOSES_ICD.csv").write_text("HADM_ID,ICD9_CODE\n" + rows)
        (folder / "D_ICD_DIAGNOSES.csv").write_text("ICD9_CODE,LONG_TITLE\n4280,Heart failure\n")
        script = Path(__file__).parent.parent / "dataset_scripts/mimic3.py"
        seconds, memory = command(script, "--source", folder, "--output", folder / "prepared")
    print(f"mimic3.py on {size / 1e9:.1f} GB of notes, gzipped: {seconds:.0f} s, {memory:.2f} GB")
