"""`pipeline("medical-coding")`: a text's labels, with their titles, scores and evidence."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from typing import Any

from transformers import Pipeline

from .predictor import Predictor
from .results import Prediction
from .saving import Portable
from .selection import Selection

_CHUNK = 2048  # texts read ahead, so that they can be batched by length


class CodingPipeline(Portable, Pipeline):
    """Called on a text, gives its labels; on a list, a list of those; on a generator, yields them.

    Its options are those of `Selection`, with `evidence` true by default. Batching is automatic.
    """

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_video_processor = False
    _load_feature_extractor = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.model.eval()  # given a model object, `pipeline` would leave dropout on

    def check_shareable(self) -> None:
        self.model.check_shareable()
        self.tokenizer.check_shareable()

    def __call__(
        self, inputs: str | Iterable[str], *unused: object, **options: Any
    ) -> Prediction | list[Prediction] | Iterator[Prediction]:
        given = self._forward_params | self._sanitize_parameters(**options)[1]
        selection = Selection(**{"evidence": True} | given)
        if isinstance(inputs, str):
            return self._forward([inputs], selection)[0]
        if isinstance(inputs, bytes) or hasattr(inputs, "columns") or isinstance(inputs, dict):
            raise TypeError(f"Pass a text or a column of texts, not {type(inputs).__name__}.")
        results = self._stream(iter(inputs), selection)
        return results if isinstance(inputs, Iterator) else list(results)

    def _stream(self, texts: Iterator[str], selection: Selection) -> Iterator[Prediction]:
        while chunk := list(islice(texts, _CHUNK)):
            yield from self._forward(chunk, selection)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict, dict, dict]:
        names = {field.name for field in fields(Selection)}
        return {}, {name: value for name, value in options.items() if name in names}, {}

    def preprocess(self, texts: list[str]) -> list[str]:
        return texts

    def _forward(self, texts: list[str], selection: Selection) -> list[Prediction]:
        return Predictor(self.model, self.tokenizer).predict(texts, selection)

    def postprocess(self, predictions: list[Prediction]) -> list[Prediction]:
        return predictions
