"""Kernels on real vectors, Gram matrices and graphs."""
