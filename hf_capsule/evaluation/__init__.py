"""Metrics, calibration and comparisons."""
