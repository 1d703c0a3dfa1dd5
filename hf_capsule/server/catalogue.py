"""Finding a model's labels by their code or their name."""

from functools import cached_property
from itertools import islice

from ..model.predictor import Predictor

_MOST = 40


class Catalogue:
    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor

    @cached_property
    def titles(self) -> dict[str, str]:
        """Every label that may be given. A coder's are in order of use."""
        config = self.predictor.config
        if not self.predictor.is_coder:
            return {label: (config.label_titles or {}).get(label, "") for label in config.labels}
        table = self.predictor.coder.table
        leaves = sorted(table.leaves, key=lambda leaf: -table.uses.get(leaf, 0))
        codes = (code for leaf in leaves for code in table.system.completions(leaf))
        return {code: table.system.title(code) or "" for code in codes}

    @cached_property
    def _searchable(self) -> list[tuple[str, str]]:
        """Each label, with all that it is found by."""
        return [
            (label, f" {label} {label.replace('.', '')} {title}".lower())
            for label, title in self.titles.items()
        ]

    def search(self, query: str, near: str, understood: list[str]) -> list[dict[str, str]]:
        """The labels that the model `understood` by the query, and then those that hold its words.

        With no query, a coder gives the codes of the category of `near`, the closest first.
        """
        words = query.lower().split()
        if not words and near and self.predictor.is_coder:
            category = self.predictor.coder.system.category
            kin = (c for c in self.titles if c != near and category(c) == category(near))
            found = sorted(kin, key=lambda code: -_shared_start(code, near))
        else:
            matches = (
                label for label, text in self._searchable if all(word in text for word in words)
            )
            found = list(islice(matches, _MOST))
            exact = [label for label in found if label.lower().startswith(query.lower().strip())]
            found = exact + understood + found
        return [
            {"label": label, "title": self.titles[label]}
            for label in list(dict.fromkeys(found))[:_MOST]
        ]


def _shared_start(one: str, other: str) -> int:
    return next(
        (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]),
        len(other),
    )
