"""The compiled loops of the three classifiers. Each tuple carries its own scratch space."""

from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, by_type, inline, inner, jit_in_place, u64
from jpsk.kernel.bits import prefetch
from jpsk.kernel.sets import Sets

CELL_BITS = u64(32)
CELL_MASK = u64(0xFFFFFFFF)


class Baseline(NamedTuple):
    vectors: Sets
    g: Array
    coefficients: Array  # of shape (outputs, support vectors)
    bias: Array
    is_member: Array  # scratch, by feature; all 0 between calls
    shared: Array  # scratch, by support vector


class Inverted(NamedTuple):
    holders: Sets
    g: Array
    coefficients: Array
    bias: Array
    shared: Array


class Trie(NamedTuple):
    base: Array  # ends with the 0 that stands for all later cells
    check: Array
    weights: Array  # of shape (cells, outputs)
    bias: Array
    depth: int
    found: Array  # scratch: the place in X of a subset's last feature, then its cell, in 64 bits


@inline
def _sum_kernel_values(model: Any, scores: Array) -> None:
    for output in range(len(scores)):
        coefficients, score = model.coefficients[output], model.bias[output]
        for vector in range(len(coefficients)):
            score += coefficients[vector] * model.g[model.shared[vector]]
        scores[output] = score


@inner
def pskb_scores(model: Baseline, features: Array, scores: Array) -> None:
    """Equation 3: intersect X with every support vector."""
    for feature in features:
        model.is_member[feature] = 1
    members, offsets = model.vectors
    for vector in range(len(model.shared)):
        shared = 0
        for place in range(u64(offsets[vector]), u64(offsets[vector + 1])):
            shared += model.is_member[members[place]]
        model.shared[vector] = shared
    for feature in features:
        model.is_member[feature] = 0
    _sum_kernel_values(model, scores)


@inner
def pski_scores(model: Inverted, features: Array, scores: Array) -> None:
    """Figure 1: count the intersections through the inverted index."""
    for vector in range(len(model.shared)):
        model.shared[vector] = 0
    holders, offsets = model.holders
    for feature in features:
        for vector in holders[offsets[feature] : offsets[feature + 1]]:
            model.shared[vector] += 1
    _sum_kernel_values(model, scores)


@inline
def _frontier(trie: Trie, entry: int) -> tuple[int, int]:
    """A found subset's base, and how many of X's features may extend it."""
    cell = min(trie.found[entry] & CELL_MASK, u64(len(trie.base) - 1))
    return u64(trie.base[cell]), trie.found[entry] >> CELL_BITS


@inline
def find_subsets(trie: Trie, features: Array, depth: int) -> tuple[int, int]:
    """List in trie.found X's subsets of up to `depth` features that the trie holds, by size.

    Return where those of the last size begin and end. The walk is breadth first, so that a whole
    level's cache misses can be under way at once, and a probe is written down and then kept or
    not, so that no branch waits for one.
    """
    found, check = trie.found, trie.check
    found[0] = u64(len(features)) << CELL_BITS
    level_start, count = u64(0), u64(1)
    for _ in range(depth):
        level_stop = count
        for entry in range(level_start, level_stop):
            base, remaining = _frontier(trie, entry)
            for place in range(remaining):
                prefetch(check, base + features[place])
        for entry in range(level_start, level_stop):
            base, remaining = _frontier(trie, entry)
            if count + remaining > len(found):  # only an altered trie can fill the scratch
                continue
            for place in range(remaining):
                cell = base + features[place]
                found[count] = (place << CELL_BITS) | cell
                count += u64(check[cell] == features[place])
        level_start = level_stop
    return level_start, count


@inner
def pske_scores(trie: Trie, features: Array, scores: Array) -> None:
    """Equation 6: add up the weights of X's subsets, in one walk for all outputs."""
    if len(scores) == 1:
        scores[0] = _single_score(trie, features)
        return
    count = find_subsets(trie, features, trie.depth)[1]
    for output in range(len(scores)):
        scores[output] = trie.bias[output]
    for entry in range(count):
        cell = trie.found[entry] & CELL_MASK
        for output in range(len(scores)):
            scores[output] += trie.weights[cell, output]


@inline
def _single_score(trie: Trie, features: Array) -> float:
    """The largest subsets, which are most, go unlisted."""
    last_level, count = find_subsets(trie, features, trie.depth - 1)
    check, weights, score = trie.check, trie.weights.flat, trie.bias[0]
    for entry in range(count):
        score += weights[trie.found[entry] & CELL_MASK]
    for entry in range(last_level, count):
        base, remaining = _frontier(trie, entry)
        part = np.float32(0)
        for place in range(remaining):
            cell = base + features[place]
            # Reading the weight even on a miss lets both loads be under way at once.
            part += weights[cell] * np.float32(check[cell] == features[place])
        score += part
    return score


score_set = by_type({Baseline: pskb_scores, Inverted: pski_scores, Trie: pske_scores})


@jit_in_place
def score_sets(model: Any, sets: Sets, scores: Array) -> None:
    for index in range(len(scores)):
        features = sets.features[sets.offsets[index] : sets.offsets[index + 1]]
        score_set(model, features, scores[index])


@jit_in_place
def count_subsets(trie: Trie, features: Array) -> int:
    """`find_subsets`, for Python."""
    return find_subsets(trie, features, trie.depth)[1]
