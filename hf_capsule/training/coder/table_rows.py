"""Synthetic rows from a table's names, which assume no language."""

import random
import string
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, combinations

from ...codes.terms import Term
from ...corpora.corpus import Example
from ...model.rules import WORD, Rules
from .frames import Piece, cue_frames, joined, misspelt, note_frames

_SEPARATORS = (", ", ", ", "; ", ". ", "\n", " ")


class TableRows:
    def __init__(
        self, names: list[Term], rules: Rules, notes: Sequence[Example], seed: int
    ) -> None:
        """The `notes` have their mentions marked. Their sentences serve as frames for names."""
        self.draw = random.Random(seed)
        marked = [Term(n.text[s.start : s.end], s.label, 1.0) for n in notes for s in n.spans]
        self.terms = names + marked
        uses, crowds = Counter(t.code for t in marked), Counter(t.code for t in self.terms)
        turns = ((1 + 3 * uses[t.code]) ** 0.6 / crowds[t.code] ** 0.7 for t in self.terms)
        self.turns = list(accumulate(turns))
        self.real_frames = [frame for note in notes for frame in note_frames(note)]
        self.cue_frames = [["", ""], *cue_frames(rules, self.draw)]
        self.words = [word for term in names for word in WORD.findall(term.text)]
        self.whole_names = {term.text.casefold() for term in names}
        self.space = " " * (sum(" " in term.text for term in names) > 0.1 * len(names))

    def rows(self, count: int) -> list[Example]:
        kinds = self._alone, self._in_a_list, self._in_a_frame
        rows = (joined(kind()) for kind in self.draw.choices(kinds, (3, 2, 5), k=count))
        return [row._replace(labels=[span.label for span in row.spans]) for row in rows]

    def near_misses(self, count: int) -> list[Example]:
        """Names with another word in place of their longest, or of half: they are no code's."""
        rows = []
        for term in self.draw.choices(self.terms, k=max(count, 0)):
            words = WORD.findall(term.text)
            longest = sorted(words, key=len, reverse=True)[: max(len(words) // 2, 1)]
            words = [self._filler() if word in longest else word for word in words]
            runs = (words[first:last] for first, last in combinations(range(len(words) + 1), 2))
            if self.whole_names.isdisjoint(self.space.join(run).casefold() for run in runs):
                rows.append(Example("", self.space.join(words), []))
        return rows

    def _mention(self) -> Piece:
        draw = self.draw
        text, code = draw.choices(self.terms, cum_weights=self.turns)[0][:2]
        words, chance = WORD.findall(text), draw.random()
        at = draw.randrange(len(words))
        if chance < 0.06:
            text = misspelt(text, draw)
        elif chance < 0.3 and len(words) > 2:
            shorter, longer = (
                words[:at] + words[at + 1 :] if len(words) > 3 else words,
                [*words[:at], self._filler(), *words[at:]],
            )
            changed = self.space.join(draw.choice((shorter, longer, words[at:] + words[:at])))
            text = text if changed.casefold() in self.whole_names else changed
        return draw.choices((text, text.lower(), text.upper()), (10, 10, 1))[0], code

    def _filler(self) -> str:
        """A word that is no mention: one of the table's that is not a name, or an unknown one."""
        word = self.draw.choice(self.words)
        if self.draw.random() < 0.4 and word.casefold() not in self.whole_names:
            return word
        return "".join(self.draw.choices(string.ascii_lowercase, k=self.draw.randint(2, 8)))

    def _fillers(self) -> str:
        return " ".join(["", *(self._filler() for _ in range(self.draw.randint(0, 4))), ""])

    def _alone(self) -> list[Piece]:
        return [self._mention()]

    def _in_a_list(self) -> list[Piece]:
        separator = self.draw.choice(_SEPARATORS).removesuffix("" if self.space else " ")
        mentions = (self._mention() for _ in range(self.draw.randint(2, 4)))
        return [piece for one in mentions for piece in (one, (separator, None))][:-1]

    def _in_a_frame(self) -> list[Piece]:
        if self.real_frames and self.draw.random() < min(0.9, len(self.real_frames) / 500):
            first, *rest = self.draw.choice(self.real_frames)
        else:
            before, after = self.draw.choice(self.cue_frames)
            first, rest = self._fillers() + before, [after + self._fillers()]
        return [(first, None), *(p for part in rest for p in (self._mention(), (part, None)))]
