"""What a fitted estimator scores with: one kind of machine for each kind of input."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.estimators.encoding import SetEncoder
from jpsk.kernel.learning.dual import Solution
from jpsk.kernel.other_kernels.gram import PolynomialKernel, as_matrix
from jpsk.kernel.scoring.classifiers import PSKE, PSKI
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.storage import Contents, Stored, require

_EXPANSION_BYTES = 500_000_000
_BYTES_PER_SUBSET, _BYTES_PER_WEIGHT = 40, 4


def expansion_fits(support: SupportVectors) -> bool:
    """Whether PSKE would be of modest size even if no two support vectors shared a subset."""
    sizes, counts = np.unique(np.diff(support.sets.offsets), return_counts=True)
    subsets = sum(
        count * math.comb(size, r)
        for size, count in zip(sizes.tolist(), counts.tolist(), strict=True)
        for r in range(1, support.kernel.degree + 1)
    )
    return subsets * (_BYTES_PER_SUBSET + _BYTES_PER_WEIGHT * len(support.bias)) <= _EXPANSION_BYTES


@dataclass(frozen=True, eq=False)
class SetMachine:
    encoder: SetEncoder
    support: SupportVectors
    classifier: PSKE | PSKI

    @property
    def outputs(self) -> int:
        return len(self.classifier.bias)

    @property
    def columns(self) -> int | None:
        return self.encoder.columns

    def scores(self, X: Any) -> Array:
        return self.classifier.decision_function(self.encoder.encode(X)).reshape(-1, self.outputs)

    def contents(self) -> Contents:
        mined = {"pske": self.classifier.contents()} if isinstance(self.classifier, PSKE) else {}
        return {"encoder": self.encoder.contents(), "support": self.support.contents(), **mined}

    @classmethod
    def read(cls, stored: Stored) -> "SetMachine":
        support = SupportVectors.read(stored.part("support"))
        classifier = PSKE.read(stored.part("pske")) if "pske" in stored else PSKI(support)
        return cls(SetEncoder.read(stored.part("encoder")), support, classifier)


@dataclass(frozen=True, eq=False)
class GramMachine:
    """Scores rows of kernel values, which have a column for each training example."""

    solution: Solution

    @property
    def outputs(self) -> int:
        return len(self.solution.bias)

    @property
    def columns(self) -> int:
        return len(self.solution.coefficients)

    def scores(self, X: Any) -> Array:
        matrix = as_matrix(X)
        if matrix.shape[1] != self.columns:
            raise InputError(f"the model takes {self.columns} columns, and X has {matrix.shape[1]}")
        return self._weigh(matrix) + self.solution.bias

    def _weigh(self, matrix: Array) -> Array:
        return matrix @ self.solution.coefficients

    def contents(self) -> Contents:
        return self.solution._asdict()

    @classmethod
    def read(cls, stored: Stored) -> "GramMachine":
        coefficients = stored.array("coefficients", np.float64, ndim=2)
        bias = stored.array("bias", np.float64)
        require(coefficients.shape[1] == len(bias), "the coefficients")
        return cls(Solution(coefficients, bias))


@dataclass(frozen=True, eq=False)
class VectorMachine(GramMachine):
    """Scores real vectors, by their kernel values with the support vectors."""

    vectors: Array
    kernel: PolynomialKernel

    @classmethod
    def from_training(
        cls, solution: Solution, vectors: Array, kernel: PolynomialKernel
    ) -> "VectorMachine":
        kept = solution.coefficients.any(axis=1)
        return cls(Solution(solution.coefficients[kept], solution.bias), vectors[kept], kernel)

    @property
    def columns(self) -> int:
        return self.vectors.shape[1]

    def _weigh(self, matrix: Array) -> Array:
        return self.kernel.weigh(matrix, self.vectors, self.solution.coefficients)

    def contents(self) -> Contents:
        return {**super().contents(), "vectors": self.vectors, **self.kernel._asdict()}

    @classmethod
    def read(cls, stored: Stored) -> "VectorMachine":
        solution, vectors = GramMachine.read(stored).solution, stored.array("vectors", float, 2)
        require(len(vectors) == len(solution.coefficients), "the support vectors")
        kernel = PolynomialKernel(
            stored.value("degree", int), stored.value("gamma", float), stored.value("coef0", float)
        )
        return cls(solution, vectors, kernel.checked())


Machine = SetMachine | GramMachine


def read_machine(stored: Stored) -> Machine:
    if "support" in stored:
        return SetMachine.read(stored)
    return VectorMachine.read(stored) if "vectors" in stored else GramMachine.read(stored)
