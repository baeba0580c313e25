"""Training on more than two classes: by reduction to SVMs, or by softmax regression."""

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.learning.dual import MAX_EPOCHS, Problem, Solution, SolverSettings, solve_columns
from jpsk.kernel.learning.expansion import SetExamples
from jpsk.kernel.learning.logistic import solve_logistic, solve_softmax
from jpsk.kernel.learning.svm import solve_svm
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.codes import code_for, one_versus_rest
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
    code, problem = code_of(method, count), Problem.unweighted(examples, settings)
    return examples.machine(*solve_multiclass(problem, classes, code, method)), code


def is_softmax(method: str | ArrayLike) -> bool:
    return isinstance(method, str) and method == "softmax"


def code_of(method: str | ArrayLike, classes: int) -> Array:
    return one_versus_rest(classes) if is_softmax(method) else code_for(method, classes)


def solve_multiclass(
    problem: Problem, classes: Array, code: Array, method: str | ArrayLike
) -> Solution:
    """An output for each column of the code. Two classes may share one, whatever the method."""
    if not is_softmax(method):
        return solve_columns(problem, code[classes], solve_svm)
    if code.shape[1] == 1:
        return solve_columns(problem, code[classes], solve_logistic)
    return solve_softmax(problem, classes, len(code))
