"""Comparing recipes over seeds and settings."""
