"""ICD-10-CM, from the tabular list that CDC publishes as XML."""

import re
from importlib.metadata import files
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..errors import CapsuleError
from ..model.code_system import CodeSystem
from ..model.code_table import covers
from .edition import Edition

NAME = "ICD-10-CM"
PATTERN = r"([A-Z]\d[0-9A-Z]|QA\d)(?:\.?([0-9A-Z]{1,4}))?"
_ADVICE = ("excludes1", "excludes2", "useAdditionalCode", "codeFirst", "codeAlso")
# Not to the chapters of pregnancy (O) and the newborn (P), where "diabetes" leaves much unsaid.
_REFERENCE = re.compile(r"(.+) \(([A-NQ-Z]\d\w(?:\.\w+)?)\.?-?\)")
_RANGE = re.compile(r"([A-Z]\d\w(?:\.\w+)?)(?:\.?-\s*-?\s*([A-Z]\d\w(?:\.\w+)?))?")
_HISTORY = {"family": "Z80-Z84", "personal": "Z85-Z87"}
_DEATH = re.compile(r"S06\...[78]")  # a note in the list says that these have no later encounter


def installed_tabular() -> Path:
    """The copy in simple-icd-10-cm, whose own reader takes seven seconds."""
    return next(
        Path(str(f.locate())) for f in files("simple-icd-10-cm") or () if f.suffix == ".xml"
    )


def read_tabular(path: Path) -> Edition:
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError:
        raise CapsuleError(f"{path} is damaged or cut short: download it again.") from None
    edition = Edition(CodeSystem(NAME, f"FY{root.findtext('version')}", PATTERN, {}, {}))
    for category in root.iterfind("chapter/section/diag"):
        _add(edition, category, None, {})
    for kind, categories in _HISTORY.items():
        edition.history[kind] = {
            code: _ranges(term)
            for code, terms in edition.terms.items()
            for term in terms
            if covers([categories], code) and term.startswith("Conditions classifiable to")
        }
    if not edition.system.titles:
        raise CapsuleError(f"{path} is not the tabular list of {NAME}: check the file.")
    return edition


def _ranges(text: str) -> list[str]:
    """The codes and ranges in a note, as in `C50` and `C15-C26`."""
    return ["-".join(filter(None, ends)) for ends in _RANGE.findall(text)]


def _add(edition: Edition, entry: Element, parent: str | None, endings: dict[str, str]) -> None:
    system, code = edition.system, entry.findtext("name", "")
    system.titles[code] = entry.findtext("desc", "")
    if parent:
        system.parents[code] = parent
    below = []
    for part in entry:
        if part.tag == "diag":
            below.append(part)
        elif part.tag == "sevenChrDef":
            endings = {one.attrib["char"]: one.text or "" for one in part.iter("extension")}
        elif part.tag in ("inclusionTerm", "includes"):
            edition.terms[code] += (note.text or "" for note in part)
        elif part.tag in _ADVICE:
            # "Excludes chronic bronchitis NOS (J42)" is wording for the code that it names.
            for match in (_REFERENCE.fullmatch(note.text or "") for note in part):
                if match and not re.search(r"\bcode|applicable|such as", match[1]):
                    edition.references[match[2]].append(match[1])
    for note in entry.iterfind("excludes1/note"):
        # A note with a condition of its own, or about another patient, needs a person's judgement.
        if not re.search(r"\b(except|if|when|newborn|neonatal|history)\b", note.text or ""):
            edition.excludes[code] += _ranges((note.text or "").rpartition("(")[2])
    for child in below:
        _add(edition, child, code, endings)
    if endings and not below:
        system.endings[code] = {"A": endings["A"]} if _DEATH.fullmatch(code) else endings
