"""A run's recipe and data, settled before any work."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..corpora.corpus import Corpus
from ..errors import CapsuleError
from .choice import choose_recipe
from .extra import with_extra_examples
from .preparation import arrange
from .recipe import Recipe


@dataclass
class Plan:
    recipe: Recipe
    corpus: Corpus  # the user's data, which the card reports
    learned: Corpus  # the same with the recipe's own rows

    @cached_property
    def fingerprint(self) -> dict[str, str]:
        """Tells this run from any other, and gives nothing of it away."""
        settings = self.recipe.model_dump_json(exclude_defaults=True)
        return {
            "recipe": hashlib.sha256(settings.encode()).hexdigest(),
            "data": self.learned.digest(),
        }

    def check_continues(self, earlier: Mapping[str, object], where: object) -> None:
        if changed := [part for part, own in self.fingerprint.items() if earlier.get(part) != own]:
            raise CapsuleError(
                f"The run in {where} began with other {changed[0]} settings: "
                "repeat its arguments, or start again with --overwrite."
            )


def make_plan(corpus: Corpus, recipe: Recipe | None, overrides: Mapping[str, object]) -> Plan:
    recipe = recipe or choose_recipe(corpus, overrides)
    arrange(corpus, recipe)
    return Plan(recipe, corpus, with_extra_examples(corpus, recipe))
