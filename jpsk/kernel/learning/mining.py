"""Mining the effective subsets with PrefixSpan (Definitions 3 and 4)."""

from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array, inline, inner, jit_in_place
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.sets import Sets
from jpsk.progress import progress

MAX_SUBSETS = 200_000_000  # about 5 GB while mining
_POSITIVE, _NEGATIVE = 0, 1
_TASK = np.dtype([(name, "i8") for name in ("node", "size", "start", "stop")])


class SubsetTree(NamedTuple):
    """Node 0 is the empty set. Any other node is its parent's subset with one more feature.

    The rarest feature comes first, and siblings lie side by side. A node that is not
    `effective` is only the prefix of one that is, and weighs 0.
    """

    parents: Array
    features: Array
    weights: Array  # of shape (nodes, outputs)
    effective: Array


class _Problem(NamedTuple):
    sets: Sets
    coefficients: Array
    c: Array
    c_later: Array  # for each size, the largest c_r of a greater size
    thresholds: Array  # σ_pos and |σ_neg| for each output
    xi: int


class _Search(NamedTuple):
    # A subset's projection lists the support vectors that hold it, each with the place in
    # sets.features of the subset's last feature. What lies before that place may extend it.
    vectors: Array
    places: Array
    tasks: Array  # a stack of subsets still to extend, with the bounds of their projections
    masses: Array  # P and N of each extension, for each output
    counts: Array
    cursors: Array
    seen: Array


def mine_subsets(svm: SupportVectors, sigma: float = 0.0, xi: int = 1) -> SubsetTree:
    """Every non-empty subset s with w(s) ≥ σ_pos or w(s) ≤ σ_neg, in at least ξ support vectors.

    One search tracks the α sums of both classes, P(s) and N(s), so that w(s) = c_|s| (P − N) is
    exact. Mining the classes apart, as the paper describes, loses the lighter side's share.
    With several outputs, a subset that is effective for one keeps its weights for all.
    """
    if not (sigma >= 0 and xi >= 1):
        raise InputError("σ must be at least 0, and ξ at least 1")
    sets, outputs, feature_count = svm.sets, len(svm.bias), svm.vocabulary.size
    c = np.array(svm.kernel.weights)
    sides = np.stack([(svm.coefficients > 0).sum(axis=0), (svm.coefficients < 0).sum(axis=0)])
    problem = _Problem(
        sets,
        svm.coefficients,
        c,
        np.array([c[size + 1 :].max(initial=0.0) for size in range(len(c))]),
        sigma * sides / np.maximum(sides.sum(axis=0), 1),
        int(xi),
    )
    depth = min(svm.kernel.degree, sets.largest)
    room = sets.size + depth * len(sets.features)
    search = _Search(
        vectors=np.empty(room, np.uint32),
        places=np.empty(room, np.int64),
        tasks=np.zeros(1 + depth * feature_count, _TASK),
        masses=np.zeros((feature_count, 2, outputs)),
        counts=np.zeros(feature_count, np.int64),
        cursors=np.zeros(feature_count, np.int64),
        seen=np.zeros(feature_count + 1, np.uint32),
    )
    search.vectors[: sets.size] = np.arange(sets.size)
    search.places[: sets.size] = sets.offsets[1:]
    search.tasks[0] = 0, 0, 0, sets.size

    parts = [_empty_tree(1, outputs)]
    pending, node_count = int(depth > 0), 1
    with progress(None, "mining", unit=" subsets", unit_scale=True) as bar:
        while pending:
            part = _empty_tree(max(1 << 18, 2 * feature_count), outputs)
            pending, found = _prefix_span(problem, search, pending, part, node_count)
            parts.append(SubsetTree(*(column[:found] for column in part)))
            node_count += found
            bar.update(found)
            if node_count > MAX_SUBSETS:
                raise InputError(f"more than {MAX_SUBSETS:,} subsets; raise σ or ξ")
    return _without_dead_ends(SubsetTree(*map(np.concatenate, zip(*parts, strict=True))))


def _empty_tree(size: int, outputs: int) -> SubsetTree:
    numbers = np.zeros(size, np.int32), np.zeros(size, np.int32)
    return SubsetTree(*numbers, np.zeros((size, outputs), np.float32), np.zeros(size, np.bool_))


def _without_dead_ends(tree: SubsetTree) -> SubsetTree:
    needed = tree.effective.copy()
    needed[0] = True
    while not needed[parents := tree.parents[needed]].all():
        needed[parents] = True
    numbers = (np.cumsum(needed) - 1).astype(np.int32)
    return SubsetTree(numbers[parents], *(column[needed] for column in tree[1:]))


@jit_in_place
def _prefix_span(
    problem: _Problem, search: _Search, pending: int, out: SubsetTree, first_node: int
) -> tuple[int, int]:
    """Work on the stack until `out` may overflow; return the tasks left and the nodes written."""
    found = 0
    while pending and found + len(search.counts) <= len(out.parents):
        pending -= 1
        task = search.tasks[pending]
        parent, size, start, stop = task["node"], task["size"] + 1, task["start"], task["stop"]
        extensions = search.seen[: _weigh_extensions(problem, search, start, stop)]
        top = stop
        for feature in extensions:
            count, masses = search.counts[feature], search.masses[feature]
            effective, promising = False, False
            if count >= problem.xi:
                effective, promising = _judge(problem, masses, size)
            search.cursors[feature] = top if promising else -1
            if promising:
                task = search.tasks[pending]
                task["node"], task["size"] = first_node + found, size
                task["start"], task["stop"] = top, top + count
                pending += 1
                top += count
            if effective or promising:
                out.parents[found], out.features[found] = parent, feature
                out.effective[found] = effective
                for output in range(masses.shape[1] if effective else 0):
                    mass = masses[_POSITIVE, output] - masses[_NEGATIVE, output]
                    out.weights[found, output] = problem.c[size] * mass
                found += 1
            search.counts[feature] = 0
            for output in range(masses.shape[1]):
                masses[_POSITIVE, output] = masses[_NEGATIVE, output] = 0.0
        if top > stop:
            _project(problem.sets, search, start, stop)
    return pending, found


@inner
def _weigh_extensions(problem: _Problem, search: _Search, start: int, stop: int) -> int:
    """Sum P, N and the count of each feature in a projection; return how many were seen."""
    seen = 0
    for entry in range(start, stop):
        vector = search.vectors[entry]
        features = problem.sets.features[problem.sets.offsets[vector] : search.places[entry]]
        for feature in features:
            search.seen[seen] = feature
            seen += search.counts[feature] == 0
            search.counts[feature] += 1
        for output, coefficient in enumerate(problem.coefficients[vector]):
            if coefficient:
                side = _POSITIVE if coefficient > 0 else _NEGATIVE
                for feature in features:
                    search.masses[feature, side, output] += abs(coefficient)
    return seen


@inline
def _judge(problem: _Problem, masses: Array, size: int) -> tuple[bool, bool]:
    """Whether a subset passes a threshold, and whether a superset still could."""
    c, c_later = problem.c[size], problem.c_later[size]
    effective = promising = False
    for output in range(masses.shape[1]):
        positive, negative = masses[_POSITIVE, output], masses[_NEGATIVE, output]
        above, below = problem.thresholds[_POSITIVE, output], problem.thresholds[_NEGATIVE, output]
        weight = c * (positive - negative)
        effective |= weight >= above or weight <= -below
        promising |= c_later * positive >= above or c_later * negative >= below
    return effective and c > 0, promising and c_later > 0


@inner
def _project(sets: Sets, search: _Search, start: int, stop: int) -> None:
    """Write the projections of the extensions that have a cursor."""
    for entry in range(start, stop):
        vector = search.vectors[entry]
        for place in range(sets.offsets[vector], search.places[entry]):
            feature = sets.features[place]
            cursor = search.cursors[feature]
            if cursor >= 0:
                search.vectors[cursor], search.places[cursor] = vector, place
                search.cursors[feature] += 1
