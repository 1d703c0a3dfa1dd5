"""The model as an ONNX graph of any batch size and length."""

import warnings
from importlib.util import find_spec
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..errors import CapsuleError
from ..model.predictor import Predictor
from ..model.registration import CapsuleForSequenceClassification


class _Scores(nn.Module):
    def __init__(self, model: CapsuleForSequenceClassification) -> None:
        super().__init__()
        self.model = model

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        # One more column of padding, because a graph cannot branch on an empty batch.
        logits = self.model(*(F.pad(ids, (0, 1)) for ids in inputs)).logits
        return logits, logits.sigmoid() if self.model.config.multi_label else logits.softmax(-1)


def write_onnx(predictor: Predictor, folder: Path) -> None:
    """`model.onnx` takes what the tokenizer returns, and gives `logits` and `scores`."""
    if not find_spec("onnx"):
        raise CapsuleError('Exporting to ONNX needs onnx: run pip install ".[onnx]" in the clone.')
    model, tokenizer = predictor
    names, outputs = tokenizer.model_input_names, ["logits", "scores"]
    axes = {name: {0: "batch", 1: "length"} for name in names} | {n: {0: "batch"} for n in outputs}
    with warnings.catch_warnings(action="ignore"):  # about the tracer, whose result we test
        torch.onnx.export(
            _Scores(model).eval(),
            tuple(torch.ones(2, 3, dtype=torch.long) for _ in names),
            folder / "model.onnx",
            input_names=names,
            output_names=outputs,
            dynamic_axes=axes,
            dynamo=False,  # the tracing exporter maps a recurrent layer to ONNX's, at any length
        )
