"""Readers of corpora and of users' files, and knowledge of the ICD."""
