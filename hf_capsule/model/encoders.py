"""Encoders: word vectors [B, T, E], padded with zeros on the right, to states [B, T, H]."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import AutoConfig, AutoModel
from transformers.activations import ACT2FN

from .configuration_capsule import CapsuleConfig


def take_positions(states: Tensor, positions: Tensor) -> Tensor:
    """Reorder each row of `states` [B, T, H] by `positions` [B, T]."""
    batch, length, size = states.shape
    starts = torch.arange(batch, device=states.device)[:, None] * length
    rows = states.reshape(-1, size).index_select(0, (positions + starts).flatten())
    return rows.view(batch, length, size)


class RecurrentEncoder(nn.Module):
    """A bidirectional LSTM or GRU, run as two one-way passes.

    Reversing each row within its own length keeps padding behind the text in both passes. That
    gives a packed sequence's result on the fused kernels, which packing would rule out.
    """

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        layer = nn.LSTM if config.encoder == "lstm" else nn.GRU
        self.ahead = layer(input_size, config.hidden_size, batch_first=True)
        self.back = layer(input_size, config.hidden_size, batch_first=True)
        self.output_size = 2 * config.hidden_size
        self.register_state_dict_post_hook(_separate_weights)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        positions = torch.arange(mask.shape[1], device=mask.device)
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        ahead = _run(self.ahead, inputs)
        back = _run(self.back, take_positions(inputs, mirrored))
        return torch.cat([ahead, take_positions(back, mirrored)], -1)


def _separate_weights(module: nn.Module, state: dict[str, Tensor], prefix: str, _: object) -> None:
    """cuDNN keeps a layer's weights in one buffer, and Accelerate would save only the first."""
    for name, weight in module.named_parameters():
        if weight.untyped_storage().nbytes() > weight.nbytes:
            state[prefix + name] = weight.detach().clone()


def _run(layer: nn.RNNBase, inputs: Tensor) -> Tensor:
    if inputs.device.type != "cpu" or not torch.is_autocast_enabled("cpu"):
        return layer(inputs)[0]
    # CPU autocast can crash inside nn.LSTM, so cast by hand. Only a narrow layer gains: a wide
    # one's backward pass is several times slower in bfloat16.
    dtype = torch.get_autocast_dtype("cpu") if layer.hidden_size <= 128 else torch.float32
    weights = {name: weight.to(dtype) for name, weight in layer.named_parameters()}
    with torch.autocast("cpu", enabled=False):
        return torch.func.functional_call(layer, weights, inputs.to(dtype))[0]


class NGramConvolution(nn.Conv1d):
    """A convolution over [B, T, C] that is centred on each position and keeps the length."""

    def forward(self, inputs: Tensor) -> Tensor:
        (width,) = self.kernel_size
        # As an image one row high, the states are already in the fast channels-last layout.
        image = inputs[:, None].permute(0, 3, 1, 2)
        outputs = F.conv2d(image, self.weight[:, :, None], self.bias, padding=(0, width // 2))
        return outputs[:, :, 0, : inputs.shape[1]].transpose(-1, -2)


class ConvolutionalEncoder(nn.Module):
    """`hidden_size` filters for each kernel size, side by side."""

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(
            NGramConvolution(input_size, config.hidden_size, width) for width in config.kernel_sizes
        )
        self.activation = ACT2FN[config.activation]
        self.output_size = len(self.filters) * config.hidden_size

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return self.activation(torch.cat([convolve(inputs) for convolve in self.filters], -1))


class PretrainedEncoder(nn.Module):
    """A hub encoder, which reads a long text in chunks as PLM-ICD does (Huang et al., 2022).

    Its table of vectors has moved to the model's embeddings. Only the two marks that it expects
    around a text, such as [CLS] and [SEP], are left.
    """

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        own = AutoConfig.for_model(**config.encoder_config or {})
        # A config may name code to run, or kernels to download: neither is obeyed.
        safe = {"trust_remote_code": False, "attn_implementation": None}
        own._experts_implementation = None
        self.network = AutoModel.from_config(own, **safe, dtype=torch.get_default_dtype())
        self.network.set_input_embeddings(nn.Embedding(2, input_size))
        self.network.pooler = None
        self.chunk_length, self.summary = config.chunk_length, config.chunk_summary
        self.output_size = own.hidden_size

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        batch, length, size = inputs.shape
        width = mask[:, : self.chunk_length].shape[1]  # `min`, in a form that ONNX can follow
        spare = (width - length % width) % width
        chunks = F.pad(inputs, (0, 0, 0, spare)).reshape(-1, width, size)
        lengths = F.pad(mask, (0, spare)).reshape(-1, width).sum(1)
        # Chunks of padding are not read, but for the first, so that there is always one.
        needed = F.pad(lengths[1:], (1, 0), value=1) > 0
        states = self._read(chunks[needed], lengths[needed])[needed.long().cumsum(0) - 1]
        return states.reshape(batch, -1, self.output_size)[:, :length]

    def _read(self, chunks: Tensor, lengths: Tensor) -> Tensor:
        positions = torch.arange(chunks.shape[1] + 2, device=chunks.device)
        ends = lengths[:, None] + 1
        opening, closing = self.network.get_input_embeddings().weight
        marks = (positions == 0)[:, None] * opening + (positions == ends)[..., None] * closing
        marked, mask = F.pad(chunks, (0, 0, 1, 1)) + marks, (positions <= ends).long()
        states = self.network(inputs_embeds=marked, attention_mask=mask)[0]
        return states[:, :1].expand(-1, chunks.shape[1], -1) if self.summary else states[:, 1:-1]


class NoEncoder(nn.Module):
    """Hands the word vectors straight to the head."""

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.output_size = input_size

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return inputs


ENCODERS = {
    "lstm": RecurrentEncoder,
    "gru": RecurrentEncoder,
    "cnn": ConvolutionalEncoder,
    "pretrained": PretrainedEncoder,
    "none": NoEncoder,
}
