"""Setting rows aside to validate on."""

import random
from collections import Counter, defaultdict

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .corpus import Example

FEWEST_SCORED = 20  # rows; fewer can neither set a threshold nor give a score
_SHARE = 0.1
_LARGEST_SHARE = 0.2


def hold_out(examples: list[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """The rows to keep, and about a tenth to score on, or none if too few can be spared.

    A patient's rows stay together, as do copies of one text, and each label keeps a row.
    """
    wanted = max(_SHARE * len(examples), FEWEST_SCORED)
    if wanted > _LARGEST_SHARE * len(examples):
        return examples, []
    groups = _related(examples)
    random.Random(seed).shuffle(groups)
    remaining = Counter(label for example in examples for label in example.labels)
    kept: list[Example] = []
    held: list[Example] = []
    for group in groups:
        taken = Counter(label for example in group for label in example.labels)
        spared = all(remaining[label] > count for label, count in taken.items())
        if spared and len(held) < wanted and 2 * (len(held) + len(group)) <= len(examples):
            held += group
            remaining.subtract(taken)
        else:
            kept += group
    return (kept, held) if len(held) >= FEWEST_SCORED else (examples, [])


def _related(examples: list[Example]) -> list[list[Example]]:
    """Groups of rows that are linked by a patient or a text, however indirectly."""
    firsts: dict[tuple[str, str], int] = {}
    links = []
    for row, example in enumerate(examples):
        text = " ".join(example.text.casefold().split())
        links.append((row, firsts.setdefault(("text", text), row)))
        if example.patient:
            links.append((row, firsts.setdefault(("patient", example.patient), row)))
    graph = coo_array((np.ones(len(links)), tuple(np.array(links).T)), (len(examples),) * 2)
    groups = defaultdict(list)
    for example, group in zip(examples, connected_components(graph, False)[1], strict=True):
        groups[group].append(example)
    return list(groups.values())
