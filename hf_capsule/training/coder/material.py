"""All that a coder is made from besides the user's data: the ICD's tables, and our own wording."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...codes.tables import Wording, build_lexicon, in_edition
from ...codes.terms import Term
from ...codes.wording import category_names
from ...corpora.corpus import Example
from ...corpora.marked import read_marked
from ...errors import CapsuleError
from ...loading import locate
from ...model.code_table import CODES_FILE, TERMS_FILE, CodeTable
from ...model.lexicon import Lexicon
from ...model.rules import RULES_FILE, WORD, Rules, built_in_rules
from ..recipe import RECIPES, Recipe
from .frames import around_spans

WORDING = RECIPES / "wording"
_NAME_WEIGHT, _CATEGORY_NAME_WEIGHT = 2.0, 0.3  # beside the 1 of an official term
_MENTION_WEIGHT, _MOST_MENTION_WEIGHT = 0.4, 1.6
_SET_ASIDE = 6  # one synthetic note in so many is not trained on, and calibrates the scores
_COMMON_WORD = 1.5  # a rarer word is spelled in pieces, which teaches those for unseen words


@dataclass
class Material:
    files: dict[str, bytes]  # as a model saves them

    @classmethod
    def of(cls, recipe: Recipe) -> "Material":
        """The tables that the recipe names, else those of the model that it starts from."""
        base = locate(recipe.start_from or "icd10-en")
        named = recipe.mentions and recipe.mentions.codes
        folder = Path(named) if named else base
        if not (folder / CODES_FILE).exists():
            raise CapsuleError(
                f"{folder} holds no code tables: build them with dataset_scripts/icd10cm.py, "
                "and pass their folder as --codes."
            )
        files = {name: (folder / name).read_bytes() for name in (CODES_FILE, TERMS_FILE)}
        own = recipe.start_from and (base / RULES_FILE).exists()
        rules = (base / RULES_FILE).read_bytes() if own else built_in_rules("en") or b""
        return cls(files | {RULES_FILE: rules})

    @cached_property
    def table(self) -> CodeTable:
        return CodeTable.unpack(self.files[CODES_FILE])

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.files[RULES_FILE])

    @cached_property
    def official(self) -> Wording:
        return Wording.unpack(self.files[TERMS_FILE])

    @cached_property
    def official_terms(self) -> list[Term]:
        """Without those, such as "delivery" and "test", that our notes use as ordinary words."""
        prose = [*lines(WORDING / "ordinary.txt"), *lines(WORDING / "frames.txt")]
        prose += (part for note in self.notes for part in around_spans(note))
        ordinary = Counter(word for text in prose for word in WORD.findall(text.lower()))
        marked = Counter(n.text[s.start : s.end].lower() for n in self.notes for s in n.spans)
        terms = ((term, term.text.lower()) for term in self.official.terms)
        return [
            term for term, text in terms if ordinary[text] <= marked[text] or term.text.isupper()
        ]

    @cached_property
    def names(self) -> list[Term]:
        """What people call each code."""
        terms = [
            Term(name.strip(), line.partition("\t")[0], _NAME_WEIGHT)
            for path in sorted(WORDING.glob("names/*.tsv"))
            for line in lines(path)
            for name in line.partition("\t")[2].split(";")
        ]
        terms += (
            Term(name, category, _CATEGORY_NAME_WEIGHT, exact=False)
            for category, names in category_names().items()
            for name in names
        )
        return in_edition(terms, self.table)

    @cached_property
    def notes(self) -> list[Example]:
        return [note for at, note in enumerate(synthetic_notes()) if at % _SET_ASIDE]

    def lexicon(self, public_notes: list[Example]) -> Lexicon:
        terms = [
            *self.official_terms,
            *self.names,
            *mention_terms(self.notes + public_notes, self.table),
        ]
        return build_lexicon(terms, self.table, self.rules)

    def words(self) -> list[str]:
        """Those that get vectors of their own."""
        weights: Counter[str] = Counter()
        own = [*lines(WORDING / "ordinary.txt"), *lines(WORDING / "frames.txt")]
        texts = [(term.text, term.weight) for term in self.official.terms + self.names]
        texts += ((text, _COMMON_WORD / 2) for text in own + [note.text for note in self.notes])
        for text, weight in texts:
            weights.update(dict.fromkeys(WORD.findall(text.lower()), weight))  # type: ignore[arg-type]
        return [word for word, weight in weights.items() if weight >= _COMMON_WORD]


def synthetic_notes() -> list[Example]:
    return [note for path in sorted(WORDING.glob("notes/*.txt")) for note in read_marked(path)]


def calibration_notes() -> list[Example]:
    return synthetic_notes()[::_SET_ASIDE]


def mention_terms(notes: list[Example], table: CodeTable) -> list[Term]:
    """The mentions that recur with one code. One alone may owe its code to its context."""
    uses = Counter(
        (note.text[span.start : span.end].lower(), table.system.nearest(span.label) or "")
        for note in notes
        for span in note.spans
    )
    terms = (
        Term(text, code, min(count * _MENTION_WEIGHT, _MOST_MENTION_WEIGHT))
        for (text, code), count in uses.items()
        if count > 1
    )
    return in_edition(terms, table)


def lines(path: Path) -> Iterator[str]:
    written = path.read_text(encoding="utf-8").splitlines()
    return (line for line in written if line.strip() and not line.startswith("# "))
