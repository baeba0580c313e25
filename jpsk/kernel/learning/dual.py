"""Dual coordinate descent: what the SVM and logistic regression share, whatever the kernel.

Both find f(x) = Σ_j β_j K(x_j, x) + b, the form that the representer theorem allows. The bias is
not regularised, so Σ β = 0. That is enforced by the method of multipliers, whose multiplier is b.
"""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array, by_type, inline
from jpsk.kernel.learning.expansion import Expansion, raise_subsets, sum_subsets
from jpsk.kernel.other_kernels.gram import GramExpansion, raise_values, read_values
from jpsk.progress import progress

MAX_EPOCHS = 10_000
_PENALTY_SHARE = 0.05  # the multipliers' penalty, as a share of the mean K(x, x)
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


class Descent(NamedTuple):
    """What a compiled pass over some examples needs besides f."""

    targets: Array
    C: float
    negligible: float  # a step this small may be skipped
    penalty: float
    bias: Array
    slack: Array  # how far each example is from needing another step
    scores: Array  # scratch, by output
    best: Array  # scratch, by output
    steps: Array  # scratch, by output


# Optimises the examples of an order in turn, and returns the largest violation that it met.
Pass = Callable[[Any, Descent, Array], float]
BinarySolver = Callable[[Examples, Array, Array, SolverSettings], Solution]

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


def solve_dual(f: Any, descend: Pass, targets: Array, settings: SolverSettings) -> Solution:
    """Make passes in random order until none meets a violation above the tolerance."""
    random, tolerance = np.random.default_rng(settings.seed), float(settings.tolerance)
    penalty = _PENALTY_SHARE * float(f.diagonal.mean()) or 1.0
    bias, *scratch = np.zeros((4, len(f.total)))
    slack = np.zeros(len(targets))
    negligible = _NEGLIGIBLE * tolerance
    descent = Descent(targets, float(settings.C), negligible, penalty, bias, slack, *scratch)
    everything = active = np.arange(len(targets))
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
                active = active[slack[active] <= min(violation, 1.0) / 2 + tolerance]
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
    if isinstance(f, GramExpansion):
        bias -= f.centre @ f.coefficients
    return Solution(f.coefficients, bias.copy())


def solve_columns(
    examples: Examples, labels: ArrayLike, solve: BinarySolver, settings: SolverSettings
) -> Solution:
    """Solve a binary problem for each column of labels, without the examples labelled 0."""
    y = np.asarray(labels)
    if y.ndim not in (1, 2) or len(y) != examples.size or not y.size:
        raise InputError(f"{examples.size} examples do not match labels of shape {y.shape}")
    if not np.isin(y, (-1, 1) if y.ndim == 1 else (-1, 0, 1)).all():
        raise InputError("labels must be +1 or -1")
    y = y.reshape(examples.size, -1).astype(np.int8)
    if not ((y > 0).any(axis=0) & (y < 0).any(axis=0)).all():
        raise InputError("training needs examples of both classes")
    whole = Solution(np.zeros(y.shape), np.zeros(y.shape[1]))
    for output, column in enumerate(y.T):
        chosen = column != 0
        part = solve(examples, chosen, column[chosen].astype(np.int64), settings)
        whole.coefficients[chosen, output] = part.coefficients[:, 0]
        whole.bias[output] = part.bias[0]
    return whole
