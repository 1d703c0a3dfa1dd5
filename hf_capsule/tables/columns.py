"""Which of a table's columns mean what."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from statistics import mean

from ..errors import CapsuleError, quote
from .table import Table, as_text

logger = logging.getLogger(__name__)

_USUAL_NAMES = {
    "text": "text",
    "label": "labels label",
    "id": "id noteid hadmid encounterid encounter encounternumber encounterno encid csn "
    "patenccsnid visitid visitnumber admissionid 就诊号",
    "patient": "patientid patient subjectid mrn patientmrn mrnnumber medicalrecordnumber patid "
    "patientnumber personid 病案号 住院号 患者id 患者编号",
}
_TEXT_HINT = re.compile(
    r"(text|notes?|body|report|narrative|summary|criteri(a|on)|sentence|content|diagnosis"
    r"|文本|标准|標準|病历|内容|诊断)$"
)
_WORD = re.compile(r"[\u3400-\u9fff]{1,2}|[^\W\d_]{2,}")
_PROSE = 3  # words in a cell, on average
_SAMPLE = 200  # rows


def plain(name: object) -> str:
    """A column's name, whatever its case and spacing."""
    return re.sub(r"[\s_\ufeff.#-]+", "", str(name)).casefold()


def suggests_text(name: object) -> bool:
    """Whether it reads like the name of a column of texts, as `Note` and `TEXT_BODY` do."""
    return may_be_name(name) and bool(_TEXT_HINT.search(plain(name)))


def may_be_name(cell: object) -> bool:
    """Whether a cell may be a column's name, and not its first value."""
    text = as_text(cell).strip()
    return len(text) <= 40 and len(text.split()) <= 4 and not re.fullmatch(r"[\d./: -]+", text)


@dataclass(frozen=True)
class Columns:
    """How to read a table. A column left as None is looked for under its usual names.

    Example:
        >>> hf_capsule.train("notes.csv", "my-model", columns=Columns(text="Note", label="Codes"))
    """

    text: str | None = None
    label: str | None = None  # one column or, joined by commas, several columns of 0 and 1
    id: str | None = None
    patient: str | None = None
    label_separator: str | None = None  # "none" keeps each cell whole
    code_system: str | None = None  # "icd9", "icd10" or "none"
    encoding: str | None = None
    whole: bool = False  # a plain text file is one text, not one per line
    blank_is_none: bool = False  # a blank label cell says that no label applies
    config: str | None = None  # of a data set that has several

    def names(self, role: str) -> list[str]:
        given = getattr(self, role)
        return [plain(given)] if given else _USUAL_NAMES[role].split()

    def find(self, role: str, header: Iterable[str]) -> str | None:
        """The column that plays `role`, as the header spells it."""
        header = list(header)
        for wanted in self.names(role):
            found = [name for name in header if plain(name) == wanted]
            if len(found) > 1 and getattr(self, role) not in found:
                raise CapsuleError(f"The columns {found} clash: pick one with --{role}-column.")
            if found:
                return found[0] if len(found) == 1 else getattr(self, role)
        if getattr(self, role):
            raise self.missing(role, header)
        return None

    def find_text(self, table: Table) -> str:
        """The column of that name or, with none, the only one that holds prose."""
        if named := self.find("text", table.columns):
            return named
        taken = {self.find(role, table.columns) for role in ("label", "id", "patient")}
        free = [name for name in table.columns if name not in taken]
        rows = list(islice(table, _SAMPLE))
        long = [name for name in free if _is_prose(row.get(name) for row in rows)]
        hinted = list(filter(suggests_text, free))
        likely = [name for name in long if name in hinted] or long + hinted
        if len(likely) != 1:
            raise self.missing("text", table.columns)
        logger.info("The texts are in the column %s.", quote(likely[0]))
        return likely[0]

    def missing(self, role: str, header: Iterable[object] = ()) -> CapsuleError:
        names = list(map(quote, header))
        seen = f" among {', '.join(names[:40])}" if names else ""
        return CapsuleError(
            f"There is no column {getattr(self, role) or role!r}{seen}: "
            f"name the right one with --{role}-column."
        )


def _is_prose(cells: Iterable[object]) -> bool:
    texts = [cell[:1000] for cell in cells if isinstance(cell, str) and cell.strip()]
    return bool(texts) and mean(len(_WORD.findall(text)) for text in texts) >= _PROSE
