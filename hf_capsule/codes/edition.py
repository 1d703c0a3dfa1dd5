"""A code system with all that its publisher says of each code."""

from collections import defaultdict
from dataclasses import dataclass, field

from ..model.code_system import CodeSystem


@dataclass
class Edition:
    system: CodeSystem
    #: Each code's other official wording.
    terms: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    #: How the notes of other codes refer to it.
    references: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    #: The codes and ranges that its Excludes1 notes name.
    excludes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    #: For `family` and `personal`, the codes and ranges that each history code stands for.
    history: dict[str, dict[str, list[str]]] = field(default_factory=dict)
