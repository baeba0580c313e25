"""Predicates, and their arguments by case."""
