"""The compiled loops of the three classifiers. Each tuple carries its own scratch space."""

from typing import Any, NamedTuple

from jpsk.jit import Array, by_type, i64, inline, inner, jit_in_place, u64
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
    base: Array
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
def find_subsets(trie: Trie, features: Array) -> int:
    """List in trie.found the subsets of X that the trie holds, the empty one first.

    The walk is breadth first, and each probe is written down and then kept or not. So no
    branch waits on memory, and the processor has many cache misses under way at once.
    """
    found, check = trie.found, trie.check
    found[0] = u64(len(features)) << CELL_BITS
    level_start, count = u64(0), u64(1)
    for _ in range(trie.depth):
        level_stop = count
        for entry in range(level_start, level_stop):
            base = u64(trie.base[found[entry] & CELL_MASK])
            remaining = found[entry] >> CELL_BITS
            # A sound trie never fills the scratch; an altered one must not overrun it.
            if base == 0 or count + remaining > len(found):
                continue
            for place in range(remaining):
                cell = base + features[place]
                found[count] = (place << CELL_BITS) | cell
                count += u64(check[cell] == features[place])
        level_start = level_stop
    return i64(count)


@inner
def pske_scores(trie: Trie, features: Array, scores: Array) -> None:
    """Equation 6: add up the weights of X's subsets."""
    found = trie.found[: find_subsets(trie, features)]
    for output in range(len(scores)):
        score = trie.bias[output]
        for entry in found:
            score += trie.weights[entry & CELL_MASK, output]
        scores[output] = score


score_set = by_type({Baseline: pskb_scores, Inverted: pski_scores, Trie: pske_scores})


@jit_in_place
def score_sets(model: Any, sets: Sets, scores: Array) -> None:
    for index in range(len(scores)):
        features = sets.features[sets.offsets[index] : sets.offsets[index + 1]]
        score_set(model, features, scores[index])


@jit_in_place
def count_subsets(trie: Trie, features: Array) -> int:
    """`find_subsets`, for Python."""
    return find_subsets(trie, features)
