"""A code's left, right and bilateral siblings, which their titles tell apart."""

from functools import cache

from .code_table import CodeTable
from .lexicon import Lexicon
from .rules import Rules

_ALIKE = 0.5  # the share of their words that two titles must have in common


class Sides:
    def __init__(self, table: CodeTable, lexicon: Lexicon, rules: Rules) -> None:
        self.table, self.lexicon, self.words = table, lexicon, rules.side_words
        self.elsewhere = rules.guidelines["sided_codes"]
        self._siblings: dict[str, dict[str | None, str]] = {}
        self._title = cache(self._read_title)

    def of(self, stems: list[str]) -> str | None:
        """`left`, `right` or `both`, if the words name a side."""
        named = {self.words[stem] for stem in stems if stem in self.words}
        return "both" if len(named) > 1 else min(named, default=None)

    def siblings(self, leaf: str) -> dict[str | None, str]:
        """The same condition on each side that has a code, with None for no side."""
        if leaf not in self._siblings:
            self._siblings[leaf] = self._find(leaf) | self.elsewhere.get(leaf, {})
        return self._siblings[leaf]

    def _find(self, leaf: str) -> dict[str | None, str]:
        system = self.table.system
        own = self._title(leaf)[1]
        best: dict[str | None, tuple[float, int, str]] = {}
        for code in system.children.get(system.parents.get(leaf, ""), ()):
            side, words = self._title(code)
            likeness = len(own & words) / max(len(own | words), 1)
            if code not in system.children and likeness >= (_ALIKE if side else 1):
                rank = likeness, self.table.uses.get(code, 0), code
                best[side] = max(rank, best.get(side, rank))
        return {side: rank[2] for side, rank in best.items()} | {self._title(leaf)[0]: leaf}

    def _read_title(self, code: str) -> tuple[str | None, set[str]]:
        stems = self.lexicon.stems(self.table.system.titles[code])
        return self.of(stems), set(stems) - self.words.keys()
