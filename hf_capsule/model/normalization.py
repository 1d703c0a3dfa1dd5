"""One spelling for full-width forms, letter case and HTML entities, with a way back."""

import html
import re
import unicodedata
from functools import lru_cache

Span = tuple[int, int]

_ENTITY = r"&(?:amp;)?#?\w{2,8};"
_ACCENTS = r"[\u0300-\u036f]"
_COMPOUND = re.compile(f"{_ENTITY}|{_ACCENTS}")
_UNIT = re.compile(f"{_ENTITY}|.{_ACCENTS}{{0,4}}", re.DOTALL)


@lru_cache(maxsize=2**16)
def _fold(unit: str) -> str:
    """The normal form of one character or entity, which is never empty."""
    folded = unicodedata.normalize("NFKC", html.unescape(html.unescape(unit))).lower()
    invisible = ("Cf", "Cs")
    return "".join(" " if unicodedata.category(c) in invisible else c for c in folded) or " "


def normalize(text: str) -> tuple[str, list[Span] | None]:
    """The normal form, and the span of `text` behind each of its characters.

    The spans are None in the usual case, where every character stays in its place.
    """
    folded = text.lower() if text.isascii() else "".join(map(_fold, text))
    if len(folded) == len(text) and not _COMPOUND.search(text):
        return folded, None
    units = [(_fold(match[0]), match.span()) for match in _UNIT.finditer(text)]
    return "".join(unit for unit, _ in units), [span for unit, span in units for _ in unit]
