"""Tokens to feature sets to bunsetsu to heads."""
