"""The least that any numba program takes to start: load one cached function and call it."""

import numba
import numpy as np


@numba.njit(cache=True)
def first(values: np.ndarray) -> int:
    return values[0]


if __name__ == "__main__":
    print(first(np.arange(3)))
