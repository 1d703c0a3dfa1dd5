"""Recipes, vocabularies, word vectors and the trainer."""
