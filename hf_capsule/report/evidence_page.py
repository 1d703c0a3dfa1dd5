"""Highlighted notes and, for a data set, each label's word cloud and connection strengths."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..model.results import Label, Prediction
from .pages import render, write_page

_LABELS_SHOWN, _CLOUD_SIZE, _BINS = 100, 24, 10
_PHRASES_KEPT = 2000  # per label


@dataclass
class LabelEvidence:
    title: str = ""
    texts: int = 0
    phrases: Counter[str] = field(default_factory=Counter)  # summed connection strengths
    histogram: list[int] = field(default_factory=lambda: [0] * _BINS)

    def add(self, label: Label) -> None:
        self.title = label.get("title", "")
        self.texts += 1
        for phrase in label["evidence"]:
            self.phrases[" ".join(phrase["text"].lower().split())] += phrase["weight"]  # type: ignore[assignment]
            self.histogram[min(int(phrase["weight"] * _BINS), _BINS - 1)] += 1
        if len(self.phrases) > _PHRASES_KEPT:
            self.phrases = Counter(dict(self.phrases.most_common(_PHRASES_KEPT // 2)))

    @property
    def cloud(self) -> list[tuple[str, float]]:
        """The strongest phrases with sizes up to 1, the largest in the middle."""
        top = self.phrases.most_common(_CLOUD_SIZE)
        sized = [(phrase, weight / top[0][1]) for phrase, weight in top]
        return sized[1::2][::-1] + sized[::2]


class Note(NamedTuple):
    name: str
    labels: Prediction
    pieces: list[tuple[str, list[int], list[str]]]


class EvidencePage:
    def __init__(self) -> None:
        self.count = 0
        self.notes: list[Note] = []
        self.labels: dict[str, LabelEvidence] = defaultdict(LabelEvidence)

    def add(self, id_: object, text: str, labels: Prediction) -> None:
        self.count += 1
        if labels.criteria:  # each has its own evidence, though several may have one class
            labels = Prediction(label for one in labels.criteria for label in one["labels"])
        for label in labels:
            self.labels[label["label"]].add(label)
        name = f"Text {self.count}" if id_ is None else str(id_)
        self.notes.append(Note(name, labels, highlight(text, labels)))

    def body(self) -> str:
        ranked = (
            sorted(self.labels.items(), key=lambda item: -item[1].texts) if self.count > 1 else []
        )
        shown = ranked[:_LABELS_SHOWN]
        return render(
            "evidence", count=self.count, notes=self.notes, labels=shown, label_count=len(ranked)
        )

    def write(self, path: Path) -> None:
        write_page(path, "Evidence", self.body())


def highlight(text: str, labels: list[Label]) -> list[tuple[str, list[int], list[str]]]:
    """The text in pieces, each with the ranks of its labels and the names of those that end."""
    spans = [
        (p["start"], p["end"], rank) for rank, label in enumerate(labels) for p in label["evidence"]
    ]
    cuts = sorted({0, len(text), *(edge for span in spans for edge in span[:2])})
    pieces, waiting, open_ = [], sorted(spans, reverse=True), list[tuple[int, int, int]]()
    for left, right in pairwise(cuts):
        while waiting and waiting[-1][0] <= left:
            open_.append(waiting.pop())
        open_ = [span for span in open_ if right <= span[1]]
        ending = [labels[rank]["label"] for _, end, rank in open_ if end == right]
        pieces.append((text[left:right], sorted({rank for _, _, rank in open_}), ending))
    return pieces
