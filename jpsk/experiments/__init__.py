"""The paper's experiments, and its five tables."""
