"""A classification: its tree of codes, their titles, and which of them can be billed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

_LAST_PLACE = 7  # the length of an ICD-10-CM code, with its dot, before its seventh character


@dataclass
class CodeSystem:
    """Codes are spelled as people write them, such as `I50.9`.

    Args:
        name: such as ICD-10-CM.
        edition: such as April 2026.
        pattern: a code in capitals, as a regular expression whose groups are its category and
            the rest.
        titles: of the tree's codes, each before those under it.
        parents: of all but the categories.
        endings: for a leaf that needs a seventh character, the meaning of each.
    """

    name: str
    edition: str
    pattern: str
    titles: dict[str, str]
    parents: dict[str, str]
    endings: dict[str, dict[str, str]] = field(default_factory=dict)

    @cached_property
    def children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for code, parent in self.parents.items():
            children[parent].append(code)
        return dict(children)

    @cached_property
    def categories(self) -> list[str]:
        return [code for code in self.titles if code not in self.parents]

    def spell(self, label: str) -> str:
        """`i509` is `I50.9`, whether or not this edition has it. Other labels are left alone."""
        match = re.fullmatch(self.pattern, label.strip().upper().removesuffix("."))
        return ".".join(filter(None, match.groups())) if match else label

    def nearest(self, code: str) -> str | None:
        """The code itself if the tree has it, else the nearest one above it."""
        if code not in self.titles and not re.fullmatch(self.pattern, code):
            return None
        while code and code not in self.titles:
            code = code[:-1]
        return code or None

    def category(self, code: str) -> str:
        """The category of a code of any edition. Other labels are left alone."""
        match = re.fullmatch(self.pattern, code)
        return match[1] if match else code

    def level(self, codes: Iterable[str]) -> str:
        """`category` if they all are, else `billable`."""
        return "category" if all(self.category(code) == code for code in codes) else "billable"

    def title(self, code: str) -> str | None:
        """The title of a code or, for one that this edition lacks, of its nearest ancestor."""
        if not (known := self.nearest(code)):
            return None
        ending = self.endings.get(known, {}).get(code[_LAST_PLACE:])
        return f"{self.titles[known]}, {ending}" if ending else self.titles[known]

    def path(self, code: str) -> list[str]:
        """A code of the tree and those above it, up to its category."""
        return [code, *self.path(self.parents[code])] if code in self.parents else [code]

    def family(self, code: str) -> Iterator[str]:
        """A code of the tree, and all those under it."""
        yield code
        for child in self.children.get(code, ()):
            yield from self.family(child)

    def completions(self, code: str) -> list[str]:
        """The billable codes that a leaf stands for: itself, or one for each seventh character."""
        if code not in self.endings:
            return [code]
        stem = (code if code in self.parents else f"{code}.").ljust(_LAST_PLACE, "X")
        return [stem + ending for ending in self.endings[code]]

    def is_billable(self, code: str) -> bool:
        leaf = self.nearest(code)
        return leaf is not None and leaf not in self.children and code in self.completions(leaf)

    def billable(self) -> list[str]:
        leaves = (code for code in self.titles if code not in self.children)
        return [code for leaf in leaves for code in self.completions(leaf)]
