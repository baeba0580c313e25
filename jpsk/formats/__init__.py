"""Readers and writers: KNP, CaboCha, CoNLL-U, JSON Lines and pictures."""
