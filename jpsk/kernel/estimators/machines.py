"""What a fitted estimator scores with: one kind of machine for each kind of input.

A machine holds its support vectors. After `partial_fit` it holds the other examples too, with
coefficients of 0, and scoring passes over those.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.estimators.encoding import SetEncoder
from jpsk.kernel.learning.dual import Solution
from jpsk.kernel.other_kernels.callables import (
    CallableKernel,
    Items,
    as_items_like,
    columns_of,
    take,
)
from jpsk.kernel.other_kernels.gram import PolynomialKernel, as_matrix, check_columns, weigh
from jpsk.kernel.other_kernels.graphs import RandomWalkKernel, graph_contents, read_graphs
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


def without_idle(held: SupportVectors) -> SupportVectors:
    if held.coefficients.any(axis=1).all():
        return held
    return SupportVectors.from_training(**vars(held))


def kernel_contents(kernel: Any) -> Contents:
    """The one kind of kernel object that a model file can describe."""
    if type(kernel) is not RandomWalkKernel:
        name = getattr(kernel, "__name__", type(kernel).__name__)
        raise InputError(f"a model file holds no code, such as the kernel {name}; pickle the model")
    return {"decay": float(kernel.decay), "normalize": bool(kernel.normalize)}


def read_kernel(stored: Stored) -> RandomWalkKernel:
    return RandomWalkKernel(stored.value("decay", float), stored.value("normalize", bool))


@dataclass(frozen=True, eq=False)
class SetMachine:
    encoder: SetEncoder
    support: SupportVectors
    classifier: PSKE | PSKI

    @property
    def solution(self) -> Solution:
        return Solution(self.support.coefficients, self.support.bias)

    @property
    def columns(self) -> int | None:
        return self.encoder.columns

    def scores(self, X: Any) -> Array:
        scores = self.classifier.decision_function(self.encoder.encode(X))
        return scores.reshape(-1, len(self.support.bias))

    def contents(self) -> Contents:
        mined = {"pske": self.classifier.contents()} if isinstance(self.classifier, PSKE) else {}
        return {"encoder": self.encoder.contents(), "support": self.support.contents(), **mined}

    @classmethod
    def read(cls, stored: Stored) -> SetMachine:
        support = SupportVectors.read(stored.part("support"))
        classifier = (
            PSKE.read(stored.part("pske")) if "pske" in stored else PSKI(without_idle(support))
        )
        require(len(classifier.bias) == len(support.bias), "the outputs")
        return cls(SetEncoder.read(stored.part("encoder")), support, classifier)


@dataclass(frozen=True, eq=False)
class GramMachine:
    """Scores rows of kernel values, which have a column for each training example."""

    solution: Solution

    @property
    def columns(self) -> int:
        return len(self.solution.coefficients)

    def scores(self, X: Any) -> Array:
        matrix = as_matrix(X)
        check_columns(matrix.shape, self.columns)
        return self._weigh(matrix) + self.solution.bias

    def _weigh(self, matrix: Array) -> Array:
        return matrix @ self.solution.coefficients

    def contents(self) -> Contents:
        return self.solution._asdict()

    @classmethod
    def read(cls, stored: Stored) -> GramMachine:
        coefficients = stored.array("coefficients", np.float64, ndim=2)
        bias = stored.array("bias", np.float64)
        require(coefficients.shape[1] == len(bias), "the coefficients")
        return cls(Solution(coefficients, bias))


@dataclass(frozen=True, eq=False)
class VectorMachine(GramMachine):
    """Scores real vectors, by their kernel values with the support vectors."""

    vectors: Array
    kernel: PolynomialKernel

    @property
    def columns(self) -> int:
        return self.vectors.shape[1]

    def _weigh(self, matrix: Array) -> Array:
        return weigh(self.kernel.gram, matrix, *_supporting(self.vectors, self.solution))

    def contents(self) -> Contents:
        return {**super().contents(), "vectors": self.vectors, **self.kernel._asdict()}

    @classmethod
    def read(cls, stored: Stored) -> VectorMachine:
        solution, vectors = GramMachine.read(stored).solution, stored.array("vectors", float, 2)
        require(len(vectors) == len(solution.coefficients), "the support vectors")
        kernel = PolynomialKernel(
            stored.value("degree", int), stored.value("gamma", float), stored.value("coef0", float)
        )
        return cls(solution, vectors, kernel.checked())


@dataclass(frozen=True, eq=False)
class CallableMachine:
    """Scores anything that a caller's kernel can compare with the support vectors."""

    solution: Solution
    items: Items
    kernel: CallableKernel
    gram: Array | None = None  # of the items, to spare the next `partial_fit` computing it

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"gram": None}

    @property
    def columns(self) -> int | None:
        return columns_of(self.items)

    def scores(self, X: Any) -> Array:
        rows, support = as_items_like(X, self.items), _supporting(self.items, self.solution)
        return weigh(self.kernel.gram, rows, *support) + self.solution.bias

    def contents(self) -> Contents:
        kernel = kernel_contents(self.kernel.kernel)
        return {**self.solution._asdict(), "kernel": kernel, "graphs": graph_contents(self.items)}

    @classmethod
    def read(cls, stored: Stored) -> CallableMachine:
        solution, graphs = GramMachine.read(stored).solution, read_graphs(stored.part("graphs"))
        require(len(graphs) == len(solution.coefficients), "the support vectors")
        return cls(solution, graphs, CallableKernel(read_kernel(stored.part("kernel"))))


def _supporting(items: Items, solution: Solution) -> tuple[Items, Array]:
    """The support vectors among the items, and their coefficients."""
    places = np.flatnonzero(solution.coefficients.any(axis=1))
    if len(places) == len(solution.coefficients):
        return items, solution.coefficients
    return take(items, places), solution.coefficients[places]


Machine = SetMachine | GramMachine | CallableMachine


def read_machine(stored: Stored) -> Machine:
    if "support" in stored:
        return SetMachine.read(stored)
    if "graphs" in stored:
        return CallableMachine.read(stored)
    return VectorMachine.read(stored) if "vectors" in stored else GramMachine.read(stored)
