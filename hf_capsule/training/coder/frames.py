"""What synthetic rows are made of, in any language."""

import random
import re
from collections.abc import Iterable, Iterator

from ...corpora.corpus import Example, Marked
from ...model.rules import Rules, expand

Piece = tuple[str, str | None]  # some text and, if it is a mention, its code
ROW = 150  # characters of a note that make a row, so that notes batch with synthetic rows


def joined(pieces: Iterable[Piece]) -> Example:
    text, spans = "", []
    for part, code in pieces:
        if code:
            spans.append(Marked(len(text), len(text) + len(part), code))
        text += part
    return Example("", text, [], spans=tuple(spans))


def misspelt(text: str, draw: random.Random) -> str:
    words = [word.span() for word in re.finditer(r"[a-z]{6,}", text)]
    if not words:
        return text
    start, end = draw.choice(words)
    at = draw.randrange(start + 1, end - 1)
    slips = ("", text[at] * 2, draw.choice("aeiouy"))
    swapped = text[:at] + text[at + 1] + text[at] + text[at + 2 :]
    return draw.choice([swapped, *(text[:at] + slip + text[at + 1 :] for slip in slips)])


def around_spans(note: Example) -> list[str]:
    edges = [0, *(edge for span in note.spans for edge in span[:2]), len(note.text)]
    return [note.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def cue_frames(rules: Rules, draw: random.Random) -> Iterator[list[str]]:
    """The rules' cues beside a slot, so that no cue is taken for part of a mention."""
    for actions in rules.context["cues"].values():
        for action, phrases in actions.items():
            for cue in (draw.choice(list(expand(phrase))) for phrase in 2 * phrases):
                if action.endswith("after"):
                    yield [f"{cue} ", draw.choice((".", ""))]
                elif action.endswith("before") or action == "answer":
                    yield ["", f"{draw.choice(('', '', ':'))} {cue}"]
                elif action == "ends":
                    yield ["", f" {cue} "]


def note_frames(note: Example) -> Iterator[list[str]]:
    """The text around the mentions of each sentence."""
    for part in sentences(note, longest=0):
        if len(part.text) < 300 and all(span.label for span in part.spans):
            yield around_spans(part)


def sentences(note: Example, longest: int) -> Iterator[Example]:
    """The note in runs of whole sentences, each ended once it has `longest` characters."""
    start, waiting = 0, sorted(note.spans, reverse=True)
    ends = [match.end() for match in re.finditer(r"(?<=[a-z\d)]{2}\.) +|。|\n+", note.text)]
    spans: list[Marked] = []
    for end in [*ends, len(note.text)]:
        while waiting and waiting[-1].start < end:
            spans.append(waiting.pop())
        is_due = end - start >= longest or end == len(note.text)
        if is_due and all(span.end <= end for span in spans) and note.text[start:end].strip():
            own = (s._replace(start=s.start - start, end=s.end - start) for s in spans)
            yield Example(note.id, note.text[start:end].rstrip(), [], spans=tuple(own))
            start, spans = end, []
