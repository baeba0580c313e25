"""What the benchmarks share: inputs, measuring, interleaving and the table."""
