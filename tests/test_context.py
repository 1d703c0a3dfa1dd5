"""The status and section of a mention, from the rules alone."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_capsule.model.context import Context, without_absent
from hf_capsule.model.layout import Layout
from hf_capsule.model.rules import Rules, built_in_rules, expand

RULES = Rules(built_in_rules("en"))


def read(marked, rules=RULES):
    """For a text with `{words|status}`: the statuses that are due, and those that are found."""
    text, spans = "", []
    for number, part in enumerate(re.split(r"[{}]", marked)):
        words, _, status = part.partition("|") if number % 2 else (part, "", "")
        if number % 2:
            spans.append((len(text), len(text) + len(words), status or "present"))
        text += words
    layout = Layout(text, rules)
    ranges = [layout.covering(start, end) for start, end, _ in spans]
    context = Context(layout, ranges)
    return [span[2] for span in spans], [context.status(*words) for words in ranges]


@pytest.mark.parametrize(
    "marked",
    [
        "Denies {fever|denied}, {chills|denied} or {cough|denied}, but has {gout}.",
        "{Asthma}, no {fever|denied}, {gout}",
        "Regular rhythm, no {murmurs|denied}, {rubs|denied}, {gallops|denied}.",
        "No {E. coli infection|denied}. No hx. of {gout|denied}. {Hepatitis C}. She is well.",
        "Denies urinary symptoms ({dysuria|denied}, {urgency|denied}). {Gout}.",
        "She reports no {nausea|denied},\r\n{vomiting|denied} or\r\n{diarrhea|denied}.\r\n{Gout}",
        "Denies:\n- {cough|denied}\n- {wheeze|denied}\nShe has {gout}.",
        "{Pneumonia|denied} was ruled out and {gout} was confirmed.",
        "The swab taken for her {cough} was negative for {influenza|denied}.",
        "{Hepatitis B|denied} negative. {Breast cancer}, ER negative.",
        "{Migraine without aura} and {gout}",
        "She is not taking anything for {gout}. No change in her {asthma}.",
        "{Gout|denied}: no\n{Asthma}: yes\n{Angina|denied}\tNo\n{Eczema}",
        "{Gout|denied}: no {Asthma}: yes",
        "{Gout|denied} ........ N\n{Asthma} ........ Y",
        "[x] {gout} [ ] {asthma|denied} ☐ {angina|denied} ☒ {eczema}",
        "{Gout|denied} [ ] Yes [X] No\n{Asthma} [X] Yes [ ] No",
        "{Nausea|denied} (-)  {Diarrhea} (+)  {Rash|denied} (-)",
        "ROS: +{cough}, -{fever|denied}",
        "Her father had {gout|family}. {Asthma|family} in a sister. Her mother reports a {cough}.",
        "FAMILY HISTORY\n{Gout|family}, {asthma|family}\n\n{Cough} for a week.",
        "Family history: {gout|family}\n{Asthma}",
        "No family history of {gout|denied}.",
        "History of {stroke|historical}, who presents with a two-day history of {cough}.",
        "The {rash|ended} has since resolved. The {cough} has not resolved.",
        "Call if {fever|hypothetical} develops. Heparin for {DVT|hypothetical} prophylaxis.",
        "Allergies: codeine ({nausea|reaction}). Presents with a {cough}.",
        "{Cough}, possibly {pneumonia|uncertain}. {Embolism|uncertain} cannot be excluded.",
    ],
)
def test_each_mention_gets_its_status(marked):
    due, found = read(marked)
    assert found == due


def test_sections_run_from_heading_to_heading():
    text = "HPI: cough\nASSESSMENT AND PLAN\n1. Gout\nMedications: colchicine for pain\nROS\nrash"
    layout = Layout(text, RULES)
    words = (layout.words.index(word) for word in ("cough", "gout", "pain", "rash"))
    assert list(map(layout.section_at, words)) == ["history", "assessment", "assessment", "review"]


def test_a_user_can_add_a_cue():
    saved = json.loads(built_in_rules("en"))
    saved["context"]["cues"]["denied"]["list_after"].append("zero {sign|signs} of")
    marked = "Zero signs of {gout|denied}"
    assert read(marked)[1] == ["present"]
    assert read(marked, Rules(json.dumps(saved).encode()))[1] == ["denied"]


def test_choices_in_a_phrase_expand():
    assert list(expand("a{| b} {c|d}")) == ["a c", "a d", "a b c", "a b d"]


PIECES = [
    "no",
    "gout",
    " ",
    "\n",
    "\r\n",
    ":",
    ",",
    ".",
    "...",
    "(",
    ")",
    "[ ]",
    "-",
    "+",
    "İ",
    "FH",
]


@given(st.lists(st.sampled_from([*PIECES, " if ", "allergies", "\t", "plan"])).map("".join))
def test_leaving_out_what_is_absent_keeps_every_offset(text):
    kept = without_absent(text, RULES)
    assert all(new in (old, " ") for old, new in zip(text, kept, strict=True))
