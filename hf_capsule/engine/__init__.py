"""Prediction on onnxruntime, from graphs that PyTorch exports."""

import os

# Unless this is set before it is imported, onnxruntime reports on its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
