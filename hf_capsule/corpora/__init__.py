"""Labelled texts: public corpora, prepared data sets and users' own."""
