"""Training on a Gram matrix, and on real vectors under the polynomial kernel.

The kernel is centred while training: K(i, j) − h_i − h_j. Since Σ β = 0 at the optimum, that
moves only the bias. It spares coordinate descent the slow crawl along the mean of the data, when
all kernel values are much alike, as those of a normalised graph kernel are.
"""

import math
from collections.abc import Callable
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array, by_type, inline, inner

_MAX_GRAM = 30_000_000  # numbers; past that, kernel values are computed each time
_BLOCK = 2_000_000  # kernel values held at once while scoring


class InputTypeError(InputError, TypeError):
    """Examples of a kind that the kernel cannot take, for which scikit-learn raises TypeError."""


class PolynomialKernel(NamedTuple):
    """K(x, x′) = (coef0 + gamma ⟨x, x′⟩)^degree on real vectors.

    >>> PolynomialKernel(2, coef0=0.0).gram(np.array([[1.0, 2.0]]), np.array([[3.0, 1.0]]))
    array([[25.]])
    """

    degree: int
    gamma: float = 1.0
    coef0: float = 1.0

    def checked(self) -> "PolynomialKernel":
        whole = isinstance(self.degree, Integral) and self.degree >= 1
        if not (whole and 0 < self.gamma < math.inf and 0 <= self.coef0 < math.inf):
            raise InputError(f"a whole degree ≥ 1, gamma > 0 and coef0 ≥ 0 are needed: {self}")
        return PolynomialKernel(int(self.degree), float(self.gamma), float(self.coef0))

    def of_products(self, products: Array) -> Array:
        with np.errstate(over="ignore"):
            values = (self.coef0 + self.gamma * products) ** self.degree
        if not np.isfinite(values).all():
            raise InputError("the polynomial kernel overflows; scale the vectors or lower gamma")
        return values

    def gram(self, rows: Array, columns: Array) -> Array:
        return self.of_products(rows @ columns.T)


def count(rows: Any) -> int:
    """`len`, which a sparse matrix refuses."""
    return int(rows.shape[0]) if hasattr(rows, "shape") else len(rows)


def weigh(gram: Callable[[Any, Any], Array], rows: Any, columns: Any, coefficients: Array) -> Array:
    """gram(rows, columns) @ coefficients, without ever holding the whole matrix."""
    sums = np.zeros((count(rows), *coefficients.shape[1:]))
    size = max(1, _BLOCK // max(1, len(coefficients)))
    for start in range(0, len(sums), size):
        sums[start : start + size] = gram(rows[start : start + size], columns) @ coefficients
    return sums


class _Matrix(NamedTuple):
    gram: Array


class _Vectors(NamedTuple):
    vectors: Array
    kernel: PolynomialKernel


class GramExpansion(NamedTuple):
    """f at every training example, for a kernel that is known only by its values."""

    source: _Matrix | _Vectors
    centre: Array  # h
    diagonal: Array
    coefficients: Array
    total: Array
    values: Array  # of shape (outputs, examples)
    row: Array  # scratch


def _new_expansion(source: Any, means: Array, diagonal: Array, outputs: int) -> GramExpansion:
    centre, size = means - means.mean() / 2, len(means)
    return GramExpansion(
        source=source,
        centre=centre,
        diagonal=np.maximum(diagonal - 2 * centre, 0.0),
        coefficients=np.zeros((size, outputs)),
        total=np.zeros(outputs),
        values=np.zeros((outputs, size)),
        row=np.zeros(size),
    )


# scikit-learn's checks look for its own wording in the errors of the next three functions.


def as_matrix(rows: Any) -> Array:
    """A dense matrix of finite reals, from anything that holds one."""
    try:
        matrix = np.asarray(rows.toarray() if hasattr(rows, "toarray") else rows)
        matrix = matrix.astype(float) if matrix.dtype == object else matrix
        matrix = matrix.astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputTypeError(f"expected a matrix of real numbers: {error}") from error
    check_columns(matrix.shape, None)
    if not np.isfinite(matrix).all():
        raise InputError("expected a matrix with no NaN or inf")
    return matrix


def check_columns(shape: tuple[int, ...], columns: int | None) -> None:
    """That X is a matrix, with the columns of the one that a model was fitted on, if any."""
    if len(shape) != 2:
        raise InputError(f"X has shape {shape}. Reshape your data to one row for each example")
    if columns not in (None, shape[1]):
        raise InputError(
            f"X has {shape[1]} features, but jpsk is expecting {columns} features as input"
        )


def check_has_features(X: Any) -> None:
    if (shape := tuple(getattr(X, "shape", ())))[1:] == (0,):
        raise InputError(f"X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.")


class GramExamples:
    """Training examples known only by their Gram matrix."""

    def __init__(self, gram: Any) -> None:
        self.gram = as_matrix(gram)
        self.size = len(self.gram)
        noise = 1e-6 * np.abs(self.gram).max(initial=0.0)
        if self.gram.shape[1] != self.size or (np.abs(self.gram - self.gram.T) > noise).any():
            raise InputError("a Gram matrix for training must be square and symmetric")

    def expansion(self, chosen: Array, outputs: int) -> GramExpansion:
        return _expand_matrix(self.gram[np.ix_(chosen, chosen)], outputs)


def _expand_matrix(gram: Array, outputs: int) -> GramExpansion:
    source = _Matrix(np.ascontiguousarray(gram))
    return _new_expansion(source, gram.mean(axis=1), gram.diagonal(), outputs)


class VectorExamples:
    """Real training vectors under the polynomial kernel."""

    def __init__(self, vectors: Any, kernel: PolynomialKernel) -> None:
        self.vectors, self.kernel = as_matrix(vectors), kernel.checked()
        self.size = len(self.vectors)

    def expansion(self, chosen: Array, outputs: int) -> GramExpansion:
        vectors, kernel = np.ascontiguousarray(self.vectors[chosen]), self.kernel
        if len(vectors) ** 2 <= _MAX_GRAM:
            return _expand_matrix(kernel.gram(vectors, vectors), outputs)
        means = weigh(kernel.gram, vectors, vectors, np.full(len(vectors), 1 / len(vectors)))
        diagonal = kernel.of_products((vectors**2).sum(axis=1))
        return _new_expansion(_Vectors(vectors, kernel), means, diagonal, outputs)


@inline
def _copy_row(source: _Matrix, index: int, row: Array) -> None:
    for other in range(len(row)):
        row[other] = source.gram[index, other]


@inline
def _compute_row(source: _Vectors, index: int, row: Array) -> None:
    vectors, kernel = source
    for other in range(len(row)):
        product = 0.0
        for axis in range(vectors.shape[1]):
            product += vectors[index, axis] * vectors[other, axis]
        row[other] = (kernel.coef0 + kernel.gamma * product) ** kernel.degree


_kernel_row = by_type({_Matrix: _copy_row, _Vectors: _compute_row})


@inline
def read_values(f: GramExpansion, index: int, values: Array) -> None:
    for output in range(len(values)):
        values[output] = f.values[output, index]


@inner
def raise_values(f: GramExpansion, index: int, steps: Array) -> None:
    """Bring the values up to date after β_index has risen by `steps`."""
    _kernel_row(f.source, index, f.row)
    own_centre = f.centre[index]
    for output, step in enumerate(steps):
        for other in range(len(f.row)):
            f.values[output, other] += step * (f.row[other] - own_centre - f.centre[other])
