"""Predicting, explaining and evaluating over files."""
