"""An LSTM as onnxruntime's 8-bit operator. The graph rounds the weights when it is opened.

That operator scales its inputs and states by their extremes in the batch, so a text's scores would
depend on its neighbours. Here two more inputs, and two more states, are always at the extremes.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..model.registration import CapsuleForSequenceClassification

_LARGEST = 63  # with 7 bits, a CPU without VNNI cannot overflow
_SATURATED = 20.0
_GATES = [0, 3, 1, 2]  # PyTorch's input, forget, cell and output gates, in ONNX's order


def quantise(model: CapsuleForSequenceClassification) -> None:
    """For export alone: PyTorch cannot run the result."""
    encoder = model.capsule.encoder
    tables = list(model.capsule.embeddings.parameters())
    for name in ("ahead", "back"):
        setattr(encoder, name, _Int8Lstm(getattr(encoder, name), tables))


class _Int8Lstm(nn.Module):
    def __init__(self, layer: nn.LSTM, tables: list[nn.Parameter]) -> None:
        super().__init__()
        for name, weight in layer.named_parameters():
            self.register_parameter(name, weight)
        self.size, self.tables = layer.hidden_size, tables

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        own: Any = self
        signs = torch.tensor([1.0, -1.0])
        reach = torch.stack([table.abs().max() for table in self.tables]).max().clamp(min=1.0)
        steps = inputs.transpose(0, 1)
        steps = torch.cat([steps, (reach * signs).expand(*steps.shape[:2], 2)], -1)
        open_gates = torch.ones(3, 2)
        biases = (own.bias_ih_l0 + own.bias_hh_l0).view(4, self.size)[_GATES]
        biases = torch.cat([biases, _SATURATED * torch.cat([open_gates, signs[None]])], 1)
        first = F.pad(signs, (self.size, 0)).expand(1, inputs.shape[0], -1)
        states = _Operator.apply(
            steps,
            F.pad(biases.view(1, -1), (0, 4 * (self.size + 2))),
            first,
            first * _SATURATED,
            *self._rounded(own.weight_ih_l0),
            *self._rounded(own.weight_hh_l0),
            self.size + 2,
        )
        return (states[:, 0, :, : self.size].transpose(0, 1),)

    def _rounded(self, weight: Tensor) -> tuple[Tensor, Tensor]:
        """As [1, inputs, gates], with a scale for each of the gates."""
        width = weight.shape[1]
        columns = F.pad(weight.view(4, self.size, width)[_GATES], (0, 2, 0, 2)).flatten(0, 1).T
        scales = columns.abs().amax(0, keepdim=True).clamp(min=1e-12) / _LARGEST
        return (columns / scales).round().to(torch.int8)[None], scales


class _Operator(torch.autograd.Function):
    @staticmethod
    def forward(ctx: object, steps: Tensor, *rest: Any) -> Tensor:
        return steps.new_zeros(steps.shape[0], 1, steps.shape[1], rest[-1])

    @staticmethod
    def symbolic(graph: Any, steps: Any, *rest: Any) -> Any:
        biases, state, cell, inputs, input_scales, recurrent, recurrent_scales, size = rest
        absent = graph.op("prim::Constant")
        absent.setType(torch._C.OptionalType.ofTensor())
        zeros = graph.op("Constant", value_t=torch.zeros(1, 4 * size, dtype=torch.int8))
        states = graph.op(
            "com.microsoft::DynamicQuantizeLSTM",
            *(steps, inputs, recurrent, biases, absent, state, cell, absent),
            *(input_scales, zeros, recurrent_scales, zeros),
            hidden_size_i=size,
        )
        return states.setType(steps.type().with_sizes([None, 1, None, size]))
