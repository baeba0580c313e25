"""A cheap first pass that settles the clear cases, so that PSKE sees only the close ones.

The examples are rows with one value in each column. A screen adds up one weight for each of a
few chosen conjunctions of up to three columns: a hash and a 16-bit load, with no branch. It is
fitted to the exact model's scores (`distill`), and trusted where it is at least `threshold`
from 0.
"""

import math
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner, u32
from jpsk.kernel.storage import Contents, Stored, require

WEIGHT_SCALE = 2048  # a stored weight is the real one times this
# A conjunction is a row of three columns, their three multipliers, and a salt. One of fewer
# columns has multipliers of 0.
CONJUNCTION_WIDTH = 7


class Screen(NamedTuple):
    conjunctions: Array
    weights: Array  # int16, of length 2 ** (32 − shift)
    shift: int
    threshold: float


NO_SCREEN = Screen(np.zeros((0, CONJUNCTION_WIDTH), np.uint32), np.zeros(2, np.int16), 31, math.inf)


def screen_contents(screen: Screen) -> Contents:
    threshold = float(min(screen.threshold, 1e30))  # JSON has no infinity
    return {"conjunctions": screen.conjunctions, "weights": screen.weights, "threshold": threshold}


def read_screen(stored: Stored, columns: int) -> Screen:
    conjunctions = stored.array("conjunctions", np.uint32, ndim=2)
    weights, threshold = stored.array("weights", np.int16), stored.value("threshold", float)
    require(conjunctions.shape[1] == CONJUNCTION_WIDTH, "the screen's shape")
    require((conjunctions[:, :3] < columns).all(), "the screen's columns")
    require(len(weights) > 1 and len(weights).bit_count() == 1 and threshold >= 0, "the screen")
    return Screen(conjunctions, weights, 33 - len(weights).bit_length(), threshold)


@inline
def bucket(conjunction: Array, a: int, b: int, c: int, shift: int) -> np.uint32:
    """Multiply-shift hashing of a conjunction's three values."""
    mixed = a * conjunction[3] + b * conjunction[4] + c * conjunction[5] + conjunction[6]
    return u32(u32(mixed) >> u32(shift & 31))


@inline
def row_bucket(conjunction: Array, row: Array, shift: int) -> np.uint32:
    return bucket(conjunction, row[conjunction[0]], row[conjunction[1]], row[conjunction[2]], shift)


@inline
def screen_row(screen: Screen, row: Array) -> float:
    total = 0
    for index in range(len(screen.conjunctions)):
        total += screen.weights[row_bucket(screen.conjunctions[index], row, screen.shift)]
    return total / WEIGHT_SCALE


@inner
def screen_columns(
    screen: Screen, values: Array, starts: Array, buckets: Array, totals: Array
) -> None:
    """Score many rows at once, times WEIGHT_SCALE. Row i has values[starts[k] + i] in column k.

    Columns may overlap, as the windows over a text do. `buckets` is scratch.
    """
    count, weights = len(totals), screen.weights
    for row in range(count):
        totals[row] = 0
    for conjunction in screen.conjunctions:
        a, b = values[starts[conjunction[0]] :], values[starts[conjunction[1]] :]
        c = values[starts[conjunction[2]] :]
        # Two loops, so that the hashing becomes vector instructions.
        for row in range(count):
            buckets[row] = bucket(conjunction, a[row], b[row], c[row], screen.shift)
        for row in range(count):
            totals[row] += weights[buckets[row]]
