"""Corpus download, evaluation and the paper's tables."""
