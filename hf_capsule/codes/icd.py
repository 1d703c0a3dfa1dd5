"""The code systems that come with the package, and recognising their codes among labels."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from ..errors import CapsuleError
from ..model.code_system import CodeSystem
from . import icd9, icd10
from .edition import Edition


class _Known(NamedTuple):
    name: str
    pattern: str


SYSTEMS = {"icd9": _Known(icd9.NAME, icd9.PATTERN), "icd10": _Known(icd10.NAME, icd10.PATTERN)}
_MOSTLY = 0.8  # of the labels' uses


@cache
def edition(key: str) -> Edition:
    return icd9.read() if key == "icd9" else icd10.read_tabular(icd10.installed_tabular())


def code_system(key: str) -> CodeSystem:
    """`icd9` or `icd10`."""
    return edition(key).system


def looks_like_code(label: str) -> bool:
    return any(re.fullmatch(known.pattern, label.upper()) for known in SYSTEMS.values())


def strays(labels: Collection[str], key: str) -> list[str]:
    """The labels that are no codes of the system, in any edition."""
    system = code_system(key)
    return sorted(label for label in labels if not system.nearest(system.spell(label)))


def detect_system(uses: Counter[str]) -> str | None:
    """The system that most uses of the labels belong to, if any."""

    def are_most(labels: Collection[str]) -> bool:
        return bool(labels) and sum(uses[label] for label in labels) >= _MOSTLY * uses.total()

    shaped = set(filter(looks_like_code, uses))
    if not are_most(shaped) or _is_enumeration(uses):
        return None
    nine, ten = (shaped.difference(strays(shaped, key)) for key in SYSTEMS)
    if not are_most(nine | ten):
        return None
    if bool(nine - ten) != bool(ten - nine):
        return "icd9" if nine - ten else "icd10"
    doubt = f"{min(nine)} is both"
    if nine - ten:
        doubt = f"{min(nine - ten)} is ICD-9 but {min(ten - nine)} is ICD-10"
    raise CapsuleError(
        f"Are the labels ICD-9 or ICD-10? {doubt}. Answer with --code-system icd9, icd10 or none."
    )


def _is_enumeration(labels: Collection[str]) -> bool:
    """C01, C02, C03... number a user's own classes, though each is also an ICD category."""
    if not all(re.fullmatch(r"\w\d\d", label) for label in labels):
        return False
    numbers = [int(label[1:]) for label in labels]
    return len({label[0].upper() for label in labels}) == 1 and len(labels) >= 0.6 * max(numbers)
