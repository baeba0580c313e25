"""Dual coordinate descent: what the SVM and logistic regression share, whatever the kernel.

Both find f(x) = Σ_j β_j K(x_j, x) + b, the form that the representer theorem allows. The bias is
not regularised, so Σ β = 0. That is enforced by the method of multipliers, whose multiplier is b.
An example's weight multiplies its C.
"""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array, by_type, inline, jit_in_place
from jpsk.kernel.learning.expansion import Expansion, raise_subsets, sum_subsets
from jpsk.kernel.other_kernels.gram import GramExpansion, raise_values, read_values
from jpsk.progress import progress

MAX_EPOCHS = 10_000
CERTAIN = 30.0  # the score of a side with no examples against it; as log odds, 1 − 1e-13
_PENALTY_SHARE = 0.05  # the multipliers' penalty, as a share of the mean K(x, x)
_LEAST_PULL = 1.0  # for penalty × Σ C, which bounds the bias's step, however small C is
_FEWEST_ACTIVE = 32  # with fewer, a whole class may be resting, and the bias swings for ever
_NEGLIGIBLE = 0.1  # at first, a step below this share of the tolerance is not worth its cost
_SLICE = 20_000  # examples between two updates of the progress bar, and chances for Ctrl-C


class Examples(Protocol):
    """Training inputs with their kernel."""

    size: int

    def expansion(self, chosen: Array, outputs: int) -> Expansion | GramExpansion:
        """f = 0 over the examples where the mask `chosen` is true."""


@dataclass(frozen=True)
class SolverSettings:
    C: float
    tolerance: float
    seed: int
    max_epochs: int = MAX_EPOCHS

    def __post_init__(self) -> None:
        if not (0 < self.C < math.inf and self.tolerance > 0 and self.max_epochs > 0):
            raise InputError("C, the tolerance and the number of epochs must be above 0")


class Solution(NamedTuple):
    coefficients: Array  # β, of shape (examples, outputs)
    bias: Array


class Problem(NamedTuple):
    """All that a solver needs but the labels."""

    examples: Examples
    settings: SolverSettings
    weights: Array  # an example of weight 0 takes no part
    start: Solution | None = None  # to go on from, in place of f = 0

    @classmethod
    def unweighted(cls, examples: Examples, settings: SolverSettings) -> Problem:
        return cls(examples, settings, np.ones(examples.size))

    def part(self, chosen: Array, outputs: Array | list[int]) -> Problem:
        """The problem of the examples in the mask `chosen`, and of some outputs."""
        start = self.start
        if start is not None:
            start = Solution(start.coefficients[:, outputs], start.bias[outputs])
        return self._replace(weights=self.weights * chosen, start=start)


class Descent(NamedTuple):
    """What a compiled pass over some examples needs besides f."""

    targets: Array
    costs: Array  # C times each example's weight
    negligible: float  # a step this small may be skipped
    penalty: float
    bias: Array
    slack: Array  # how far each example is from needing another step
    scores: Array  # scratch, by output
    best: Array  # scratch, by output
    steps: Array  # scratch, by output


# Optimises the examples of an order in turn, and returns the largest violation that it met.
Pass = Callable[[Any, Descent, Array], float]
BinarySolver = Callable[[Problem, Array], Solution]

_write_values = by_type({Expansion: sum_subsets, GramExpansion: read_values})
_raise = by_type({Expansion: raise_subsets, GramExpansion: raise_values})


@inline
def score_example(f: Any, descent: Descent, index: int) -> None:
    """Write one example's scores, with the bias and its penalty, in descent.scores."""
    _write_values(f, index, descent.scores)
    for output in range(len(f.total)):
        descent.scores[output] += descent.bias[output] + descent.penalty * f.total[output]


@inline
def take_step(f: Any, descent: Descent, index: int) -> None:
    """Make β_index equal to descent.best."""
    for output, coefficient in enumerate(descent.best):
        descent.steps[output] = coefficient - f.coefficients[index, output]
        f.coefficients[index, output] = coefficient
        f.total[output] += descent.steps[output]
    _raise(f, index, descent.steps)


@jit_in_place
def _resume(f: Any, descent: Descent, coefficients: Array) -> None:
    """Give f these β."""
    for index in range(len(coefficients)):
        is_support = False
        for output in range(len(descent.best)):
            descent.best[output] = coefficients[index, output]
            is_support |= descent.best[output] != 0
        if is_support:
            take_step(f, descent, index)


def solve_dual(problem: Problem, descend: Pass, targets: Array, outputs: int) -> Solution:
    """The optimum, with a row for each of the problem's examples."""
    examples, settings, weights, start = problem
    chosen = weights > 0
    f: Any = examples.expansion(chosen, outputs)
    bias, *scratch = np.zeros((4, outputs))
    costs = float(settings.C) * weights[chosen]
    descent = Descent(
        targets[chosen].astype(np.int64),
        costs,
        _NEGLIGIBLE * float(settings.tolerance),
        max(_PENALTY_SHARE * float(f.diagonal.mean()), _LEAST_PULL / float(costs.sum())),
        bias,
        np.zeros(len(f.diagonal)),
        *scratch,
    )
    if start is not None:
        _resume(f, descent, np.ascontiguousarray(start.coefficients[chosen]))
        # An output with no coefficients has a bias of ±CERTAIN, which is far from any optimum.
        bias += np.where(f.coefficients.any(axis=0), start.bias + _centring(f), 0.0)
    _converge(f, descend, descent, settings)
    coefficients = np.zeros((examples.size, outputs))
    coefficients[chosen] = f.coefficients
    return Solution(coefficients, bias - _centring(f))


def _centring(f: Any) -> Array | float:
    """What centring a Gram matrix adds to the bias."""
    return f.centre @ f.coefficients if isinstance(f, GramExpansion) else 0.0


def _converge(f: Any, descend: Pass, descent: Descent, settings: SolverSettings) -> None:
    """Make passes in random order until none meets a violation above the tolerance."""
    random, tolerance = np.random.default_rng(settings.seed), float(settings.tolerance)
    penalty, bias, slack = descent.penalty, descent.bias, descent.slack
    everything = active = np.arange(len(slack))
    with progress(None, "training", unit=" examples", unit_scale=True) as bar:
        for _ in range(settings.max_epochs):
            order, violation = random.permutation(active), 0.0
            for start in range(0, len(order), _SLICE):
                part = order[start : start + _SLICE]
                violation = max(violation, descend(f, descent, part))
                bar.update(len(part))
            imbalance = penalty * f.total
            bias += imbalance
            is_content = violation <= tolerance
            violation = max(violation, float(np.abs(imbalance).max()))
            bar.set_postfix_str(f"violation {violation:.3g}, stops at {tolerance:g}", refresh=False)
            if not is_content:
                # An example with this much slack rests until the final check.
                active = _tightest(active, slack, min(violation, 1.0) / 2 + tolerance)
            elif violation > tolerance:
                # Only resting examples and skipped steps can mend the imbalance that is left.
                active, descent = everything, descent._replace(negligible=descent.negligible / 4)
            elif len(active) < len(everything):
                active = everything
            else:
                break
        else:
            message = f"training has not converged in {settings.max_epochs} epochs"
            warnings.warn(message, RuntimeWarning, stacklevel=2)


def _tightest(active: Array, slack: Array, limit: float) -> Array:
    within = active[slack[active] <= limit]
    if len(within) >= _FEWEST_ACTIVE:
        return within
    return active[np.argsort(slack[active], kind="stable")[:_FEWEST_ACTIVE]]


def as_signs(labels: ArrayLike, size: int) -> Array:
    """A caller's labels as columns of +1, −1 and 0, each with both signs."""
    y = np.asarray(labels)
    if y.ndim not in (1, 2) or len(y) != size or not y.size:
        raise InputError(f"{size} examples do not match labels of shape {y.shape}")
    if not np.isin(y, (-1, 1) if y.ndim == 1 else (-1, 0, 1)).all():
        raise InputError("labels must be +1 or -1")
    y = y.reshape(size, -1).astype(np.int8)
    if not ((y > 0).any(axis=0) & (y < 0).any(axis=0)).all():
        raise InputError("training needs examples of both classes")
    return y


def solve_columns(problem: Problem, signs: Array, solve: BinarySolver) -> Solution:
    """Solve a binary problem for each column of signs, without the examples labelled 0."""
    whole = Solution(np.zeros(signs.shape), np.zeros(signs.shape[1]))
    for output, column in enumerate(signs.T):
        part = problem.part(column != 0, [output])
        sides = np.unique(column[part.weights > 0])
        if len(sides) < 2:
            whole.bias[output] = CERTAIN * sides.sum()
        else:
            found = solve(part, column)
            whole.coefficients[:, output] = found.coefficients[:, 0]
            whole.bias[output] = found.bias[0]
    return whole
