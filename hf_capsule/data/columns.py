"""Which of a table's columns mean what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import CapsuleError, quote

_USUAL_NAMES = {
    "text": ("text",),
    "label": ("labels", "label"),
    "id": ("id", "noteid", "hadmid"),
    "patient": ("patientid", "patient", "subjectid"),
}


def plain(name: object) -> str:
    """A column's name, whatever its case and spacing."""
    return re.sub(r"[\s_\ufeff-]+", "", str(name)).casefold()


@dataclass(frozen=True)
class Columns:
    """How to read a table. A column left as None is looked for under its usual names."""

    text: str | None = None
    label: str | None = None  # one column or, joined by commas, several columns of 0 and 1
    id: str | None = None
    patient: str | None = None
    label_separator: str | None = None  # "none" keeps each cell whole
    code_system: str | None = None  # "icd9", "icd10" or "none"
    encoding: str | None = None
    whole: bool = False  # a plain text file is one text, not one per line

    def names(self, role: str) -> tuple[str, ...]:
        given = getattr(self, role)
        return (plain(given),) if given else _USUAL_NAMES[role]

    def find(self, role: str, header: Iterable[object], required: bool = False) -> str | None:
        """The column that plays `role`, as the header spells it."""
        header = [str(name) for name in header]
        for wanted in self.names(role):
            found = [name for name in header if plain(name) == wanted]
            if len(found) > 1 and getattr(self, role) not in found:
                raise CapsuleError(f"The columns {found} clash: pick one with --{role}-column.")
            if found:
                return found[0] if len(found) == 1 else getattr(self, role)
        if required or getattr(self, role):
            raise self.missing(role, header)
        return None

    def missing(self, role: str, header: Iterable[object] = ()) -> CapsuleError:
        seen = ", ".join(map(quote, list(header)[:12]))
        return CapsuleError(
            f"There is no column {getattr(self, role) or role!r}{seen and ' among ' + seen}: "
            f"name the right one with --{role}-column."
        )
