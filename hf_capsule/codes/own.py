"""A user's own table of codes and names, in any language."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import CapsuleError, quote
from ..model.code_system import CodeSystem
from ..tables.cells import read_cells
from ..tables.columns import plain
from ..tables.headers import TITLE_ROWS
from .terms import Term

logger = logging.getLogger(__name__)

MAX_CODES = 500_000
_HEADERS = {
    "parent": re.compile("parent|padre|上级|父"),
    "synonyms": re.compile("synonym|sin[oó]nimo|alias|同义|别名"),
    "name": re.compile("name|title|descri|^term|text|nombre|libell|bezeichnung|名称"),
    "code": re.compile("^[ck][oó]d|code|^icd|^cie|^id$|^label$|编码|代码"),
}
_BETWEEN_SYNONYMS = re.compile(r"[;|；\n]")
_ASIDE = re.compile(r"\s*(?:\[([^]]*)\]|[(（][^)）]*[)）])")
_MANY, _GROUP = 1000, 3  # so many codes without dots are grouped by their first characters


@dataclass
class Listed:
    """What the table's rows say. A code's first name is its title."""

    names: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    parents: dict[str, str] = field(default_factory=dict)


def read_codes(path: Path) -> Listed:
    rows = read_cells(path)
    if rows and "text" in (top := set(map(plain, rows[0]))) and top & {"label", "labels"}:
        raise CapsuleError(f"{path} holds labelled texts, not a table of codes: give it as --data.")
    start, places = _header(rows) or _without_header(rows, path)
    listed = Listed()
    for row in rows[start:]:
        cells = {role: row[at] if at < len(row) else "" for role, at in places.items()}
        if row == rows[start - 1] and start:  # the header again, on another sheet
            continue
        if not cells["code"] or not (cells["name"] or cells["code"] in listed.names):
            shown = quote(cells["code"] or cells["name"] or "".join(row))
            raise CapsuleError(f"{path}: the row of {shown} needs both a code and a name.")
        names = [cells["name"], *_BETWEEN_SYNONYMS.split(cells.get("synonyms", ""))]
        listed.names[cells["code"]] += filter(None, map(str.strip, names))
        if cells.get("parent", "") not in ("", cells["code"]):
            listed.parents[cells["code"]] = cells["parent"]
    if not 2 <= len(listed.names) <= MAX_CODES:
        raise CapsuleError(f"{path} lists {len(listed.names):,} codes: give 2 to {MAX_CODES:,}.")
    return listed


def _header(rows: list[list[str]]) -> tuple[int, dict[str, int]] | None:
    """The first row of codes, and each role's column, if a row names the roles."""
    for number, row in enumerate(rows[:TITLE_ROWS]):
        places: dict[str, int] = {}
        for at, cell in enumerate(map(plain, row)):
            roles = (role for role, names in _HEADERS.items() if names.search(cell))
            if len(cell) <= 30 and (role := next(roles, None)):
                places.setdefault(role, at)
        if {"code", "name"} <= places.keys():
            return number + 1, places
    return None


def _without_header(rows: list[list[str]], path: Path) -> tuple[int, dict[str, int]]:
    """Of the first two columns, the codes are the one with more digits, or else the first."""
    full = [number for number, row in enumerate(rows) if len(row) > 1 and all(row[:2])]
    if not full:
        raise CapsuleError(f"{path} needs a column of codes and a column of names.")
    digits = [[bool(re.search(r"\d", rows[n][at])) for n in full] for at in (0, 1)]
    code = int(sum(digits[1]) > sum(digits[0]))
    has_header = not digits[code][0] and all(digits[code][1:])  # in words that we do not know
    if any(any(row[2:]) for row in rows):
        if has_header or min(map(sum, digits)) > len(full) / 2:
            raise CapsuleError(f"{path} has several columns: head the right two `code` and `name`.")
        logger.warning("%s has no header, so only its first two columns are read.", path.name)
    return full[0] + has_header, {"code": code, "name": 1 - code}


def own_system(name: str, listed: Listed) -> CodeSystem:
    """Every listed code may be given, but for the chapters above codes that spell their parents."""
    names, parents = listed.names, listed.parents or _groups(list(listed.names))
    spelled = {code: parent for code, parent in parents.items() if code.startswith(parent)}
    if 3 * len(spelled) > len(parents):
        chapters = set(parents.values()) - set(spelled.values())
        names, parents = {c: own for c, own in names.items() if c not in chapters}, spelled
    children = defaultdict(list)
    for code, parent in parents.items():
        children[parent].append(code)

    def family(code: str) -> Iterator[str]:
        yield code
        for child in children.get(code, ()):
            yield from family(child)

    roots = (code for code in dict.fromkeys([*names, *children]) if code not in parents)
    codes = [code for root in roots for code in family(root)]
    if circular := parents.keys() - set(codes):
        raise CapsuleError(f"The code {quote(min(circular))} is its own ancestor: mend its parent.")
    titles = {code: names[code][0] if code in names else code for code in codes}
    tree = {code: parents[code] for code in codes if code in parents}
    return CodeSystem(name, "", "", titles, tree, inner=[c for c in children if c in names])


def _groups(codes: list[str]) -> dict[str, str]:
    """With no parents, a code's category is what stands before its dot."""
    has_dots = any("." in code for code in codes)
    size = None if has_dots or len(codes) < _MANY else _GROUP
    groups = {code: code.partition(".")[0][:size] for code in codes}
    return {code: group for code, group in groups.items() if group and group != code}


def own_terms(listed: Listed, system: CodeSystem) -> list[Term]:
    """Each name, also without its asides. Of codes that share a title, one has it.

    "Cholera, unspecified" is also "Cholera", if no other code's name begins so.
    """
    terms: list[Term] = []
    heads = defaultdict(list)
    for code in system.leaves:
        for name in listed.names[code]:
            if name != system.titles[code] or system.spell(name) == code:
                others = (one for aside in _ASIDE.findall(name) for one in aside.split("/"))
                spellings = dict.fromkeys([name, _ASIDE.sub("", name), *others])
                terms += (Term(text, code, 1.0) for text in spellings if text)
        if code not in system.children:
            heads[system.titles[code].partition(",")[0].casefold()].append(code)
    alone = {head: codes[0] for head, codes in heads.items() if len(codes) == 1}
    named = {term.text.casefold() for term in terms if term.code not in system.children}
    alone = {head: code for head, code in alone.items() if head not in named}
    kept = [term for term in terms if term.text.casefold() not in alone]  # a parent's gives way
    return kept + [Term(head, code, 1.0) for head, code in alone.items()]
