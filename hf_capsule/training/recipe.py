"""A recipe: everything about a training run except its data."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import CapsuleError, suggest

RECIPES = Path(__file__).parent.parent / "recipes"
ABLATIONS = RECIPES / "ablations"  # the papers' models and their baselines

#: A bundled name, a YAML file or a mapping.
RecipeSource = Path | str | Mapping[str, object]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


S = TypeVar("S", bound=Section)


class Tokens(Section):
    segmenter: Literal[
        "english", "english+shapes", "jieba", "characters", "characters+jieba", "characters+rjieba"
    ] = "english"
    user_dictionary: str | None = None  # a file in jieba's format
    # Rarer words may be names, and stay out of the vocabulary.
    min_documents: int = Field(default=5, ge=1)
    max_words: int = Field(default=100_000, ge=0)  # 0 learns no word from the data
    hashed_words: int = Field(default=0, ge=0, le=2**22)  # rows that unknown words share
    skip_denied: bool = False


class Vectors(Section):
    source: Literal["word2vec", "random", "file", "table", "encoder"] = "word2vec"
    name: str | None = None  # the file, or the hub encoder


class Wording(Section):
    # Synthetic notes, written from the ICD's wording.
    notes_per_epoch: int = Field(default=500, ge=1)


class Mentions(Section):
    # A table of codes and names, or ICD-10-CM's folder. None takes those of `start_from`.
    codes: str | None = None
    synonyms: str | None = None  # a table of more names for a table's codes
    rows_per_epoch: int = Field(default=2000, ge=1)  # synthetic
    note_repeats: int = Field(default=1, ge=1)  # how often an epoch meets the data's notes


class Distillation(Section):
    teachers: list[str] = []  # finished models
    teacher_recipes: list[str] = []  # trained first, on the same data
    unlabelled: str | None = None  # a table or folder of more texts
    augmented_per_epoch: int = Field(default=0, ge=0)
    temperature: float = Field(default=1.0, gt=0)
    gold_share: float = Field(default=0.5, ge=0, le=1)  # of a labelled text's target


class Pairs(Section):
    buckets: int = Field(default=65_521, ge=1, le=2**24)
    weight: float = Field(default=3.0, gt=0)  # of the SVM's margins, beside the network's logits


class Training(Section):
    epochs: int = Field(default=10, ge=1)
    batch_size: int = Field(default=32, ge=1)  # over all processes
    learning_rate: float = Field(default=2e-3, gt=0)
    encoder_learning_rate: float = Field(default=5e-5, gt=0)  # of a pretrained encoder
    frozen_layers: Annotated[int, Field(ge=0)] | Literal["all"] = 0  # its lowest, with its vectors
    schedule: Literal["linear", "constant"] = "linear"
    # How far a second pass pushes the vectors towards a higher loss.
    adversarial: float = Field(default=0.0, ge=0)
    # R-Drop: the weight of the divergence between two passes with different dropout.
    consistency: float = Field(default=0.0, ge=0)
    # Stop early and keep the best epoch; None: the last.
    patience: int | None = Field(default=None, ge=1)
    monitor: Literal["macro_f1", "micro_f1"] | None = None
    labels_include_denied: bool = False  # the gold codes "no fever" as fever
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    storage: Literal["float32", "float16"] = "float32"
    save_steps: int = Field(default=1000, ge=1)  # besides a checkpoint after each epoch
    seed: int = Field(default=0, ge=0, lt=2**32)


class Recipe(Section):
    name: str = "custom"
    description: str = ""
    limits: list[str] = []  # for the model card
    start_from: str | None = None
    start_from_recipe: str | None = None  # trained first, unless `start_from` is given
    pretrained_encoder: str | None = None  # it brings its own tokenizer and vectors
    extra_examples: str | None = None  # a table of more labelled rows, for training alone
    tokenizer: Tokens = Tokens()
    vectors: Vectors = Vectors()
    word_vectors: Vectors = Vectors()  # of the jieba words, with `characters+jieba`
    label_vectors: Literal["described", "random"] = "described"  # what they start from
    model: dict[str, Any] = {}  # settings of `CapsuleConfig`
    icd_wording: Wording | None = None
    mentions: Mentions | None = None  # which makes the model a coder
    distillation: Distillation | None = None
    pair_table: Pairs | None = None
    refit: bool = False  # train on nine tenths of the validation split too
    training: Training = Training()

    def run_name(self, data_digest: str) -> str:
        """A folder name that only a run of these settings, on this data, can have."""
        given = json.dumps([self.model_dump(exclude_defaults=True), data_digest], sort_keys=True)
        return f"{Path(self.name).name}-{hashlib.sha256(given.encode()).hexdigest()[:12]}"

    def shareable(self) -> dict[str, Any]:
        """The settings, with this machine's paths cut down to their last part."""
        settings = self.model_dump()
        for section, key in _path_settings(settings):
            if Path(section[key]).exists():
                section[key] = Path(section[key]).resolve().name
        return settings


def bundled_recipes() -> dict[str, Path]:
    paths = [*sorted(RECIPES.glob("*.yaml")), *sorted(ABLATIONS.glob("*.yaml"))]
    return {path.stem: path for path in paths}


def load_recipe(recipe: RecipeSource, overrides: Mapping[str, object] | None = None) -> Recipe:
    """A bundled name, a YAML file or a mapping, with overrides such as `training.epochs`."""
    settings = _resolve(recipe, ())
    for dotted, value in (overrides or {}).items():
        for key in reversed(dotted.split(".")):
            value = {key: value}
        settings = _merge(settings, value)
    return validate(Recipe, settings)


def read_settings(path: Path) -> dict[str, Any]:
    """A YAML mapping, named after its file."""
    try:
        return {"name": path.stem, **yaml.safe_load(path.read_bytes())}
    except (yaml.YAMLError, TypeError):
        raise CapsuleError(f"{path} is not a YAML mapping: see docs/recipes.md.") from None


def validate(kind: type[S], settings: Mapping[str, Any]) -> S:
    try:
        return kind.model_validate(settings)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        why = "there is no such setting" if fault["type"] == "extra_forbidden" else fault["msg"]
        message = f"{kind.__name__} setting {where}: {why}. See docs/recipes.md."
        raise CapsuleError(message) from None


def _resolve(recipe: RecipeSource, seen: tuple[Path, ...]) -> dict[str, Any]:
    folder = Path()
    if isinstance(recipe, Mapping):
        settings: dict[str, Any] = {"name": "custom", **recipe}
    else:
        path = bundled_recipes().get(str(recipe)) or Path(recipe).resolve()
        if not path.is_file():
            raise CapsuleError(
                f"Unknown recipe {str(recipe)!r}: {suggest(str(recipe), bundled_recipes())}"
            )
        if path in seen:
            raise CapsuleError(f"The recipe {recipe} extends itself: remove its `extends`.")
        seen, folder = (*seen, path), path.parent
        settings = read_settings(path)
        for section, key in _path_settings(settings):
            if (folder / section[key]).exists():
                section[key] = str(folder / section[key])
    if (base := settings.pop("extends", None)) is None:
        return settings
    return _merge(_resolve(base if base in bundled_recipes() else folder / base, seen), settings)


def _path_settings(settings: dict[str, Any]) -> list[tuple[Any, Any]]:
    """Where the settings may name a file."""
    places: list[tuple[Any, Any]] = [
        (settings, "start_from"),
        (settings, "start_from_recipe"),
        (settings, "pretrained_encoder"),
        (settings.get("mentions"), "codes"),
        (settings.get("mentions"), "synonyms"),
        (settings, "extra_examples"),
        (settings.get("tokenizer"), "user_dictionary"),
        (settings.get("vectors"), "name"),
        (settings.get("word_vectors"), "name"),
        (teaching := settings.get("distillation"), "unlabelled"),
    ]
    places = [(s, key) for s, key in places if isinstance(s, dict) and isinstance(s.get(key), str)]
    for key in ("teachers", "teacher_recipes"):
        if isinstance(teaching, dict) and isinstance(names := teaching.get(key), list):
            places += [(names, at) for at, name in enumerate(names) if isinstance(name, str)]
    return places


def _merge(base: object, changes: object) -> Any:
    if not isinstance(base, Mapping) or not isinstance(changes, Mapping):
        return changes
    return {**base, **{key: _merge(base.get(key), value) for key, value in changes.items()}}
