"""From a machine's outputs to each class's score and probability."""

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.estimators.inputs import Inputs
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.learning.dual import CERTAIN, Problem, solve_columns
from jpsk.kernel.learning.logistic import softmax
from jpsk.kernel.learning.svm import solve_svm
from jpsk.kernel.scoring.codes import class_scores, one_versus_rest

_FOLDS = 3
_SHARPNESS_CHOICES = np.geomspace(0.01, 100, 161)


def decisions(outputs: Array, code: Array, unseen: list[int]) -> Array:
    """The classes' scores. The `unseen`, which had no examples or no weight, never win."""
    if len(code) == 2:
        return outputs[:, 0]
    is_one_each = np.array_equal(code, one_versus_rest(len(code)))
    scores = outputs if is_one_each else class_scores(code, outputs)
    if unseen:
        scores[:, unseen] = scores.min(axis=1, keepdims=True) - CERTAIN
    return scores


def probabilities(log_odds: Array) -> Array:
    return softmax(log_odds) if log_odds.ndim == 2 else sigmoid(np.outer(log_odds, (-1, 1)))


def fit_sharpness(inputs: Inputs, problem: Problem, classes: Array, code: Array) -> float | None:
    """The factor on an SVM's scores that gives held-out examples the greatest likelihood.

    None if there are too few to hold some out: two classes, with two examples of each in use.
    """
    used = problem.weights > 0
    own, weights = classes[used], problem.weights[used]
    counts = np.bincount(own, minlength=len(code))
    if np.count_nonzero(counts) < 2 or 1 in counts:
        return None
    shuffle = np.random.default_rng(problem.settings.seed).random(len(own))
    folds = np.full(len(classes), -1)
    folds[used] = np.argsort(np.lexsort((shuffle, own))) % _FOLDS
    held_out = np.empty((len(classes), code.shape[1]))
    for fold in range(_FOLDS):
        rest = problem._replace(weights=problem.weights * (folds != fold))
        solution = solve_columns(rest, code[classes], solve_svm)
        held_out[folds == fold] = inputs.scores(solution, folds == fold)
    scores = decisions(held_out[used], code, np.flatnonzero(counts == 0).tolist())

    def likelihood(sharpness: float) -> float:
        right = probabilities(sharpness * scores)[np.arange(len(own)), own]
        return float(weights @ np.log(right + np.finfo(float).tiny))

    return float(max(_SHARPNESS_CHOICES, key=likelihood))
