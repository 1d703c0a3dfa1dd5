"""Finding what an English note denies, in the manner of NegEx (Chapman et al., 2001).

A cue denies the words after it ("no evidence of ...") or before it ("... was ruled out"), as far
as the edge of its clause.
"""

import re
from collections.abc import Iterator

from .results import Span

_REACH = 250  # characters; no denial runs further


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_FOUND = r"""(?: seen | found | present | observed | detected | identified | noted | reported
    | evident | confirmed | demonstrated | appreciated | visuali[sz]ed | elicited | palpable )"""
_SHOW = r"""(?: ha(?:ve|d|ving) | report | show | reveal | present(?:\s+with)? | suffer | develop
    | experienc | complain | demonstrat | endors | detect | find | identif | refer | exhibit | feel
    | suggest | indicat | support | confirm | observ | notic | describ | mention | display | get
    | (?:been\s+)?diagnos | associated | accompanied | consistent | known | appear | seem )\w*"""
_BE = r"(?: is | was | are | were | ha(?:s|ve|d)\s+been | can\s+be | could\s+be | remains? )"
_ADVERB = r"(?: (?:\w+ly | also | all | both | ever | yet) \s+ )?"

_CUE = _words(rf"""\b(?:
    # Phrases that only look like denials.
    (?P<false> (?:no|without) \s+ (?:\w+\s+)?
                 (?: change | improvement | increase | decrease | response | relief | worsening
                   | progression | control | treatment | success | doubt | resolution )s?\b
        | not \s+ (?: only | just | otherwise | elsewhere | well | (?:un)?controlled )\b
        | (?:can\s*not | not | n['’]t) \s+ (?:be(?:en)?\s+)? {_ADVERB}
                 (?: rule[sd]?\s+out | excluded? )\b
        | gram[\s-]negative\b | no\.\s*\d )
  | (?P<after> {_BE} \s+ {_ADVERB}
                 (?: ruled\s+out | excluded | absent | denied | discarded | unlikely | disproved
                   | negative(?!\s+for) | (?:not|never) \s+ {_ADVERB} {_FOUND} )\b
        | (?:ha(?:s|ve)\s+not\s+been) \s+ {_FOUND}\b
        | (?: ruled\s+out | excluded | absent | denied | denies | negative | unlikely | free
            | not\s+{_FOUND} ) (?=[ \t]*(?:[.,;)\r\n]|$))
        | (?<=[:?=-]\s) (?:no|none|nil|never) (?=[ \t]*(?:[.,;)\r\n]|$))
        | (?<=[:?=]) (?:no|none|nil|never) (?=[ \t]*(?:[.,;)\r\n]|$)) )
  | (?P<wide> den(?:y|ies|ied|ying) | neg(?:ative)? \s+ for | -?ve\s+for(?<!\+ve\sfor)
        | (?:free|absence|clear) \s+ (?:of|from) | unremarkable\s+for | neither
        | (?:rul(?:e|es|ed|ing)\s+out | exclud(?:es|ed|ing)) (?:\s+for)? | r/o
        | (?: not | never | \w+n['’]t | fail(?:s|ed)?\s+to | no\s+longer ) \s+ {_ADVERB} {_SHOW}
        | nothing \s+ to \s+ {_SHOW} | lack\s+of\s+(?:evidence|signs) | no | nil )\b
  | (?P<narrow> without | w/o | nor | not | never | absent | (?:is|was|are|were)n['’]t )\b
  | (?P<prefix> non[\s-]? (?=smok|diabet|drink|hypertens|obese|pregnant) )
)""")

_CLAUSE_EDGE = r"""[;!?()] | \.(?!\d) | :
    | \b(?: but | however | (?:al)?though | yet | except | apart | aside | besides | than | which
          | who | whose | while | whereas | because | despite | so | since | until | when | then
          | due | secondary | only | still | now | positive | he | she | they | we | it | there
          | patient | ha[sd] | is | was | reports? | reported | admit(?:s|ted) | endorses | takes
          | complain(?:s|ed|ing) | present(?:s|ed|ing) | diagnosed | treated | underwent | started
          | show(?:s|ed|ing) | reveal(?:s|ed|ing) | developed | confirm(?:s|ed) | after | once )\b
    | (?:,|\band) \s+ (?: with | on | under | known | history | personal | past | a | an | the
                      | \w+ly | \w+ed \s+ (?:a|an|the) )\b"""
_EDGE = _words(rf"{_CLAUSE_EDGE} | \n")
_ITEM_EDGE = _words(rf"{_CLAUSE_EDGE} | \n | , | \b(?:and|with|in|to|for(?=\s+(?:his|her)))\b")
_ALTERNATIVE = _words(r"\bn?or\b")
_LEAD_IN = re.compile(r"[ \t]*(?::\s*)?")
# A line break inside a sentence: after a comma or a connective, or where a full line was wrapped.
_WRAP = re.compile(
    r"(?:,|\b(?:or|nor|of|no|any|denies))[ \t\r]*\n|^.{50,}\n(?=[a-z])", re.MULTILINE
)


def denied_spans(text: str) -> Iterator[Span]:
    """The stretches of `text` that it says are absent."""
    text = _WRAP.sub(lambda match: match[0][:-1] + " ", re.sub(r"\r(?!\n)", "\n", text))
    for cue in _CUE.finditer(text):
        if cue.lastgroup == "after":
            yield _before(text, cue)
        elif cue.lastgroup != "false":
            yield _after(text, cue)


def _after(text: str, cue: re.Match[str]) -> Span:
    start = _LEAD_IN.match(text, cue.end()).end()  # type: ignore[union-attr]

    def end_at(edge: re.Pattern[str]) -> int:
        match = edge.search(text, start, start + _REACH)
        return match.start() if match else start + _REACH

    # "No fever, chills, cough" denies a list; "asthma, no fever, gout" denies one item of a list.
    opens_list = cue.lastgroup == "wide" and not (
        cue[0].lower() == "no" and text[max(cue.start() - 3, 0) : cue.start()].strip().endswith(",")
    )
    end = end_at(_EDGE)
    if opens_list or (cue.lastgroup != "prefix" and _ALTERNATIVE.search(text, start, end)):
        return start, end
    return start, end_at(_ITEM_EDGE)


def _before(text: str, cue: re.Match[str]) -> Span:
    floor = max(cue.start() - _REACH, 0)
    end = floor + len(text[floor : cue.start()].rstrip(" \t:?=-"))
    plural = cue[0].lower().startswith(("are", "were", "have"))
    edges = (_EDGE if plural else _ITEM_EDGE).finditer(text, floor, end)
    return max((edge.end() for edge in edges), default=floor), end
