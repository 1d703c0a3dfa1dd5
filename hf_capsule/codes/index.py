"""ICD-10-CM's Alphabetic Index, with its tables of neoplasms, drugs and external causes.

CDC publishes them as XML. Copies that were flattened to CSV, with a row per entry, serve too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..errors import CapsuleError
from ..tables.columns import Columns
from ..tables.reading import read_table

_FILES = {
    "causes": r"e-?index|external",
    "neoplasms": r"neoplasm",
    "drugs": r"drug",
    "diseases": r"index",
}
_ABOUT_ENTRY = ("RowID", "Letter", "Level", "Term", "See", "SeeAlso", "NonEssModif")


@dataclass
class Entry:
    title: str
    modifiers: str  # words in brackets, which do not change the code
    see: str
    codes: list[str]  # one, or a table's row; blank where there is none
    parent: "Entry | None" = field(default=None, repr=False)
    children: list["Entry"] = field(default_factory=list, repr=False)

    @property
    def path(self) -> list["Entry"]:
        return [*self.parent.path, self] if self.parent else [self]


def read_index(folder: Path) -> dict[str, list[Entry]]:
    """Every entry of the parts `diseases`, `neoplasms`, `drugs` and `causes`, in order."""
    parts: dict[str, list[Entry]] = {}
    for path in sorted(folder.rglob("*")):
        name = path.name.lower()
        part = next((part for part, pattern in _FILES.items() if re.search(pattern, name)), None)
        if part and name.endswith((".xml", ".csv", ".csv.gz")):
            parts[part] = _nest(_from_xml(path) if name.endswith(".xml") else _from_csv(path))
    if missing := [part for part in _FILES if not parts.get(part)]:
        raise CapsuleError(
            f"{folder} lacks the Index's {missing[0]}: unpack CDC's table and index files there."
        )
    return parts


def _nest(levels: Iterator[tuple[int, Entry]]) -> list[Entry]:
    entries: list[Entry] = []
    above: list[Entry] = []
    for level, entry in levels:
        del above[level:]
        if above:
            entry.parent = above[-1]
            above[-1].children.append(entry)
        above.append(entry)
        entries.append(entry)
    return entries


def _code(cell: str | None) -> str:
    return (cell or "").strip().rstrip("-").rstrip(".")


def _from_csv(path: Path) -> Iterator[tuple[int, Entry]]:
    for row in read_table(path, Columns(text="Term")):
        cells = {name: str(cell) for name, cell in row.items()}
        codes = [_code(cell) for name, cell in cells.items() if name not in _ABOUT_ENTRY]
        entry = Entry(cells["Term"], cells["NonEssModif"], cells.get("See", ""), codes)
        yield int(cells["Level"]), entry


def _from_xml(path: Path) -> Iterator[tuple[int, Entry]]:
    def walk(element: Element, level: int) -> Iterator[tuple[int, Entry]]:
        cells = element.findall("cell") or element.findall("code")[:1]
        modifiers = " ".join(one.text or "" for one in element.iterfind("title/nemod"))
        title, see = element.findtext("title", "").strip(), element.findtext("see", "")
        yield level, Entry(title, modifiers, see, [_code(cell.text) for cell in cells] or [""])
        for term in element.iterfind("term"):
            yield from walk(term, level + 1)

    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError:
        raise CapsuleError(f"{path} is damaged or cut short: download it again.") from None
    for main in root.iter("mainTerm"):
        yield from walk(main, 0)
