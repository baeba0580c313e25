"""Training a soft-margin SVM by dual coordinate descent."""

from typing import Any

from numpy.typing import ArrayLike

from jpsk.jit import Array, jit_in_place
from jpsk.kernel.learning.dual import (
    MAX_EPOCHS,
    Descent,
    Examples,
    Solution,
    SolverSettings,
    score_example,
    solve_columns,
    solve_dual,
    take_step,
)
from jpsk.kernel.learning.expansion import SetExamples
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.sets import SetsLike


def train_svm(
    sets: SetsLike,
    labels: ArrayLike,
    kernel: PowerSetKernel,
    *,
    C: float = 1.0,
    tolerance: float = 1e-3,
    seed: int = 0,
    max_epochs: int = MAX_EPOCHS,
) -> SupportVectors:
    """Train until no example breaks the optimality conditions by more than `tolerance`.

    `labels` are +1 or −1, of shape (sets,). With shape (sets, outputs) each column is a problem
    of its own, which leaves out the sets labelled 0.

    >>> svm = train_svm([{1, 2}, {1, 3}], [1, -1], PowerSetKernel.polynomial(2))
    >>> svm.vectors(), svm.alpha.round(2).tolist()
    ([[1, 2], [1, 3]], [[0.2], [0.2]])
    """
    examples, settings = SetExamples(sets, kernel), SolverSettings(C, tolerance, seed, max_epochs)
    return examples.machine(*solve_columns(examples, labels, solve_svm, settings))


def solve_svm(examples: Examples, chosen: Array, y: Array, settings: SolverSettings) -> Solution:
    """β = y α at the optimum, for the chosen examples and their labels."""
    return solve_dual(examples.expansion(chosen, 1), _descend, y, settings)


@jit_in_place
def _descend(f: Any, descent: Descent, order: Array) -> float:
    """Optimise each α of `order` in turn; return the largest projected gradient met."""
    violation = 0.0
    for index in order:
        score_example(f, descent, index)
        y = descent.targets[index]
        gradient, alpha = y * descent.scores[0] - 1, y * f.coefficients[index, 0]
        best = min(max(alpha - gradient / (f.diagonal[index] + descent.penalty), 0.0), descent.C)
        if best == alpha:
            descent.slack[index] = abs(gradient)
        else:
            descent.slack[index] = 0.0
            violation = max(violation, abs(gradient))
            descent.best[0] = y * best
            take_step(f, descent, index)
    return violation
