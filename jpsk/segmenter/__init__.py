"""Characters to feature sets to words."""
