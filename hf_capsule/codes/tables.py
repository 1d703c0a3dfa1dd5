"""Building a coder's tables from CDC's files for one year."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import CapsuleError
from ..files import FolderKind, staged_folder
from ..model.code_system import CodeSystem
from ..model.code_table import CODES_FILE, TERMS_FILE, CodeTable, pack
from ..model.lexicon import Lexicon
from ..model.rules import Rules, built_in_rules
from ..tables.columns import Columns
from ..tables.reading import read_table
from . import icd10
from .index import Entry, read_index
from .terms import Term, drug_name, index_terms, tabular_terms

TABLES = FolderKind(
    "code tables",
    lambda folder: (folder / CODES_FILE).exists() and not (folder / "config.json").exists(),
    (CODES_FILE, TERMS_FILE),
)
_VAGUE = re.compile(r"(?<!with )unspecified|uncomplicated|\bNOS\b", re.IGNORECASE)
_PLAIN = re.compile(r"\b(without|not|female)\b")  # what a note that says nothing implies
_LONGEST_TERM = 8  # words; a note never has a longer one letter for letter
_TRUSTED = 0.1  # the weight that a term needs to enter the lexicon
_SIDE = re.compile(r"\b(left|right|bilateral)\b", re.IGNORECASE)


class Wording(NamedTuple):
    """What training needs beside the table. It is saved with a model, for fine-tuning."""

    terms: list[Term]
    drugs: list[str]  # which are not diagnoses

    @classmethod
    def unpack(cls, packed: bytes) -> "Wording":
        terms, drugs = json.loads(gzip.decompress(packed))
        return cls([Term(*term) for term in terms], drugs)


def prepare(source: Path, output: Path, counts: Path | None = None) -> dict[str, int]:
    """Without a tabular list in `source`, the installed edition's is used."""
    tabular = next(iter(sorted(source.rglob("*[tT]abular*.xml"))), None)
    edition = icd10.read_tabular(tabular or icd10.installed_tabular())
    system, index = edition.system, read_index(source)
    table = CodeTable(system, excludes=dict(edition.excludes), history=edition.history)
    table.uses = _uses(counts, system) if counts else {}
    table.defaults = _defaults(table)
    terms = in_edition([*tabular_terms(edition), *index_terms(index)], table)
    lexicon = build_lexicon(terms, table, Rules(built_in_rules("en") or b""))
    table.combinations = _combinations(index["diseases"], table, lexicon)
    drugs = sorted({drug_name(entry) for entry in index["drugs"] if not entry.parent})
    with staged_folder(output) as stage:
        (stage / CODES_FILE).write_bytes(table.pack())
        (stage / TERMS_FILE).write_bytes(pack(Wording(terms, drugs)))
    return {"billable": len(system.billable()), "terms": len(terms)}


def in_edition(terms: Iterable[Term], table: CodeTable) -> list[Term]:
    """Each term once, under the tree's nearest code or, if it is exact, that one's default."""
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for text, code, weight, exact in terms:
        if text and (known := table.system.nearest(code)):
            key = text, table.settle(known) if exact else known
            weights[key] = max(weights[key], round(weight, 3))
    return [Term(text, code, weight, False) for (text, code), weight in weights.items()]


def build_lexicon(terms: Iterable[Term], table: CodeTable, rules: Rules) -> Lexicon:
    """Where terms share a key, their weights vote. A vote for a parent counts for its leaves."""
    lexicon = Lexicon({}, rules)
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for term in terms:
        stems = lexicon.stems(term.text)
        # Without its small word, "His disease" would be the key of "disease".
        if (1 if " " in term.text else 0) < len(stems) <= _LONGEST_TERM:
            votes[lexicon.key(stems)][term.code] += term.weight

    def support(own: dict[str, float], code: str) -> tuple[float, int]:
        return sum(own.get(above, 0) for above in table.system.path(code)), table.uses.get(code, 0)

    for key, own in votes.items():
        best = max(own, key=lambda code: support(own, code))
        if support(own, best)[0] >= _TRUSTED:
            lexicon.codes[key] = best
    return lexicon


def _uses(path: Path, system: CodeSystem) -> dict[str, int]:
    """From a table of `code` and any columns of counts, which are summed."""
    table, uses = read_table(path, columns := Columns(text="code")), Counter[str]()
    name = columns.find_text(table)
    for row in table:
        count = sum(int(cell) for cell in map(str, row.values()) if cell.isdigit())
        for code in system.path(system.nearest(system.spell(str(row[name]))) or ""):
            uses[code] += count
    if not uses.total():
        raise CapsuleError(f"{path} counts no code: it needs `code` and a column of whole numbers.")
    return dict(uses)


def _defaults(table: CodeTable) -> dict[str, str]:
    """The child that is vaguer than its parent, and names no side."""
    titles, defaults = table.system.titles, {}
    for parent, children in table.system.children.items():
        vague = [code for code in children if _says_no_more(code, titles[code], titles[parent])]
        if len(children) == 1:
            defaults[parent] = children[0]
        elif vague:
            ranks = (
                (code[-1] != "9", not _VAGUE.search(titles[code]), len(titles[code]))
                for code in vague
            )
            defaults[parent] = min(zip(ranks, vague, strict=True))[1]
    return defaults


def _says_no_more(code: str, title: str, parent_title: str) -> bool:
    def gains(mark: re.Pattern[str]) -> bool:
        return len(mark.findall(title)) > len(
            mark.findall(parent_title.replace("and unspecified", ""))
        )

    is_last = code.endswith("9") and " with " not in title and bool(_VAGUE.search(title))
    return not gains(_SIDE) and (is_last or gains(_VAGUE) or gains(_PLAIN))


def _combinations(entries: list[Entry], table: CodeTable, lexicon: Lexicon) -> list[list[str]]:
    """What the Index lists under "diabetes, with", where the Guidelines presume a link."""
    system, found = table.system, dict[tuple[str, str], str]()
    for entry in entries:
        above = entry.parent
        if not (above and above.title == "with" and above.path[0].title.startswith("Diabetes")):
            continue
        linked = lexicon.find(lexicon.stems(entry.title))
        code = table.system.nearest(entry.codes[0])
        if not code or not linked or "NEC" in entry.title or linked[0] in "VWXYZ":
            continue
        stems = set(lexicon.stems(entry.title))
        named = [
            one for one in system.path(linked) if stems <= set(lexicon.stems(system.titles[one]))
        ]
        broadest = named[-1] if named else linked
        if linked[:3] != code[:3]:
            found.setdefault((system.category(code), broadest), table.usual_leaf(code))
    return [[*pair, code] for pair, code in found.items()]
