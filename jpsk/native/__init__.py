"""Compiling with numba, and running the saved machine code without it. `jpsk.jit` is the way in."""
