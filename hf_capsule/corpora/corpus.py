"""Labelled texts in one form."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .prepared import About


class Marked(NamedTuple):
    """The words of a text that a label is for."""

    start: int
    end: int
    label: str  # blank where it is not known whether they have one
    status: str = "present"
    exact: bool = True  # else the words are somewhere in this stretch


class Example(NamedTuple):
    id: str
    text: str
    labels: list[str]
    patient: str = ""
    spans: tuple[Marked, ...] = ()


@dataclass
class Corpus:
    splits: dict[str, list[Example]]
    labels: list[str]
    multi_label: bool
    about: About
    files: list[Path] = field(default_factory=list)  # that it was read from

    def digest(self) -> str:
        digest = hashlib.sha256(json.dumps([self.labels, asdict(self.about)]).encode())
        for example in chain(*self.splits.values()):
            digest.update(json.dumps(example).encode())
        return digest.hexdigest()
