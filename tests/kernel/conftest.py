from typing import NamedTuple

import numpy as np
import pytest

from jpsk.kernel.other_kernels.gram import PolynomialKernel


class Problem(NamedTuple):
    matrix: np.ndarray  # of 0 and 1
    sets: list[list[int]]
    classes: np.ndarray  # 0 to 3

    @property
    def signs(self):
        return np.where(self.classes > 1, 1, -1)

    def gram(self, degree):
        return (1 + self.matrix @ self.matrix.T) ** degree


@pytest.fixture(scope="session")
def problem():
    """Four noisy classes, over a few frequent features and a tail of rare ones."""
    random = np.random.default_rng(0)
    matrix = (random.random((120, 30)) < np.minimum(0.5, 2 / np.arange(1, 31))).astype(float)
    scores = (matrix[:, :6] - 0.5) @ random.normal(size=(6, 4)) + 0.2 * random.normal(size=(120, 4))
    return Problem(matrix, [np.flatnonzero(row).tolist() for row in matrix], scores.argmax(axis=1))


@pytest.fixture(params=["sets", "vectors", "function"])
def form(request, problem):
    """A kernel and the problem's examples as it takes them. Each is (1 + |X ∩ Y|)²."""
    return {
        "sets": ("sets", problem.sets),
        "vectors": ("vectors", problem.matrix),
        "function": (PolynomialKernel(2).gram, problem.matrix),
    }[request.param]
