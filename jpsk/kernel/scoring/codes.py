"""Reducing K classes to binary problems: three code matrices, and one way to decode them.

A code has a row for each class and a column for each binary problem. An entry says on which
side of that problem the class lies, +1 or −1, or is 0 if the problem leaves the class out.
"""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array, inline, inner, jit_in_place


def one_versus_rest(classes: int) -> Array:
    return 2 * np.eye(classes, dtype=np.int8) - 1


def one_versus_one(classes: int) -> Array:
    """K(K−1)/2 problems, in which the later class of the pair is +1.

    >>> one_versus_one(3).tolist()
    [[-1, -1, 0], [1, 0, -1], [0, 1, 1]]
    """
    code = np.zeros((classes, classes * (classes - 1) // 2), np.int8)
    for output, pair in enumerate(combinations(range(classes), 2)):
        code[pair, output] = -1, 1
    return code


def error_correcting_code(classes: int, distance: int = 8) -> Array:
    """Rows of a Hadamard matrix: 2^m − 1 problems, in 2^(m−1) of which any two classes differ.

    m is the least that reaches `distance` and gives each class a row. It stops at K − 1, where
    the code is exhaustive: it holds every way to split the classes in two.

    >>> code = error_correcting_code(10)
    >>> code.shape, minimum_distance(code)
    ((10, 15), 8)
    """
    m = min(classes - 1, max((classes - 1).bit_length(), (distance - 1).bit_length() + 1))
    # With 0 and the powers of two among the rows, no column is constant or repeats another.
    basis = [0, *(1 << bit for bit in range(m))]
    rows = [*basis, *(row for row in reversed(range(1 << m)) if row not in basis)][:classes]
    parity = np.bitwise_count(np.array(rows)[:, None] & np.arange(1, 1 << m)) & 1
    return np.where(parity, 1, -1).astype(np.int8)


def hamming_distances(code: ArrayLike) -> Array:
    """For each two classes, the number of problems that put them on opposite sides."""
    positive, negative = (np.asarray(code) > 0).astype(int), (np.asarray(code) < 0).astype(int)
    return positive @ negative.T + negative @ positive.T


def minimum_distance(code: ArrayLike) -> int:
    distances = hamming_distances(code)
    return int(distances[np.triu_indices(len(distances), 1)].min())


_DESIGNS = {"ovr": one_versus_rest, "ovo": one_versus_one, "ecoc": error_correcting_code}


def code_for(method: str | ArrayLike, classes: int) -> Array:
    """The code named "ovr", "ovo" or "ecoc", or the caller's own once it is checked."""
    if isinstance(method, str):
        if method not in _DESIGNS:
            raise InputError(f"no code is named {method!r}; choose from {', '.join(_DESIGNS)}")
        return _DESIGNS[method](classes)
    code = np.asarray(method)
    if code.ndim != 2 or len(code) != classes or not np.isin(code, (-1, 0, 1)).all():
        raise InputError(f"a code must be a matrix of -1, 0 and +1 with {classes} rows")
    if not ((code > 0).any(axis=0) & (code < 0).any(axis=0)).all():
        raise InputError("each column of a code needs a +1 and a -1")
    if minimum_distance(code) == 0:
        raise InputError("a code must put each two classes on opposite sides of some problem")
    return np.array(code, np.int8, order="C")


@inline
def _merit(code: Array, scores: Array, row: int) -> float:
    """The hinge loss Σ_k max(0, 1 − code[row, k] scores[k]) that a row saves on a row of −1.

    Measured from there, one versus rest has a single term, and it rises with the class's score.
    """
    merit = 0.0
    for output in range(code.shape[1]):
        if code[row, output] >= 0:
            merit += max(scores[output], -1.0)
        if code[row, output] > 0:
            merit += min(scores[output], 1.0)
    return merit


@inner
def decode(code: Array, scores: Array) -> int:
    """The class whose row has the least hinge loss on the scores. Ties go to the first."""
    best, best_merit = 0, -np.inf
    for row in range(len(code)):
        merit = _merit(code, scores, row)
        if merit > best_merit:
            best, best_merit = row, merit
    return best


def decode_all(code: ArrayLike, scores: ArrayLike) -> Array:
    """`decode` for each row of a classifier's `decision_function`.

    >>> decode_all(one_versus_rest(3), [[-2, 0.5, 0.1], [0, 0, 0]]).tolist()
    [1, 0]
    """
    code, scores = _matched(code, scores)
    classes = np.empty(len(scores), np.int64)
    _decode_rows(code, scores, classes)
    return classes


def class_scores(code: ArrayLike, scores: ArrayLike) -> Array:
    """Minus each class's loss, up to a constant for each row. `decode` picks the greatest."""
    code, scores = _matched(code, scores)
    merits = np.empty((len(scores), len(code)))
    _fill_merits(code, scores, merits)
    return merits


def _matched(code: ArrayLike, scores: ArrayLike) -> tuple[Array, Array]:
    code, scores = np.require(code, np.int8, ["C", "W"]), np.require(scores, float, ["C", "W"])
    if scores.ndim == 1:
        scores = scores.reshape(-1, 1)
    if code.ndim != 2 or scores.shape[1:] != code.shape[1:]:
        raise InputError(f"scores of shape {scores.shape} do not fit a code of shape {code.shape}")
    return code, scores


@jit_in_place
def _decode_rows(code: Array, scores: Array, classes: Array) -> None:
    for index in range(len(scores)):
        classes[index] = decode(code, scores[index])


@jit_in_place
def _fill_merits(code: Array, scores: Array, merits: Array) -> None:
    for index in range(len(scores)):
        for row in range(len(code)):
            merits[index, row] = _merit(code, scores[index], row)
