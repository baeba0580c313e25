"""Training a soft-margin SVM by dual coordinate descent."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array, jit_in_place
from jpsk.kernel.expansion import new_expansion, self_similarity, set_coefficient, value_at
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.sets import SetsLike, Vocabulary, as_sets
from jpsk.kernel.support import SupportVectors
from jpsk.progress import progress

# Σ y α = 0 is enforced by the method of multipliers, whose multiplier is the bias. This is its
# penalty, as a share of the mean K(X, X).
_PENALTY_SHARE = 0.05
_SLICE = 20_000  # examples between two updates of the progress bar, and chances for Ctrl-C


def train_svm(
    sets: SetsLike,
    labels: ArrayLike,
    kernel: PowerSetKernel,
    *,
    C: float = 1.0,
    tolerance: float = 1e-3,
    seed: int = 0,
    max_epochs: int = 10_000,
) -> SupportVectors:
    """Train until no example breaks the optimality conditions by more than `tolerance`.

    `labels` are +1 or −1, of shape (sets,). With shape (sets, outputs) each column is a problem
    of its own, which leaves out the sets labelled 0.

    >>> svm = train_svm([{1, 2}, {1, 3}], [1, -1], PowerSetKernel.polynomial(2))
    >>> svm.vectors(), svm.alpha.round(2).tolist()
    ([[1, 2], [1, 3]], [[0.2], [0.2]])
    """
    sets, y = as_sets(sets), np.asarray(labels)
    if y.ndim not in (1, 2) or len(y) != sets.size or not y.size:
        raise InputError(f"{sets.size} sets do not match labels of shape {y.shape}")
    if not np.isin(y, (-1, 1) if y.ndim == 1 else (-1, 0, 1)).all():
        raise InputError("labels must be +1 or -1")
    y = y.reshape(sets.size, -1).astype(np.float64)
    if not ((y > 0).any(axis=0) & (y < 0).any(axis=0)).all():
        raise InputError("training needs examples of both classes")
    if not (0 < C < math.inf and tolerance > 0):
        raise InputError("C and the tolerance must be above 0")
    vocabulary = Vocabulary.by_frequency(sets)
    numbered = vocabulary.number(sets)
    diagonal = kernel.table(numbered.largest)[np.diff(numbered.offsets)]
    coefficients, bias = np.zeros(y.shape), np.zeros(y.shape[1])
    for output, column in enumerate(y.T):
        f = new_expansion(numbered, kernel)
        bias[output] = solve_dual(f, column.copy(), diagonal, C, tolerance, seed, max_epochs)
        coefficients[:, output] = f.coefficients
    return SupportVectors.from_training(kernel, vocabulary, numbered, coefficients, bias)


def solve_dual(
    f: Any, y: Array, diagonal: Array, C: float, tolerance: float, seed: int, max_epochs: int
) -> float:
    """Bring f's coefficients to y α at the optimum, and return the bias."""
    random = np.random.default_rng(seed)
    penalty = _PENALTY_SHARE * float(diagonal.mean()) or 1.0
    everything = active = np.flatnonzero(y)
    slack = np.zeros(len(y))
    bias = 0.0
    with progress(None, "training", unit=" examples", unit_scale=True) as bar:
        for _ in range(max_epochs):
            order, violation = random.permutation(active), 0.0
            for start in range(0, len(order), _SLICE):
                part = order[start : start + _SLICE]
                violation = max(violation, _descend(f, y, part, float(C), bias, penalty, slack))
                bar.update(len(part))
            imbalance = penalty * float(f.total[0])
            bias += imbalance
            violation = max(violation, abs(imbalance))
            bar.set_postfix_str(f"violation {violation:.3g}, stops at {tolerance:g}", refresh=False)
            if violation > tolerance:
                # An α that presses against its bound this firmly rests until the final check.
                active = active[slack[active] <= min(violation, 1.0) / 2 + tolerance]
            elif len(active) < len(everything):
                active = everything
            else:
                return bias
    warnings.warn(f"the SVM has not converged in {max_epochs} epochs", RuntimeWarning, stacklevel=3)
    return bias


@jit_in_place
def _descend(
    f: Any, y: Array, order: Array, C: float, bias: float, penalty: float, slack: Array
) -> float:
    """Optimise each α of `order` in turn; return the largest projected gradient met."""
    violation = 0.0
    for index in order:
        gradient = y[index] * (value_at(f, index) + bias + penalty * f.total[0]) - 1
        alpha = y[index] * f.coefficients[index]
        best = min(max(alpha - gradient / (self_similarity(f, index) + penalty), 0.0), C)
        if best == alpha:
            slack[index] = abs(gradient)
        else:
            slack[index] = 0.0
            violation = max(violation, abs(gradient))
            set_coefficient(f, index, y[index] * best)
    return violation
