"""Characters, and the units that no cut may divide. It imports only the plumbing."""
