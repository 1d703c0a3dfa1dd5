"""Errors that a user can fix."""

from collections.abc import Iterable
from difflib import get_close_matches

from .model.errors import CapsuleError

__all__ = ["CapsuleError", "quote", "suggest"]


def quote(value: object) -> str:
    """A value for a message, cut short in case it is patient text in the wrong column."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:12] + "…")


def suggest(name: str, known: Iterable[str], most: int = 30) -> str:
    """`did you mean ...?`, or else the choices."""
    known = list(known)
    if close := get_close_matches(name, known, n=1, cutoff=0.75):
        return f"did you mean {close[0]!r}?"
    return "use one of " + ", ".join(known[:most]) + (", …" if len(known) > most else ".")
