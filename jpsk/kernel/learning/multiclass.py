"""Training on more than two classes: by reduction to SVMs, or by softmax regression."""

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.learning.dual import MAX_EPOCHS, Examples, Solution, SolverSettings, solve_columns
from jpsk.kernel.learning.expansion import SetExamples
from jpsk.kernel.learning.logistic import solve_logistic, solve_softmax
from jpsk.kernel.learning.svm import solve_svm
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.codes import code_for, one_versus_one, one_versus_rest
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.sets import SetsLike

METHODS = ("ovr", "ovo", "ecoc", "softmax")


def train_multiclass(
    sets: SetsLike,
    classes: ArrayLike,
    kernel: PowerSetKernel,
    *,
    method: str | ArrayLike = "ovr",
    C: float = 1.0,
    tolerance: float = 1e-3,
    seed: int = 0,
    max_epochs: int = MAX_EPOCHS,
) -> tuple[SupportVectors, Array]:
    """One machine with an output for each column of the code, and the code to decode it by.

    `classes` are 0 to K − 1, and each must occur. `method` is one of METHODS, or a code matrix.

    >>> from jpsk.kernel import PSKE, decode_all
    >>> machine, code = train_multiclass([{1}, {2}, {3}], [0, 1, 2], PowerSetKernel.polynomial(2))
    >>> decode_all(code, PSKE.mine(machine).decision_function([{3, 9}, {1}])).tolist()
    [2, 0]
    """
    examples, settings = SetExamples(sets, kernel), SolverSettings(C, tolerance, seed, max_epochs)
    classes = np.asarray(classes)
    if classes.shape != (examples.size,):
        raise InputError(f"{examples.size} examples do not match classes of shape {classes.shape}")
    present = np.unique(classes)
    count = len(present)
    if count < 2 or classes.dtype.kind not in "iu" or (present != np.arange(count)).any():
        raise InputError("classes must be the integers 0 to K - 1, each in use, with K at least 2")
    solution, code = solve_multiclass(examples, classes.astype(np.int64), method, settings)
    return examples.machine(*solution), code


def solve_multiclass(
    examples: Examples,
    classes: Array,
    method: str | ArrayLike,
    settings: SolverSettings,
    *,
    merge_two: bool = False,
) -> tuple[Solution, Array]:
    """The coefficients and their code. With `merge_two`, two classes share one output."""
    count = int(classes.max()) + 1
    is_softmax = isinstance(method, str) and method == "softmax"
    code = one_versus_rest(count) if is_softmax else code_for(method, count)
    if merge_two and count == 2:
        code = one_versus_one(2)
    elif is_softmax:
        return solve_softmax(examples, classes, settings), code
    solve = solve_logistic if is_softmax else solve_svm
    return solve_columns(examples, code[classes], solve, settings), code
