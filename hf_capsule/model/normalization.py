"""One spelling for full-width forms, letter case and HTML entities."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable

from tokenizers import Regex, normalizers

from .results import Span

NORMALIZER = normalizers.Sequence(
    [
        normalizers.NFKC(),
        normalizers.Lowercase(),
        normalizers.Replace(Regex(r"[\p{Cf}\x1c-\x1f]"), " "),
    ]
)
# What `tokenizers` cannot do itself: entities, and halves of a character that was cut in two.
_ESCAPED = re.compile(r"&(?:amp;)?#?\w{2,8};|[\ud800-\udfff]")


def normalize(text: str) -> str:
    return NORMALIZER.normalize_str(unescape(text))


def unescape(text: str) -> str:
    return _ESCAPED.sub(_plain, text) if _may_be_escaped(text) else text


def _may_be_escaped(text: str) -> bool:
    return "&" in text or not text.isascii()


def _plain(match: re.Match[str]) -> str:
    return (match[0][0] == "&" and html.unescape(html.unescape(match[0]))) or " "


def before_unescaping(text: str, spans: Iterable[Span]) -> list[Span]:
    """Where spans of `unescape(text)` stand in `text`."""
    ends, shifts = [0], [0]
    for match in _ESCAPED.finditer(text) if _may_be_escaped(text) else ():
        shifts.append(shifts[-1] + len(match[0]) - len(_plain(match)))
        ends.append(match.end() - shifts[-1])
    if not any(shifts):
        return list(spans)
    return [
        (start + shifts[bisect_right(ends, start) - 1], end + shifts[bisect_right(ends, end) - 1])
        for start, end in spans
    ]
