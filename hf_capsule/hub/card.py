"""The model card. It is made of settings and scores, never of the data's texts."""

import re
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, PackageLoader, StrictUndefined

from ..codes.icd import SYSTEMS
from ..evaluation.names import METRICS
from ..model.predictor import Predictor
from ..model.saving import PHYSIONET_RULE

_CRITERION, _NOTE = "血糖< 2.7 mmol/L", "Type 2 diabetes and hypertension. No fever."


def model_card(predictor: Predictor, record: dict[str, Any]) -> str:
    model, tokenizer = predictor
    config, data, recipe = model.config, record.get("data", {}), record.get("recipe", {})
    redundant = (
        ("accuracy",) if config.multi_label else ("micro_f1", "micro_precision", "micro_recall")
    )
    scores = {
        k: record["results"][k]
        for k in METRICS
        if k in record.get("results", {}) and k not in redundant
    }
    name = recipe.get("name", "capsule-model")
    results = [
        EvalResult(
            task_type="text-classification",
            dataset_type=re.sub(r"\W+", "-", data["name"].lower()).strip("-"),
            dataset_name=data["name"],
            dataset_split="validation",
            metric_type=key,
            metric_name=METRICS[key],
            metric_value=round(value, 4),
        )
        for key, value in scores.items()
    ]
    metadata = ModelCardData(
        model_name=name,
        language=config.language,
        license=data.get("license", "other"),
        library_name="transformers",
        pipeline_tag="text-classification",
        tags=["capsule-network", "medical", "hf-capsule", *["restricted"] * config.restricted],
        eval_results=results or None,
    )
    templates = Environment(
        loader=PackageLoader(__package__, ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["plain"] = _plain
    settings = {k: v for k, v in recipe.items() if k not in ("name", "description", "limits") and v}
    if not tokenizer.has_words:
        settings.pop("word_vectors", None)
    return templates.get_template("card.md.jinja").render(
        metadata=metadata.to_yaml(),
        name=name,
        config=config,
        tokenizer=tokenizer,
        parameters=model.num_parameters(),
        record=record,
        scores=scores,
        names=METRICS,
        coder=tokenizer.coder if predictor.is_coder else None,
        single_round=getattr(model.capsule.head, "iterations", None) == 1,
        settings=yaml.safe_dump(
            settings, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
        system=config.code_system and SYSTEMS[config.code_system].name,
        example=_example(predictor),
        rule=PHYSIONET_RULE,
    )


def _example(predictor: Predictor) -> str:
    if predictor.is_coder and (system := predictor.coder.system).is_own:
        return " ".join(re.findall(r"[\w,-]+", system.titles[system.leaves[0]]))
    return _CRITERION if predictor.config.language == "zh" else _NOTE


def _plain(text: str) -> str:
    """A user's text, on one line, that Markdown shows as it is."""
    return re.sub(r"([\\`*_\[\]<>|&#!~])", r"\\\1", " ".join(text.split()))
