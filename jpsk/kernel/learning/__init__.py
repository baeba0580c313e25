"""From examples to weights: the solvers, mining, and calibration."""
