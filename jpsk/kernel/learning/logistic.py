"""Kernel logistic regression, binary and softmax, in the representer form.

It minimises ½ Σ_c ‖w_c‖² − Σ_i C_i log P(y_i | x_i). At the optimum w_c = Σ_i β_ic φ(x_i), with
β_ic = C_i (δ(y_i, c) − P(c | x_i)). Each step makes that hold for one example.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from jpsk.jit import Array, inner, jit_in_place
from jpsk.kernel.learning import dual
from jpsk.kernel.learning.dual import Descent, Problem, Solution, SolverSettings
from jpsk.kernel.learning.expansion import SetExamples
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.sets import SetsLike

_NEWTON_STEPS = 100
_NEWTON_PRECISION = 1e-7  # the error after a step this small is about its square


def softmax(scores: ArrayLike) -> Array:
    """P(c | x) from a softmax model's scores, of shape (examples, classes)."""
    scores = np.asarray(scores, np.float64)
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def train_logistic(
    sets: SetsLike,
    labels: ArrayLike,
    kernel: PowerSetKernel,
    *,
    C: float = 1.0,
    tolerance: float = 1e-3,
    seed: int = 0,
    max_epochs: int = dual.MAX_EPOCHS,
) -> SupportVectors:
    """A binary model whose scores are log odds. The arguments are those of `train_svm`.

    >>> from jpsk.kernel import PSKE
    >>> model = train_logistic([{1, 2}, {1, 3}], [1, -1], PowerSetKernel.polynomial(2))
    >>> from jpsk.kernel import sigmoid
    >>> sigmoid(PSKE.mine(model).decision_function([{1, 2}, {1}])).round(2).tolist()
    [0.76, 0.5]
    """
    examples, settings = SetExamples(sets, kernel), SolverSettings(C, tolerance, seed, max_epochs)
    problem, signs = Problem.unweighted(examples, settings), dual.as_signs(labels, examples.size)
    return examples.machine(*dual.solve_columns(problem, signs, solve_logistic))


def solve_logistic(problem: Problem, y: Array) -> Solution:
    """Binary regression is softmax on two classes with w = w₊ − w₋, which doubles its C."""
    start, halves = problem.start, np.array([-0.5, 0.5])
    if start is not None:
        start = Solution(start.coefficients * halves, start.bias * halves)
    halved = problem._replace(weights=problem.weights / 2, start=start)
    both = dual.solve_dual(halved, _descend, y > 0, 2)
    return Solution(np.diff(both.coefficients), np.diff(both.bias))


def solve_softmax(problem: Problem, classes: Array, count: int) -> Solution:
    """One output for each of `count` classes. One without examples is left out of the solving,
    where its bias would fall for ever."""
    chosen = problem.weights > 0
    present = np.unique(classes[chosen])
    whole = Solution(np.zeros((len(classes), count)), np.full(count, -dual.CERTAIN))
    whole.bias[present] = 0.0
    if len(present) > 1:
        part, targets = problem.part(chosen, present), np.searchsorted(present, classes)
        found = dual.solve_dual(part, _descend, targets, len(present))
        whole.coefficients[:, present], whole.bias[present] = found
    return whole


@jit_in_place
def _descend(f: Any, descent: Descent, order: Array) -> float:
    """Optimise each example's β in turn; return the most that a score or probability moved."""
    violation, scores, best = 0.0, descent.scores, descent.best
    for index in order:
        dual.score_example(f, descent, index)
        C = descent.costs[index]
        target, curvature = descent.targets[index], f.diagonal[index] + descent.penalty
        for output in range(len(scores)):
            scores[output] += curvature * (C * (output == target) - f.coefficients[index, output])
        _damped_softmax(scores, curvature * C, descent.steps, best)
        # 1 − P(y) is summed from the others, to keep its digits when it is tiny.
        best[target] = others = 0.0
        for output in range(len(best)):
            best[output] *= -C
            others -= best[output]
        best[target] = others
        movement = 0.0
        for output in range(len(best)):
            movement = max(movement, abs(best[output] - f.coefficients[index, output]))
        movement *= max(curvature, 1 / C)
        violation = max(violation, movement)
        if movement > descent.negligible:
            descent.slack[index] = 0.0
            dual.take_step(f, descent, index)
        else:
            descent.slack[index] = math.inf
    return violation


@inner
def _damped_softmax(scores: Array, damping: float, logs: Array, p: Array) -> None:
    """Solve p = softmax(scores − damping p), that is, log p_c + damping p_c = scores_c − ν.

    Newton's method finds each log p_c, inside Newton's method for the ν that makes Σ p = 1. Both
    functions are convex and both start with p too large, so neither overshoots.
    """
    nu = -math.inf
    for output in range(len(p)):
        nu = max(nu, scores[output] - damping)
        logs[output] = 0.0
    for _ in range(_NEWTON_STEPS):
        excess, slope = -1.0, 0.0
        for output in range(len(p)):
            goal = scores[output] - nu
            log = min(logs[output], goal)
            for _ in range(_NEWTON_STEPS):
                probability = math.exp(log)
                step = (log + damping * probability - goal) / (1 + damping * probability)
                log -= step
                if step < _NEWTON_PRECISION:
                    break
            logs[output], p[output] = log, probability * (1 - step)
            excess += p[output]
            slope += p[output] / (1 + damping * p[output])
        if excess * (1 + damping) < _NEWTON_PRECISION**1.5 or excess < 1e-15 * len(p):
            break
        nu += excess / slope
