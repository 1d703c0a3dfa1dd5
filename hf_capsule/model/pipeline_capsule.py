"""`pipeline("medical-coding")`: a text's labels, with their titles, scores and evidence."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from transformers import Pipeline

from .prediction import Label, predict_labels
from .restriction import GuardedUploads

_CHUNK = 2048  # texts read ahead, so that they can be batched by length


class CodingPipeline(GuardedUploads, Pipeline):
    """Called on a text, gives its labels; on a list, a list of those; on a generator, yields them.

    Options: `threshold`, `top_k` and `evidence` (true by default). Batching is automatic.
    """

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_video_processor = False
    _load_feature_extractor = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.model.eval()  # given a model object, `pipeline` would leave dropout on

    @property
    def restricted(self) -> bool:
        return self.model.config.restricted

    def __call__(self, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        options = {"evidence": True} | self._forward_params | self._sanitize_parameters(**kwargs)[1]
        if isinstance(inputs, str):
            return self._forward([inputs], **options)[0]
        if isinstance(inputs, bytes | dict) or not isinstance(inputs, Iterable):
            raise TypeError(f"Pass a text or several texts, not {type(inputs).__name__}.")
        results = self._stream(iter(inputs), options)
        return results if isinstance(inputs, Iterator) else list(results)

    def _stream(self, texts: Iterator[str], options: dict[str, Any]) -> Iterator[list[Label]]:
        while chunk := list(islice(texts, _CHUNK)):
            yield from self._forward(chunk, **options)

    def _sanitize_parameters(self, **kwargs: Any) -> tuple[dict, dict, dict]:
        options = {
            name: kwargs[name] for name in ("threshold", "top_k", "evidence") if name in kwargs
        }
        return {}, options, {}

    def preprocess(self, input_: Any, **unused: Any) -> Any:
        return input_

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        return predict_labels(self.model, self.tokenizer, input_tensors, **options)

    def postprocess(self, model_outputs: Any, **unused: Any) -> Any:
        return model_outputs
