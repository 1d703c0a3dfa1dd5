"""All that a coder knows of a classification, as it is saved in the model's folder."""

import gzip
import json
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from typing import Any

from .code_system import CodeSystem

CODES_FILE, TERMS_FILE = "codes.json.gz", "terms.json.gz"


def covers(ranges: Iterable[str], code: str) -> bool:
    """Whether any of such as `I50`, `I50.2` and `I00-I09` takes in the code."""
    starts, spans = _parsed(tuple(ranges))
    return code.startswith(starts) or any(low <= code < high for low, high in spans)


def covered(ranges: Iterable[str], codes: Collection[str]) -> list[str]:
    """The same for many codes at once: those that are taken in."""
    starts, spans = _parsed(tuple(ranges))
    within = {code for low, high in spans for code in codes if low <= code < high}
    return [code for code in codes if code.startswith(starts) or code in within]


@cache
def _parsed(ranges: tuple[str, ...]) -> tuple[tuple[str, ...], list[tuple[str, str]]]:
    """Their first codes, and bounds for those that have a last. `~` sorts after all under it."""
    parts = [one.partition("-") for one in ranges]
    return tuple(part[0] for part in parts), [(low, f"{last}~") for low, _, last in parts if last]


def pack(value: object) -> bytes:
    return gzip.compress(json.dumps(value, ensure_ascii=False).encode(), mtime=0)


@dataclass
class CodeTable:
    """A *leaf* is a code that may be given, once it has any seventh character.

    Args:
        system: the tree and its titles.
        uses: how often hospitals give each code, with those under it.
        defaults: for a code, the child that applies when a note says no more.
        excludes: for a code, those that may not be given with it or with any under it.
        history: for `family` and `personal`, the conditions that each history code stands for.
        combinations: a condition, another that is presumed to be linked to it, and their code.
        lexicon: the code of each known term, by its key.
        terms: for a user's own table, in place of that, the fields of each `Known` term.
        judges: the layers of the two small networks that weigh those terms' matches.
    """

    system: CodeSystem
    uses: dict[str, int] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)
    excludes: dict[str, list[str]] = field(default_factory=dict)
    history: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    combinations: list[list[str]] = field(default_factory=list)
    lexicon: dict[str, str] = field(default_factory=dict)
    terms: list[list[Any]] = field(default_factory=list)
    judges: list[list[list[list[float]]]] = field(default_factory=list)

    @classmethod
    def unpack(cls, packed: bytes) -> "CodeTable":
        saved = json.loads(gzip.decompress(packed))
        return cls(CodeSystem(**saved.pop("system")), **saved)

    def pack(self) -> bytes:
        return pack(asdict(self))

    @property
    def leaves(self) -> list[str]:
        return self.system.leaves

    @cached_property
    def ranges(self) -> dict[str, tuple[int, int]]:
        """For each code, where its leaves start and end among `leaves`."""
        ranges = {leaf: (place, place + 1) for place, leaf in enumerate(self.leaves)}
        for code in reversed(self.system.titles):
            if below := self.system.children.get(code):
                ranges[code] = ranges.get(code, ranges[below[0]])[0], ranges[below[-1]][1]
        return ranges

    def meant_by(self, code: str) -> tuple[int, int]:
        """The leaves that are right for a gold code: itself if it is one, else those below."""
        first, last = self.ranges[code]
        return first, first + 1 if self.leaves[first] == code else last

    def settle(self, code: str) -> str:
        """The code that is meant when a note says no more than this one does."""
        while code in self.defaults:
            code = self.defaults[code]
        return code

    def usual_leaf(self, code: str) -> str:
        """Settle all the way, by frequency where there is no default."""
        while below := self.system.children.get(code := self.settle(code)):
            code = max(below, key=lambda child: self.uses.get(child, 0))
        return code

    def excluded_by(self, code: str) -> list[str]:
        """The codes and ranges that a note at the code, or above it, forbids beside it."""
        return [one for above in self.system.path(code) for one in self.excludes.get(above, ())]
