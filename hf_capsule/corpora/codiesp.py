"""CodiEsp: Spanish clinical cases with ICD-10 diagnosis codes, and their English translations."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ..codes.icd import code_system
from ..errors import CapsuleError
from ..tables.sources import Source
from .prepared import About, write_prepared

_FOLDERS = {"train": "train", "validation": "dev", "test": "test"}
_TEXTS = {"en": "text_files_en", "es": "text_files"}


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


def _read(table: Path, language: str, level: str) -> dict[str, Sequence[Sequence[str]]]:
    codes, system = defaultdict(set), code_system("icd10")
    with Source(table).text() as lines:
        for number, cells in enumerate(map(str.split, lines), 1):
            if not cells or cells[0].lower() == "articleid":
                continue
            if len(cells) != 2:
                raise CapsuleError(
                    f"{table}, line {number}: expected a case's id, a tab and a code."
                )
            code = system.spell(cells[1].upper())
            codes[cells[0]].add(system.category(code) if level == "category" else code)

    folder = table.parent / _TEXTS[language]
    cases = {path.stem: path for path in sorted(folder.glob("*.txt"))}
    if missing := sorted(set(codes) - set(cases)):
        raise CapsuleError(f"{folder} lacks {missing[0]}.txt: unpack the whole archive again.")
    texts = [Source(path).read_text() for path in cases.values()]
    return {"id": list(cases), "text": texts, "labels": [sorted(codes[case]) for case in cases]}
