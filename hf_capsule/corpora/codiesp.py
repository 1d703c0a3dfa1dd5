"""CodiEsp: Spanish clinical cases with ICD-10 diagnosis codes, and their English translations."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import numpy as np

from ..codes.icd import code_system
from ..errors import CapsuleError
from ..tables.sources import Source
from .prepared import About, write_prepared

_FOLDERS = {"train": "train", "validation": "dev", "test": "test"}
_TEXTS = {"en": "text_files_en", "es": "text_files"}
_ANCHOR = re.compile(r"\d+|[^\W\d]{4,}|[.()]")
_MARGIN = 45  # characters, by which a translation may move a mention

Mark = tuple[int, int, str]


def prepare(
    source: Path, output: Path, language: str = "en", level: str = "category"
) -> dict[str, int]:
    """Prepare the unpacked Zenodo archive, with or without its test split."""
    tables = {split: next(source.rglob(f"{name}D.tsv"), None) for split, name in _FOLDERS.items()}
    if tables["train"] is None:
        raise CapsuleError(f"{source} holds no trainD.tsv: point --source at the unpacked archive.")
    splits = {split: _read(table, language, level) for split, table in tables.items() if table}
    labels = sorted({code for own in splits.values() for codes in own["labels"] for code in codes})
    about = About(
        name=f"CodiEsp ({'English' if language == 'en' else 'Spanish'})",
        summary="Published Spanish clinical cases"
        + ", machine-translated," * (language == "en")
        + f" with ICD-10 diagnosis {'categories' if level == 'category' else 'codes'}."
        " The gold also codes conditions that a case denies.",
        credit="Miranda-Escalada, Gonzalez-Agirre, Armengol-Estapé and Krallinger, CLEF eHealth "
        "2020; Zenodo record 3837305.",
        terms="CC BY 4.0.",
        license="cc-by-4.0",
        language=language,
        code_system="icd10",
        titles={code: code_system("icd10").title(code) or f"ICD-10 code {code}" for code in labels},
    )
    return write_prepared(
        output, {split: [columns] for split, columns in splits.items()}, labels, about
    )


def _read(table: Path, language: str, level: str) -> dict[str, list[Any]]:
    codes, system = defaultdict(set), code_system("icd10")

    def at_level(label: str) -> str:
        code = system.spell(label.upper())
        return system.category(code) if level == "category" else code

    with Source(table).text() as lines:
        for number, cells in enumerate(map(str.split, lines), 1):
            if not cells or cells[0].lower() == "articleid":
                continue
            if len(cells) != 2:
                raise CapsuleError(
                    f"{table}, line {number}: expected a case's id, a tab and a code."
                )
            codes[cells[0]].add(at_level(cells[1]))

    folder = table.parent / _TEXTS[language]
    cases = {path.stem: path for path in sorted(folder.glob("*.txt"))}
    if missing := sorted(set(codes) - set(cases)):
        raise CapsuleError(f"{folder} lacks {missing[0]}.txt: unpack the whole archive again.")
    texts = [Source(path).read_text() for path in cases.values()]
    marks = _marks(table.with_name(table.name.replace("D.", "X.")))
    spans = [
        [
            {"start": start, "end": end, "label": at_level(code), "exact": language == "es"}
            for start, end, code in _in_text(
                marks[case], table.parent / _TEXTS["es"] / path.name, text
            )
        ]
        for (case, path), text in zip(cases.items(), texts, strict=True)
    ]
    labels = [sorted(codes[case]) for case in cases]
    return {"id": list(cases), "text": texts, "labels": labels, "spans": spans}


def _marks(table: Path) -> dict[str, list[Mark]]:
    """The gold spans of each Spanish text. One in several parts runs from its first to its last."""
    marks = defaultdict(list)
    for line in Source(table).read_text().splitlines() if table.exists() else ():
        cells = line.split("\t")
        if len(cells) == 5 and cells[1] == "DIAGNOSTICO":
            edges = [int(edge) for edge in re.findall(r"\d+", cells[4])]
            marks[cells[0]].append((min(edges), max(edges), cells[2]))
    return marks


def _in_text(marks: list[Mark], spanish_file: Path, text: str) -> list[Mark]:
    """In a translation, the stretch that each mark must lie in.

    Numbers and words that both languages share tie the two texts together.
    """
    if not marks or (spanish := Source(spanish_file).read_text()) == text:
        return marks
    own, other = (list(_ANCHOR.finditer(one)) for one in (spanish, text))
    stems = [[anchor[0][:4].lower() for anchor in anchors] for anchors in (own, other)]
    blocks = SequenceMatcher(None, stems[0], stems[1], autojunk=False).get_matching_blocks()
    ties = [
        (own[a + n].start(), other[b + n].start()) for a, b, size in blocks for n in range(size)
    ]
    places = np.array([(0, 0), *ties, (len(spanish), len(text))]).T
    ends = (np.interp(mark[:2], *places) + np.array([-_MARGIN, _MARGIN]) for mark in marks)
    return [
        (max(int(start), 0), min(int(end), len(text)), mark[2])
        for (start, end), mark in zip(ends, marks, strict=True)
    ]
