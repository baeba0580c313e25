"""unidic-lite's entries and the user's words, as arrays."""
