"""A study: which recipes to train, with which settings and seeds, and what to report."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import Field

from ..errors import CapsuleError, suggest
from ..training.recipe import RECIPES, Recipe, Section, load_recipe, read_settings, validate

STUDIES = RECIPES / "studies"
BASELINE = "tfidf-svm"


class Entry(NamedTuple):
    """A row of the report."""

    name: str
    recipes: list[Recipe]  # one for each seed; none for the baseline


class Study(Section):
    name: str = "comparison"
    description: str = ""
    recipes: list[str] = Field(min_length=1)
    seeds: list[int] = Field(default=[0, 1, 2], min_length=1)
    settings: dict[str, Any] = Field(default={})  # for every recipe
    vary: dict[str, list[Any]] = Field(default={})  # each recipe gets each combination
    split: Literal["validation", "test"] = "validation"
    metric: Literal["macro_f1", "micro_f1", "macro_auc", "accuracy"] = "macro_f1"

    def entries(self) -> list[Entry]:
        entries = []
        for recipe in dict.fromkeys(self.recipes):
            if recipe == BASELINE:
                entries.append(Entry(BASELINE, []))
                continue
            for values in product(*self.vary.values()):
                varied = dict(zip(self.vary, values, strict=True))
                seeded = [
                    load_recipe(recipe, self.settings | varied | {"training.seed": seed})
                    for seed in dict.fromkeys(self.seeds)
                ]
                parts = (f"{key.rpartition('.')[2]}={value}" for key, value in varied.items())
                entries.append(Entry(" ".join([seeded[0].name, *parts]), seeded))
        if not entries or len({entry.name for entry in entries}) < len(entries):
            raise CapsuleError("Give each recipe its own name, and each varied setting new values.")
        return entries


def study_names() -> list[str]:
    return sorted(path.stem for path in STUDIES.glob("*.yaml"))


def load_study(study: Path | str | None, changes: Mapping[str, Any]) -> Study:
    """A bundled name or a YAML file, if any, with those `changes` that are not empty."""
    fields: dict[str, Any] = {}
    if study is not None:
        path = STUDIES / f"{study}.yaml" if study in study_names() else Path(study)
        if not path.is_file():
            raise CapsuleError(
                f"Unknown study {str(study)!r}: {suggest(str(study), study_names())}"
            )
        fields = validate(Study, read_settings(path)).model_dump()
        fields["recipes"] = [
            str(path.parent / name) if (path.parent / name).is_file() else name
            for name in fields["recipes"]
        ]
    elif not changes.get("recipes"):
        raise CapsuleError(f"Pass --recipes, or name a study: {suggest('', study_names())}")
    settings = fields.get("settings", {}) | dict(changes.get("settings") or {})
    given = {name: value for name, value in changes.items() if value}
    return validate(Study, fields | given | {"settings": settings})
