"""Prediction on onnxruntime, from graphs that PyTorch exports."""
