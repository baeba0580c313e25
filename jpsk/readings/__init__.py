"""Readings in context: the tagger's last step."""
