"""f(X) = Σ_j β_j K(X_j, X) over the training sets, kept exact while the β change.

This is what makes training fast. Features are split into common and rare ones. Subsets of
common features are expanded into a dense table, as in PSKE. A training set that shares a rare
feature with X is found through an inverted index, as in PSKI, and the table's answer is
corrected by g(all shared) − g(common shared). Nothing is hashed, so nothing collides.

Each β_j is a vector, so that the outputs of a softmax model share one pass.
"""

import math
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner
from jpsk.kernel.bits import count_bits
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.sets import Sets, SetsLike, Vocabulary, as_sets, offsets_of

_DENSE_DEGREE = 3
_COMMON_CHOICES = (0, 64, 128, 192, 256, 384, 512)
_MAX_TABLE = 40_000_000  # numbers; 512 features have 22 million triples
_POSTING_COST = 3.0  # of one training set in a rare feature's list, in table look-ups


class Expansion(NamedTuple):
    sets: Sets
    g: Array
    c: Array  # c_0 to c_3
    diagonal: Array  # K(X_j, X_j)
    coefficients: Array  # β, of shape (sets, outputs)
    common_counts: Array  # how many of each set's features are common; they come first
    common_masks: Array  # and which, as bits
    # Σ β over the sets that hold each subset. {a > b > c} is at C(a, 3) + C(b, 2) + c.
    total: Array
    singles: Array
    pairs: Array
    triples: Array
    # For each rare feature, the sets that hold it and have had a β other than 0.
    postings: Sets
    posting_counts: Array
    is_posted: Array
    shared_rare: Array  # scratch, all 0 between calls
    touched: Array  # scratch
    pair_rows: Array  # scratch


class SetExamples:
    """Training sets under a Power Set Kernel."""

    def __init__(self, sets: SetsLike, kernel: PowerSetKernel) -> None:
        sets = as_sets(sets)
        self.kernel, self.size = kernel, sets.size
        self.vocabulary = Vocabulary.by_frequency(sets)
        self.sets = self.vocabulary.number(sets)

    def expansion(self, chosen: Array, outputs: int) -> Expansion:
        return new_expansion(self.sets.select(chosen), self.kernel, outputs)

    def machine(self, coefficients: Array, bias: Array) -> SupportVectors:
        return SupportVectors.from_training(
            self.kernel, self.vocabulary, self.sets, coefficients, bias
        )


def new_expansion(sets: Sets, kernel: PowerSetKernel, outputs: int = 1) -> Expansion:
    """f = 0 over numbered sets. It is fastest if features are numbered by frequency."""
    frequencies, sizes = np.bincount(sets.features), np.diff(sets.offsets)
    owners = np.repeat(np.arange(sets.size), sizes)
    degree = kernel.degree

    def common_counts(common: int) -> Array:
        return np.bincount(owners[sets.features < common], minlength=sets.size)

    def cost(common: int) -> float:
        if common and (degree > _DENSE_DEGREE or math.comb(common, degree) * outputs > _MAX_TABLE):
            return math.inf
        dense = (common_counts(common).astype(float) ** degree).sum()
        sparse = (frequencies[common:].astype(float) ** 2).sum()
        return float(dense / max(1, degree * (degree - 1)) + _POSTING_COST * sparse)

    common = min(_COMMON_CHOICES, key=cost)
    masks = np.zeros((sets.size, common // 64), np.uint64)
    features = sets.features[sets.features < common].astype(np.uint64)
    places = owners[sets.features < common], features // 64
    np.bitwise_or.at(masks, places, np.uint64(1) << (features % 64))
    common, g = min(common, len(frequencies)), kernel.table(sets.largest)
    singles, pairs, triples = (
        np.zeros((math.comb(common, size) if size <= max(degree, 1) else 0, outputs))
        for size in (1, 2, 3)
    )
    return Expansion(
        sets=sets,
        g=g,
        c=np.array((*kernel.weights, 0.0, 0.0, 0.0)[: _DENSE_DEGREE + 1]),
        diagonal=g[sizes],
        coefficients=np.zeros((sets.size, outputs)),
        common_counts=common_counts(common),
        common_masks=masks,
        total=np.zeros(outputs),
        singles=singles,
        pairs=pairs,
        triples=triples,
        postings=Sets(np.zeros(len(sets.features), np.uint32), offsets_of(frequencies)),
        posting_counts=np.zeros(len(frequencies), np.int64),
        is_posted=np.zeros(sets.size, np.bool_),
        shared_rare=np.zeros(sets.size, np.uint32),
        touched=np.zeros(sets.size + 1, np.uint32),
        pair_rows=np.zeros(len(pairs), np.uint32),
    )


@inline
def _pairs_below(feature: int) -> int:
    return feature * (feature - 1) // 2


@inline
def _triples_below(feature: int) -> int:
    return feature * (feature - 1) * (feature - 2) // 6


@inline
def _list_pairs(f: Expansion, common: Array) -> int:
    """Write each pair's row in f.pair_rows. The pairs among common[:i] are the first C(i, 2)."""
    count = 0
    for i in range(len(common) if len(f.pairs) else 0):
        first_row = _pairs_below(common[i])
        for b in common[:i]:
            f.pair_rows[count] = first_row + b
            count += 1
    return count


@inline
def _sum_rows(table: Array, rows: Array, weight: float, values: Array) -> None:
    if len(values) == 1:  # the sum can then stay in a register
        total = 0.0
        for row in rows:
            total += table[row, 0]
        values[0] += weight * total
    else:
        for row in rows:
            for output in range(len(values)):
                values[output] += weight * table[row, output]


@inline
def _raise_rows(table: Array, rows: Array, steps: Array) -> None:
    if len(steps) == 1:
        step = steps[0]
        for row in rows:
            table[row, 0] += step
    else:
        for row in rows:
            for output in range(len(steps)):
                table[row, output] += steps[output]


@inner
def sum_subsets(f: Expansion, index: int, values: Array) -> None:
    """Write f(X_index) in `values`."""
    members = f.sets.features[f.sets.offsets[index] : f.sets.offsets[index + 1]]
    common = members[: f.common_counts[index]]
    for output in range(len(values)):
        values[output] = f.c[0] * f.total[output]
    _sum_rows(f.singles, common, f.c[1], values)
    _sum_rows(f.pairs, f.pair_rows[: _list_pairs(f, common)], f.c[2], values)
    for i in range(2, len(common) if len(f.triples) else 0):
        plane = f.triples[_triples_below(common[i]) :]
        _sum_rows(plane, f.pair_rows[: _pairs_below(i)], f.c[3], values)
    _correct_for_rare(f, index, members[len(common) :], values)


@inline
def _correct_for_rare(f: Expansion, index: int, rare: Array, values: Array) -> None:
    touched = 0
    for feature in rare:
        start = f.postings.offsets[feature]
        for other in f.postings.features[start : start + f.posting_counts[feature]]:
            f.touched[touched] = other
            touched += f.shared_rare[other] == 0
            f.shared_rare[other] += 1
    single_sum = 0.0
    for other in f.touched[:touched]:
        shared = 0
        for word in range(f.common_masks.shape[1]):
            shared += count_bits(f.common_masks[index, word] & f.common_masks[other, word])
        missing = f.g[shared + f.shared_rare[other]] - f.g[shared]
        f.shared_rare[other] = 0
        if len(values) == 1:
            single_sum += missing * f.coefficients[other, 0]
        else:
            for output in range(len(values)):
                values[output] += missing * f.coefficients[other, output]
    values[0] += single_sum


@inner
def raise_subsets(f: Expansion, index: int, steps: Array) -> None:
    """Bring the tables up to date after β_index has risen by `steps`."""
    members = f.sets.features[f.sets.offsets[index] : f.sets.offsets[index + 1]]
    common = members[: f.common_counts[index]]
    _raise_rows(f.singles, common, steps)
    _raise_rows(f.pairs, f.pair_rows[: _list_pairs(f, common)], steps)
    for i in range(2, len(common) if len(f.triples) else 0):
        _raise_rows(f.triples[_triples_below(common[i]) :], f.pair_rows[: _pairs_below(i)], steps)
    if not f.is_posted[index]:
        f.is_posted[index] = True
        for feature in members[len(common) :]:
            f.postings.features[f.postings.offsets[feature] + f.posting_counts[feature]] = index
            f.posting_counts[feature] += 1
