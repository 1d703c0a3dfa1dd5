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
            the rest. A user's own table has none, and knows only the codes that it lists.
        titles: of the tree's codes, each before those under it.
        parents: of all but the categories.
        endings: for a leaf that needs a seventh character, the meaning of each.
        inner: the codes that may be given although others stand under them.
    """

    name: str
    edition: str
    pattern: str
    titles: dict[str, str]
    parents: dict[str, str]
    endings: dict[str, dict[str, str]] = field(default_factory=dict)
    inner: list[str] = field(default_factory=list)

    @property
    def is_own(self) -> bool:
        return not self.pattern

    @cached_property
    def leaves(self) -> list[str]:
        """The codes that may be given, once they have any seventh character."""
        return [code for code in self.titles if code not in self._groups]

    @cached_property
    def _groups(self) -> set[str]:
        return self.children.keys() - set(self.inner)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """A code is known by its title, without its dot or leading zeros, and in any case.

        Where that is ambiguous, the first code with none under it wins.
        """
        codes = sorted(self.titles, key=self.children.__contains__)[::-1]
        spellings = {self.titles[code].casefold(): code for code in codes}
        spellings |= {code.lstrip("0").casefold(): code for code in codes}
        spellings |= {code.replace(".", "").casefold(): code for code in codes}
        return spellings | {code.casefold(): code for code in codes}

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
        if self.is_own:
            return label if label in self.titles else self._spellings.get(label.casefold(), label)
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
        if self.is_own:
            return self.path(code)[-1]
        match = re.fullmatch(self.pattern, code)
        return match[1] if match else code

    def level(self, codes: Iterable[str]) -> str:
        """`category` if they all are, else `billable`."""
        spelled = map(self.spell, codes)
        return "category" if all(self.category(code) == code for code in spelled) else "billable"

    def title(self, code: str) -> str | None:
        """The title of a code or, for one that this edition lacks, of its nearest ancestor."""
        if not (known := self.nearest(code)):
            return None
        ending = self.endings.get(known, {}).get(code[_LAST_PLACE:])
        return f"{self.titles[known]}, {ending}" if ending else self.titles[known]

    def path(self, code: str) -> list[str]:
        """A code of the tree and those above it, up to its category."""
        return [code, *self.path(self.parents[code])] if code in self.parents else [code]

    def is_under(self, code: str, above: str) -> bool:
        return above in self.path(code) if self.is_own else code.startswith(above)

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
        return leaf is not None and leaf not in self._groups and code in self.completions(leaf)

    def billable(self) -> list[str]:
        return [code for leaf in self.leaves for code in self.completions(leaf)]
