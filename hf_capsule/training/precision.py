"""The number format that training computes in."""

import os

import torch


def choose_precision(asked: str, device: str) -> str:
    """The recipe's choice, else a launcher's, else the device's fastest."""
    if asked != "auto":
        return asked
    if (launched := os.environ.get("ACCELERATE_MIXED_PRECISION", "no")) != "no":
        return launched
    if device == "cuda":
        return "fp16"  # which cuDNN's persistent recurrent kernels need
    return "bf16" if device == "cpu" and torch.cpu._is_avx512_bf16_supported() else "fp32"
