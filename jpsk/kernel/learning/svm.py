"""Training a soft-margin SVM by dual coordinate descent."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from jpsk.jit import Array, jit_in_place
from jpsk.kernel.learning.dual import (
    MAX_EPOCHS,
    Descent,
    Problem,
    Solution,
    SolverSettings,
    as_signs,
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
    problem, signs = Problem.unweighted(examples, settings), as_signs(labels, examples.size)
    return examples.machine(*solve_columns(problem, signs, solve_svm))


def solve_svm(problem: Problem, y: Array) -> Solution:
    """β = y α at the optimum, for labels y of ±1."""
    if (start := problem.start) is not None:
        # The bounds on α may have moved since the start was found.
        alpha = np.clip(y * start.coefficients[:, 0], 0, problem.settings.C * problem.weights)
        problem = problem._replace(start=Solution((y * alpha)[:, None], start.bias))
    return solve_dual(problem, _descend, y, 1)


@jit_in_place
def _descend(f: Any, descent: Descent, order: Array) -> float:
    """Optimise each α of `order` in turn; return the largest projected gradient met."""
    violation = 0.0
    for index in order:
        score_example(f, descent, index)
        y = descent.targets[index]
        gradient, alpha = y * descent.scores[0] - 1, y * f.coefficients[index, 0]
        unbounded = alpha - gradient / (f.diagonal[index] + descent.penalty)
        best = min(max(unbounded, 0.0), descent.costs[index])
        if best == alpha:
            descent.slack[index] = abs(gradient)
        else:
            descent.slack[index] = 0.0
            violation = max(violation, abs(gradient))
            descent.best[0] = y * best
            take_step(f, descent, index)
    return violation
