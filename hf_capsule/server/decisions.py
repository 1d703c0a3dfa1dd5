"""A note's codes as they stand: the model's suggestions, and then a person's decisions."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from pydantic import BaseModel

from ..model.results import Label, Part


class Decision(BaseModel):
    """`finish` accepts whatever is still undecided."""

    kind: Literal["accept", "reject", "swap", "add", "finish"]
    label: str = ""
    new_label: str = ""  # of a swap
    span: tuple[int, int] | None = None  # the words of an added label


class Entry(TypedDict):
    label: str
    state: Literal["suggested", "accepted", "rejected"]
    score: float | None  # None for a person's own
    spans: list[tuple[int, int]]
    rule: str | None
    parts: list[Part]


class Review(TypedDict):
    entries: list[Entry]
    reviewed: bool


def replay(suggested: Iterable[Label], decisions: Iterable[Decision], several: bool) -> Review:
    """Unless a text may have `several` labels, accepting one rejects the others."""
    entries = {label["label"]: suggestion(label) for label in suggested}
    finished = touched = False
    for decision in decisions:
        touched, chosen = True, entries.get(decision.label)
        if decision.kind == "finish":
            finished = True
            for entry in (one for one in entries.values() if one["state"] == "suggested"):
                entry["state"] = "accepted"
            continue
        if chosen and decision.kind in ("reject", "swap"):
            chosen["state"] = "rejected"
        if decision.kind == "reject":
            continue
        spans = [decision.span] if decision.span else []
        if decision.kind == "swap" and chosen and not chosen["rule"]:
            spans = chosen["spans"]
        label = decision.new_label or decision.label
        own = Entry(label=label, state="accepted", score=None, spans=[], rule=None, parts=[])
        entry = entries.setdefault(label, own)
        entry["spans"] = list(dict.fromkeys([*entry["spans"], *spans]))
        for other in () if several else entries.values():
            other["state"] = "rejected"
        entry["state"] = "accepted"
    states = [entry["state"] for entry in entries.values()]
    decided = touched and "suggested" not in states
    is_whole = several or "accepted" in states
    return Review(entries=list(entries.values()), reviewed=(finished or decided) and is_whole)


def suggestion(label: Label) -> Entry:
    return Entry(
        label=label["label"],
        state="suggested",
        score=label["score"],
        spans=[(phrase["start"], phrase["end"]) for phrase in label.get("evidence", ())],
        rule=label.get("rule"),
        parts=label.get("parts", []),
    )
