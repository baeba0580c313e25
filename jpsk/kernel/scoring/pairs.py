"""Weights held as pairs of low rank.

Each feature a has a vector v_a, and output k of a set X is

    bias[k] + Σ_d mix[k, d] (centre[d] + Σ_{a ∈ X} v_a[d])²

Multiplied out, that is equation 6 over all subsets of up to two features, with
w({a, b}) = 2 Σ_d mix[k, d] v_a[d] v_b[d]. So all the pairs of X cost one sum and one square, and
two features that were never seen together still have a weight.
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, u64
from jpsk.kernel.bits import prefetch
from jpsk.kernel.lines import RANK, aligned, dot_line, sum_lines
from jpsk.kernel.sets import Vocabulary, number_of, numbers_of, prefetch_number
from jpsk.kernel.storage import Contents, Stored, require

MOST_FEATURES = 256  # in one set, so that the sum of their int8 vectors fits in int16


class Pairs(NamedTuple):
    vocabulary: Array  # the table of a `Vocabulary`
    vectors: Array  # int8. Row 0, all zeros, is for unknown features; feature n has row n + 1.
    centre: Array
    mix: Array
    bias: Array

    def weights(self, features: Array, output: int = 0) -> tuple[float, Array]:
        """w(∅), and a matrix with w({a}) on its diagonal and w({a, b}) on both sides of it."""
        numbers = numbers_of(self.vocabulary, features)
        vectors, mix = self.vectors[numbers + 1].astype(float), self.mix[output].astype(float)
        matrix = 2 * (vectors * mix) @ vectors.T
        np.fill_diagonal(matrix, (vectors * (vectors + 2 * self.centre)) @ mix)
        return float(self.bias[output] + mix @ self.centre.astype(float) ** 2), matrix

    def contents(self) -> Contents:
        return self._asdict()

    @classmethod
    def read(cls, stored: Stored) -> "Pairs":
        vocabulary, vectors = Vocabulary.read(stored), stored.array("vectors", np.int8, 2)
        centre, mix = stored.array("centre", np.float32), stored.array("mix", np.float32, 2)
        bias = stored.array("bias", np.float32)
        require(vectors.shape == (vocabulary.size + 1, RANK), "the vectors' shape")
        require(len(centre) == RANK and mix.shape == (len(bias), RANK), "the pairs' shape")
        require(max(abs(each).max(initial=0) for each in (centre, mix)) < 1e6, "the pairs' scale")
        return cls(vocabulary.table, aligned(vectors), centre, mix, bias)


def no_pairs(outputs: int) -> Pairs:
    centre, mix, bias = (np.zeros(shape, np.float32) for shape in (RANK, (outputs, RANK), outputs))
    return Pairs(Vocabulary.empty().table, np.zeros((1, RANK), np.int8), centre, mix, bias)


class PairScratch(NamedTuple):
    lines: Array  # the row of `vectors` for each feature
    total: Array
    squares: Array

    @classmethod
    def of(cls, features: int) -> "PairScratch":
        return cls(np.zeros(features, np.uint32), np.zeros(RANK, np.int16), np.zeros(RANK, "f4"))


@inline
def find_lines(vocabulary: Array, features: Array, lines: Array) -> None:
    """Two loops, so that the first's cache misses are all under way before the second waits."""
    for feature in features:
        prefetch_number(vocabulary, feature)
    for index, feature in enumerate(features):
        lines[index] = number_of(vocabulary, feature) + 1


@inline
def pair_scores(pairs: Pairs, features: Array, scratch: PairScratch, scores: Array) -> None:
    lines = scratch.lines[: len(features)]
    find_lines(pairs.vocabulary, features, lines)
    for line in lines:
        prefetch(pairs.vectors, u64(line) * u64(RANK))
    sum_lines(pairs.vectors, lines, scratch.total)
    for axis in range(RANK):
        value = np.float32(scratch.total[axis]) + pairs.centre[axis]
        scratch.squares[axis] = value * value
    for output in range(len(scores)):
        scores[output] = pairs.bias[output] + dot_line(pairs.mix, output, scratch.squares)
