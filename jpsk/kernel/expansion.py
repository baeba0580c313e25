"""f(X) = Σ_j β_j K(X_j, X) over the training sets, kept exact while the β change.

This is what makes training fast. Features are split into common and rare ones. Subsets of
common features are expanded into a dense table, as in PSKE. A training set that shares a rare
feature with X is found through an inverted index, as in PSKI, and the table's answer is
corrected by g(all shared) − g(common shared). Nothing is hashed, so nothing collides.
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner
from jpsk.kernel.bits import count_bits
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.sets import Sets, offsets_of

_DENSE_DEGREE = 3
_COMMON_CHOICES = (0, 64, 128, 256, 512)  # 512 features have 22 million triples
_POSTING_COST = 1.5  # of one training set in a rare feature's list, in table look-ups


class Expansion(NamedTuple):
    sets: Sets
    g: Array
    c: Array  # c_0 to c_3
    coefficients: Array  # β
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


def new_expansion(sets: Sets, kernel: PowerSetKernel) -> Expansion:
    """f = 0 over numbered sets, whose features must be numbered by frequency."""
    frequencies = np.bincount(sets.features)
    owners = np.repeat(np.arange(sets.size), np.diff(sets.offsets))
    choices = _COMMON_CHOICES if kernel.degree <= _DENSE_DEGREE else (0,)

    def common_counts(common: int) -> Array:
        return np.bincount(owners[sets.features < common], minlength=sets.size)

    def cost(common: int) -> float:
        dense = (common_counts(common).astype(float) ** kernel.degree).sum()
        sparse = (frequencies[common:].astype(float) ** 2).sum()
        return float(dense / max(1, kernel.degree * (kernel.degree - 1)) + _POSTING_COST * sparse)

    common = min(choices, key=cost)
    masks = np.zeros((sets.size, common // 64), np.uint64)
    features = sets.features[sets.features < common].astype(np.uint64)
    places = owners[sets.features < common], features // 64
    np.bitwise_or.at(masks, places, np.uint64(1) << (features % 64))
    common = min(common, len(frequencies))
    return Expansion(
        sets=sets,
        g=kernel.table(sets.largest),
        c=np.array((*kernel.weights, 0.0, 0.0, 0.0)[: _DENSE_DEGREE + 1]),
        coefficients=np.zeros(sets.size),
        common_counts=common_counts(common),
        common_masks=masks,
        total=np.zeros(1),
        singles=np.zeros(common),
        pairs=np.zeros(_pairs_below(common)),
        triples=np.zeros(_triples_below(common) if kernel.degree == _DENSE_DEGREE else 0),
        postings=Sets(np.zeros(len(sets.features), np.uint32), offsets_of(frequencies)),
        posting_counts=np.zeros(len(frequencies), np.int64),
        is_posted=np.zeros(sets.size, np.bool_),
        shared_rare=np.zeros(sets.size, np.uint32),
        touched=np.zeros(sets.size + 1, np.uint32),
    )


@inline
def _pairs_below(feature: int) -> int:
    return feature * (feature - 1) // 2


@inline
def _triples_below(feature: int) -> int:
    return feature * (feature - 1) * (feature - 2) // 6


@inline
def self_similarity(f: Expansion, index: int) -> float:
    """K(X_index, X_index)."""
    return f.g[f.sets.offsets[index + 1] - f.sets.offsets[index]]


@inner
def value_at(f: Expansion, index: int) -> float:
    """f(X_index)."""
    members = f.sets.features[f.sets.offsets[index] : f.sets.offsets[index + 1]]
    common = members[: f.common_counts[index]]
    singles = pairs = triples = 0.0
    for i, a in enumerate(common):
        singles += f.singles[a]
        pair_row, triple_plane = f.pairs[_pairs_below(a) :], f.triples[_triples_below(a) :]
        for j, b in enumerate(common[:i]):
            pairs += pair_row[b]
            if len(f.triples):
                triple_row, row_sum = triple_plane[_pairs_below(b) :], 0.0
                for k in range(j):
                    row_sum += triple_row[common[k]]
                triples += row_sum
    dense = f.c[0] * f.total[0] + f.c[1] * singles + f.c[2] * pairs + f.c[3] * triples
    return dense + _rare_correction(f, index, members[len(common) :])


@inline
def _rare_correction(f: Expansion, index: int, rare: Array) -> float:
    touched = 0
    for feature in rare:
        start = f.postings.offsets[feature]
        for other in f.postings.features[start : start + f.posting_counts[feature]]:
            f.touched[touched] = other
            touched += f.shared_rare[other] == 0
            f.shared_rare[other] += 1
    correction = 0.0
    for other in f.touched[:touched]:
        shared = 0
        for word in range(f.common_masks.shape[1]):
            shared += count_bits(f.common_masks[index, word] & f.common_masks[other, word])
        correction += f.coefficients[other] * (f.g[shared + f.shared_rare[other]] - f.g[shared])
        f.shared_rare[other] = 0
    return correction


@inner
def set_coefficient(f: Expansion, index: int, coefficient: float) -> None:
    """Make β_index equal to `coefficient`."""
    step = coefficient - f.coefficients[index]
    f.coefficients[index] = coefficient
    f.total[0] += step
    members = f.sets.features[f.sets.offsets[index] : f.sets.offsets[index + 1]]
    common = members[: f.common_counts[index]]
    for i, a in enumerate(common):
        f.singles[a] += step
        pair_row, triple_plane = f.pairs[_pairs_below(a) :], f.triples[_triples_below(a) :]
        for j, b in enumerate(common[:i]):
            pair_row[b] += step
            if len(f.triples):
                triple_row = triple_plane[_pairs_below(b) :]
                for k in range(j):
                    triple_row[common[k]] += step
    if not f.is_posted[index]:
        f.is_posted[index] = True
        for feature in members[len(common) :]:
            f.postings.features[f.postings.offsets[feature] + f.posting_counts[feature]] = index
            f.posting_counts[feature] += 1
