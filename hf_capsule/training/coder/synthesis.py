"""Synthetic rows for a coder: terms alone, in lists, and in the sentences of notes."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ...codes.terms import Term
from ...corpora.corpus import Example
from ...model.code_table import covers
from ...model.lexicon import Lexicon
from ...model.rules import Rules, words_of
from ...model.sides import Sides
from .frames import Piece, around_spans, cue_frames, joined, misspelt, note_frames
from .material import WORDING, Material, lines

_SEPARATORS = (
    *[", "] * 6,
    *["\n"] * 4,
    "; ",
    ". ",
    " and ",
    ", and ",
    " or ",
    "\n- ",
    "\n• ",
    "/",
    " | ",
    "  ",
    "\t",
)
_LEAD_INS = (
    *[""] * 6,
    *("PMH: ", "Assessment: ", "Diagnoses:\n", "Denies ", "No ", "History of ", "h/o ", "1. "),
    *("Positive for ", "Negative for ", "ASSESSMENT\n\n", "She has ", "Known ", "Dx: ", "- "),
)
_ANSWERS = (": no", ": yes", ": No", "\tYes", "\tNo", " - denies", "? N", " [x]", " neg", ": none")
_DEGREES = ("mild", "moderate", "severe", "chronic", "acute", "recurrent", "persistent", "marked")
_SIDE_WORDS = {
    "left": ("left", "left", "L", "left-sided"),
    "right": ("right", "right", "R", "right-sided"),
    "both": ("bilateral",),
}
_EVERYDAY = 20_000  # the vocabulary begins with a general encoder's words
_ADMINISTRATIVE = tuple("VWXYZ")  # chapters whose official terms, such as "examination", are prose


class Synthesis:
    def __init__(
        self,
        material: Material,
        lexicon: Lexicon,
        vocabulary: Sequence[str],
        notes: Sequence[Example],
        seed: int,
    ) -> None:
        """`notes` have their mentions marked. Their sentences serve as frames for other terms."""
        self.draw, self.table, self.lexicon = random.Random(seed), material.table, lexicon
        self.sides = Sides(self.table, lexicon, material.rules)
        terms = material.official_terms + material.names
        self.terms = [term for term in terms if not _is_for_the_rules(term, material.rules)]
        self.names = set(material.names)
        self.turns = list(accumulate(self._turns(material)))

        frames = [frame.split("{}") for frame in lines(WORDING / "frames.txt")]
        self.frames = 4 * frames + list(cue_frames(material.rules, self.draw))
        self.frames += [frame for note in notes for frame in note_frames(note)]
        ordinary = list(lines(WORDING / "ordinary.txt"))
        self.sentences = [line for line in ordinary if line.count("; ") < 10]
        items = [item for line in ordinary if line.count("; ") >= 10 for item in line.split("; ")]
        self.items = [one for one in 3 * items + material.official.drugs if not self._is_term(one)]
        self.words = [w for w in vocabulary[:_EVERYDAY] if w.isalpha() and not self._is_term(w)]
        around = (part for note in notes for part in around_spans(note))
        prose = sorted({*re.findall(r"[a-z]{4,}", " ".join([*self.sentences, *around]))})
        self.prose = [word for word in prose if not self._is_term(word)]
        self.ordinary_words = set(re.findall(r"[a-z]+", " ".join(self.sentences)))

    def _turns(self, material: Material) -> Iterator[float]:
        """Short terms of common codes come most often, and a code's many terms share its turns."""
        crowds = Counter(term.code for term in self.terms)
        for term in self.terms:
            uses, words = material.table.uses.get(term.code, 0), term.text.count(" ") + 1
            yield term.weight * (3 + uses) ** 0.2 / crowds[term.code] ** 0.3 / max(words, 3)

    def _is_term(self, text: str) -> bool:
        return self.lexicon.key(self.lexicon.stems(text)) in self.lexicon.codes

    def rows(self, count: int) -> list[Example]:
        kinds = self._alone, self._in_frames, self._in_a_list, self._ordinary
        return [
            self._example(kind()) for kind in self.draw.choices(kinds, (28, 42, 18, 12), k=count)
        ]

    def _example(self, pieces: list[Piece]) -> Example:
        case = self.draw.choices((str, str.upper, _capitalised), (50, 5, 45))[0]
        cased: list[Piece] = []
        for part, code in pieces:
            is_within = case is _capitalised and "".join(own for own, _ in cased)[-1:] not in (
                "",
                "\n",
            )
            cased.append((part if is_within else case(part), code))
        return joined(cased)

    def _mention(self, in_prose: bool = True) -> Piece:
        draw = self.draw
        term: Term = draw.choices(self.terms, cum_weights=self.turns)[0]
        is_stilted = term.code.startswith(_ADMINISTRATIVE) or "," in term.text or term.text[60:]
        if in_prose and is_stilted and term not in self.names:
            return self._mention()
        text, code = term.text.replace(",", ""), term.code
        if text[1:] == text[1:].lower() or (
            draw.random() < 0.25 and text.lower() not in self.ordinary_words and text[2:]
        ):
            text = text.lower()
        if draw.random() < 0.06:
            text = misspelt(text, draw)
        if draw.random() < 0.06 and not self._is_term(
            modified := f"{draw.choice(_DEGREES)} {text}"
        ):
            text = modified
        sided = self.sides.siblings(code)
        if sided.get(None) == code and draw.random() < (0.4 if len(sided) > 1 else 0.02):
            side = draw.choice([side for side in sided if side] or ["left", "right"])
            word = draw.choice(_SIDE_WORDS[side])
            before, of, site = text.partition(" of ")
            text = f"{before} of the {word} {site.removeprefix('the ')}" if of else f"{word} {text}"
            code = sided.get(side, code)
        elif draw.random() < 0.3:
            text = re.sub(r" (of|in) (?!the )", r" \1 the ", text, count=1)
        return text.title() if draw.random() < 0.03 else text, code

    def _alone(self) -> list[Piece]:
        """As people type a diagnosis, or as a pick list shows it."""
        text, code = self._mention(in_prose=False)
        words = text.split()
        if 1 < len(words) < 6 and self.draw.random() < 0.2:
            at = self.draw.randrange(1, len(words))
            frame = self.draw.choice(("{} - {}", "{} - {}", "{} {}", "{} {}", "{} ({})", "{}, {}"))
            text = frame.format(" ".join(words[at:]), " ".join(words[:at]))
        return [(text, code), (self.draw.choice(("", "", "", ".")), None)]

    def _in_frames(self) -> list[Piece]:
        pieces: list[Piece] = []
        for _ in range(self.draw.choice((1, 1, 2))):
            first, *rest = self.draw.choice(self.frames)
            pieces.append((self._disturbed(first), None))
            for part in rest:
                slot = self._mention() if self.draw.random() < 0.88 else (self._no_mention(), None)
                pieces += [slot, (self._disturbed(part), None)]
            pieces.append((self.draw.choice((" ", " ", "\n")), None))
        return pieces

    def _no_mention(self) -> str:
        pools = self.words or self.items, self.items, self.prose
        return self.draw.choice(self.draw.choice(pools))

    def _disturbed(self, text: str) -> str:
        """Now and then with another word, so that an unknown one is not taken for a diagnosis."""
        words = text.split(" ")
        if len(words) > 3 and self.draw.random() < 0.5:
            words[self.draw.randrange(1, len(words) - 2)] = self._no_mention()
        return " ".join(words)

    def _in_a_list(self) -> list[Piece]:
        separator, is_form = self.draw.choice(_SEPARATORS), self.draw.random() < 0.1
        pieces: list[Piece] = [(self.draw.choice(_LEAD_INS), None)]
        for number in range(count := self.draw.randint(2, 5)):
            other = self.draw.random() < 0.15
            pieces.append((self.draw.choice(self.items), None) if other else self._mention())
            if is_form:
                pieces.append((self.draw.choice(_ANSWERS) + "\n", None))
            elif number < count - 1:
                mixed = self.draw.choice((" and ", " with ", " due to ", " from ", " after "))
                pieces.append((mixed if self.draw.random() < 0.12 else separator, None))
        return pieces

    def _ordinary(self) -> list[Piece]:
        if self.draw.random() < 0.4:
            return [(self.draw.choice(self.sentences), None)]
        pool = self.draw.choice((self.items, self.items, self.words or self.items, self.prose))
        items = self.draw.choices(pool, k=self.draw.choice((1, 1, 2, 4)))
        return [(self.draw.choice(_SEPARATORS).join(items), None)]


def _is_for_the_rules(term: Term, rules: Rules) -> bool:
    """In "family history of gout", the mention is the gout, and the rules make the history code."""
    if not covers(rules.guidelines["history_codes"], term.code):
        return False
    words = list(words_of(term.text))
    cues = rules.cues.within(words, 0, len(words))
    return term.code < "Z85" or any(
        status in ("historical", "ended") for _, _, (status, _) in cues if "former" not in words
    )


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
