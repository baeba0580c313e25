"""Characters to feature sets to words, and words to sentences."""
