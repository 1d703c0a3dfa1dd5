"""Tracing the PyTorch model's tasks into graphs."""

import io
import logging
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..model.registration import CapsuleForSequenceClassification as Classifier
from ..model.tasks import TASKS
from .graphs import Graphs, fingerprint
from .quantising import quantise

logger = logging.getLogger(__name__)


class _Traced(nn.Module):
    def __init__(self, model: Classifier, work: Callable[..., tuple[Tensor, ...]]) -> None:
        super().__init__()
        self.model, self.work = model, work

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.work(self.model, *inputs)


def _trace(
    traced: _Traced, inputs: dict[str, Tensor], outputs: Sequence[str], **options: object
) -> bytes:
    """Every size of every input is left open."""
    sized = {name: range(one.ndim) for name, one in inputs.items()} | dict.fromkeys(outputs, (0,))
    axes = {name: {at: f"{name}_{at}" for at in own} for name, own in sized.items()}
    with warnings.catch_warnings(action="ignore"), torch.no_grad():  # the tests check the result
        torch.onnx.export(
            traced.eval(),
            tuple(inputs.values()),
            graph := io.BytesIO(),  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=18,
            dynamo=False,  # the tracing exporter maps a recurrent layer to ONNX's, at any length
            **options,  # type: ignore[arg-type]
        )
    return graph.getvalue()


def export_graphs(model: Classifier, is_coder: bool) -> Graphs | None:
    """None for an encoder that cannot be traced, which must not cost it its training."""
    try:
        return _graphs(model, is_coder)
    except Exception as error:
        logger.warning("PyTorch will run this model: it has no graph (%s).", type(error).__name__)
        return None


def _graphs(model: Classifier, is_coder: bool) -> Graphs:
    """Evidence from a head that needs gradients stays with PyTorch."""
    shapes = {name: tuple(weight.shape) for name, weight in model.state_dict().items()}
    own = deepcopy(model).cpu().float()
    if own.config.int8:
        quantise(own)
    batch, some = torch.full((2, 3), 1), torch.zeros(2, dtype=torch.long)
    examples = {"scores": (batch, batch.clone())}
    if is_coder:
        examples = {"mentions": examples["scores"], "leaves": (some,)}  # type: ignore[dict-item]
    elif own.capsule.head.per_label:
        examples["evidence"] = batch[:1], batch[1:], some  # type: ignore[assignment]

    graphs = Graphs(fingerprint(model.config, shapes), {}, {})
    for task, example in examples.items():
        inputs = {f"input{at}": one for at, one in enumerate(example)}
        bare = {"export_params": False, "do_constant_folding": False}
        graph = onnx.load_from_string(_trace(_Traced(own, TASKS[task]), inputs, [], **bare))
        graphs.needs[task] = _expect_weights(graph.graph)
        graphs.graphs[task] = graph.SerializeToString()
    return graphs


def _expect_weights(graph: onnx.GraphProto) -> list[str]:
    """Turn the inputs that are weights into constants, which onnxruntime is given by name."""
    weights = [one for one in graph.input if one.name.startswith("model.")]
    for one in weights:
        kind = one.type.tensor_type
        constant = graph.initializer.add(
            name=one.name,
            data_type=kind.elem_type,
            dims=[size.dim_value for size in kind.shape.dim],
            data_location=onnx.TensorProto.EXTERNAL,
        )
        constant.external_data.add(key="location", value="model.safetensors")
        graph.input.remove(one)
    for node in graph.node:
        node.doc_string = ""  # which names this machine's files
    return [one.name for one in graph.initializer if one.name.startswith("model.")]


def write_standalone(model: Classifier, input_names: list[str], path: Path) -> None:
    """A graph with its weights, which takes a tokenizer's output and gives logits and scores."""

    def scores(model: Classifier, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        # One more column of padding, because a graph cannot branch on an empty batch.
        logits = model(*(F.pad(ids, (0, 1)) for ids in inputs)).logits
        return logits, logits.sigmoid() if model.config.multi_label else logits.softmax(-1)

    inputs = {name: torch.ones(2, 3, dtype=torch.long) for name in input_names}
    path.write_bytes(_trace(_Traced(model, scores), inputs, ["logits", "scores"]))
