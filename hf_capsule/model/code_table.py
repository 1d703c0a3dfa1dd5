"""All that a coder knows of a classification, as it is saved in the model's folder."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property

from .code_system import CodeSystem

CODES_FILE, TERMS_FILE = "codes.json.gz", "terms.json.gz"


def covers(ranges: Iterable[str], code: str) -> bool:
    """Whether any of such as `I50`, `I50.2` and `I00-I09` takes in the code."""
    for one in ranges:
        first, _, last = one.partition("-")
        if code.startswith(first) or (last and first <= code and code[: len(last)] <= last):
            return True
    return False


def pack(value: object) -> bytes:
    return gzip.compress(json.dumps(value, ensure_ascii=False).encode(), mtime=0)


@dataclass
class CodeTable:
    """A *leaf* is a code with none under it. It is billable, once it has any seventh character.

    Args:
        system: the tree and its titles.
        uses: how often hospitals give each code, with those under it.
        defaults: for a code, the child that applies when a note says no more.
        excludes: for a code, those that may not be given with it or with any under it.
        history: for `family` and `personal`, the conditions that each history code stands for.
        combinations: a condition, another that is presumed to be linked to it, and their code.
        lexicon: the code of each known term, by its key.
    """

    system: CodeSystem
    uses: dict[str, int] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)
    excludes: dict[str, list[str]] = field(default_factory=dict)
    history: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    combinations: list[list[str]] = field(default_factory=list)
    lexicon: dict[str, str] = field(default_factory=dict)

    @classmethod
    def unpack(cls, packed: bytes) -> "CodeTable":
        saved = json.loads(gzip.decompress(packed))
        return cls(CodeSystem(**saved.pop("system")), **saved)

    def pack(self) -> bytes:
        return pack(asdict(self))

    @cached_property
    def leaves(self) -> list[str]:
        return [code for code in self.system.titles if code not in self.system.children]

    @cached_property
    def ranges(self) -> dict[str, tuple[int, int]]:
        """For each code, where its leaves start and end among `leaves`."""
        ranges = {leaf: (place, place + 1) for place, leaf in enumerate(self.leaves)}
        for code in reversed(self.system.titles):
            if below := self.system.children.get(code):
                ranges[code] = ranges[below[0]][0], ranges[below[-1]][1]
        return ranges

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
