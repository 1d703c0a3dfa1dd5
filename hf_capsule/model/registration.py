"""Importing this registers the Auto classes and the pipeline."""

from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer
from transformers.pipelines import PIPELINE_REGISTRY

from .configuration_capsule import CODING_TASK, CapsuleConfig
from .modeling_capsule import CapsuleForSequenceClassification, CapsuleModel
from .pipeline_capsule import CodingPipeline
from .routing import dynamic_routing
from .tokenization_capsule import CapsuleTokenizer

__all__ = [
    "CapsuleConfig",
    "CapsuleForSequenceClassification",
    "CapsuleModel",
    "CapsuleTokenizer",
    "CodingPipeline",
    "dynamic_routing",
]

AutoConfig.register(CapsuleConfig.model_type, CapsuleConfig, exist_ok=True)
AutoTokenizer.register(CapsuleConfig, CapsuleTokenizer, exist_ok=True)
AutoModel.register(CapsuleConfig, CapsuleModel, exist_ok=True)
AutoModelForSequenceClassification.register(
    CapsuleConfig, CapsuleForSequenceClassification, exist_ok=True
)
PIPELINE_REGISTRY.register_pipeline(
    CODING_TASK, CodingPipeline, AutoModelForSequenceClassification, type="text"
)
CapsuleConfig.custom_pipelines = {}
