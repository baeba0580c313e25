"""Word-level Universal Dependencies: each token's UPOS, head and relation."""
