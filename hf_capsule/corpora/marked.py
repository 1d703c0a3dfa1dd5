"""Notes whose mentions are marked in the text, as in `denies {fever|R50.9|denied}`.

Each starts with `===` and the codes that a coder would report for it.
"""

import re
from pathlib import Path

from .corpus import Example, Marked

_MARK = re.compile(r"\{([^{}|]+)\|([^{}|]+)(?:\|(\w+))?\}")


def read_marked(path: Path) -> list[Example]:
    notes = re.split(r"(?m)^===", path.read_text(encoding="utf-8"))[1:]
    return [_note(f"{path.stem}-{number}", note) for number, note in enumerate(notes, 1)]


def _note(id_: str, note: str) -> Example:
    codes, _, marked = note.partition("\n")
    text, spans, last = "", [], 0
    for mark in _MARK.finditer(marked):
        text += marked[last : mark.start()]
        spans.append(Marked(len(text), len(text) + len(mark[1]), mark[2], mark[3] or "present"))
        text, last = text + mark[1], mark.end()
    return Example(id_, (text + marked[last:]).rstrip(), codes.split(), spans=tuple(spans))
