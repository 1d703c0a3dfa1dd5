"""All that the coder of a user's own table is made from."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from ...codes.own import Listed, own_system, own_terms, read_codes
from ...codes.tables import Wording
from ...codes.terms import Term
from ...corpora.corpus import Corpus, Example
from ...errors import CapsuleError, quote
from ...loading import locate
from ...model.code_system import CodeSystem
from ...model.code_table import CODES_FILE, TERMS_FILE, CodeTable, pack
from ...model.language import detect_language
from ...model.rules import RULES_FILE, built_in_rules
from ...tables.reading import some_names
from ..initial import language_of
from ..recipe import Recipe

logger = logging.getLogger(__name__)

_HELD = 5  # one note in so many is kept from the network, for the judges to see how it errs


def has_own_table(codes: object, start_from: object) -> bool:
    """Whether the codes are a table's, or else those of a model that was built from one."""
    if codes:
        return not Path(str(codes)).is_dir()
    path = locate(str(start_from)) / CODES_FILE if start_from else None
    return bool(path and path.exists() and CodeTable.unpack(path.read_bytes()).system.is_own)


def fold_of(number: int) -> int:
    """Of a train split's note. The network does not learn from fold 0."""
    return number % _HELD


@dataclass
class OwnTable:
    table: CodeTable
    names: list[Term]
    rules: bytes
    language: str | None

    @classmethod
    def of(cls, recipe: Recipe, corpus: Corpus) -> "OwnTable":
        """The recipe's table or its base's, with a code for any label that it lacks."""
        settings, base = recipe.mentions, recipe.start_from and locate(recipe.start_from)
        old = CodeTable(CodeSystem("", "", "", {}, {}))
        if settings and settings.codes:
            name, listed = Path(settings.codes).name, read_codes(Path(settings.codes))
        else:
            old = CodeTable.unpack(Path(base or "", CODES_FILE).read_bytes())
            terms = Wording.unpack(Path(base or "", TERMS_FILE).read_bytes()).terms
            name, listed = old.system.name, _listed_again(old.system, terms)
        spell = own_system(name, listed).spell
        if settings and settings.synonyms:
            for code, names in read_codes(Path(settings.synonyms)).names.items():
                listed.names.get(spell(code), []).extend(names)

        uses = Counter(spell(label) for row in corpus.splits["train"] for label in row.labels)
        _add_missing(listed, uses, corpus)
        system = own_system(name, listed)
        language = detect_language(list(system.titles.values())[:: 1 + len(system.titles) // 300])
        language = language_of(corpus) if corpus.splits["train"] else language
        rules = built_in_rules(language) or built_in_rules("other") or b""
        if base and (base / RULES_FILE).exists() and old.terms:
            rules = (base / RULES_FILE).read_bytes()
        return cls(replace(old, system=system), own_terms(listed, system), rules, language)

    def files(self) -> dict[str, bytes]:
        names = pack(Wording(self.names, []))
        return {CODES_FILE: self.table.pack(), TERMS_FILE: names, RULES_FILE: self.rules}

    def adopt(self, corpus: Corpus) -> None:
        """Write the corpus's labels, which may be names, as the table's codes."""
        system = self.table.system

        def spelled(row: Example) -> Example:
            spans = (span._replace(label=system.spell(span.label)) for span in row.spans)
            labels = list(dict.fromkeys(map(system.spell, row.labels)))
            return row._replace(labels=labels, spans=tuple(spans))

        corpus.splits = {name: list(map(spelled, rows)) for name, rows in corpus.splits.items()}
        if self.rules == built_in_rules("other"):
            logger.warning(
                'This language has no rules for such as "no fever", so every mention will count '
                "as present until you fill in the model's %s.",
                RULES_FILE,
            )
        used = {label for row in chain(*corpus.splits.values()) for label in row.labels}
        corpus.labels, corpus.multi_label = sorted(used) or system.leaves, True
        facts = {"titles": system.titles, "code_system": None, "language": self.language}
        corpus.about = replace(corpus.about, **facts)  # type: ignore[arg-type]


def _listed_again(system: CodeSystem, terms: list[Term]) -> Listed:
    listed = Listed(parents=dict(system.parents))
    listed.names.update({code: [system.titles[code]] for code in system.leaves})
    for term in terms:
        listed.names[term.code].append(term.text)
    return listed


def _add_missing(listed: Listed, uses: Counter[str], corpus: Corpus) -> None:
    missing = sorted(uses.keys() - listed.names.keys() - set(listed.parents.values()))
    shown = some_names(map(quote, missing))
    if 2 * sum(map(uses.__getitem__, missing)) > uses.total():
        raise CapsuleError(f"The labels are neither the table's codes nor its names ({shown}).")
    if missing and not corpus.about.titles.keys() >= listed.names.keys():  # not yet adopted
        logger.warning("The table lacks these labels, which were added to it: %s.", shown)
    listed.names.update({label: [corpus.about.titles.get(label, label)] for label in missing})
