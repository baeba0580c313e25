"""Summing over the walks that two graphs share, by solving the lecture's linear system.

    K_V(v, v′) = λ² δ(l(v), l(v′)) (1 + Σ_{u ∈ Γ(v)} Σ_{u′ ∈ Γ(v′)} K_V(u, u′))

That is (I − λ² A×) K_V = λ² 1, with one unknown for each pair of nodes with the same label. The
product graph A× is never stored: its arcs are the pairs of arcs of the same kind. The unknown of
(v, v′) is number starts[v] + rank(v′), where rank counts the earlier nodes with the same label.
"""

import math
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner, jit

_RESIDUAL = 1e-14  # mean square; the sum's relative error is of the same order
_SPARE_STEPS = 1000  # rounding can make conjugate gradients need more steps than unknowns


class PackedGraphs(NamedTuple):
    """Each graph's nodes in order of label, and its arcs in order of kind."""

    node_offsets: Array
    labels: Array
    arc_offsets: Array
    kinds: Array  # a number for the labels of an arc's two ends
    tails: Array  # numbered from each graph's first node
    heads: Array
    tail_ranks: Array
    head_ranks: Array


class _Product(NamedTuple):
    starts: Array  # by node of the first graph
    tails: Array  # the first graph's arcs
    heads: Array
    partners: Array  # for each of those, the range of the second graph's arcs of its kind
    tail_ranks: Array  # the second graph's arcs
    head_ranks: Array


@jit
def sum_walks(
    graphs: PackedGraphs, firsts: Array, seconds: Array, weight: float, values: Array
) -> None:
    """K for each pair of graphs, with λ² = weight. It stops with NaN at a pair that diverges."""
    nodes, arcs = graphs.node_offsets, graphs.arc_offsets
    for pair in range(len(values)):
        first, second = firsts[pair], seconds[pair]
        labels = graphs.labels[nodes[first] : nodes[first + 1]]
        own, other = slice(arcs[first], arcs[first + 1]), slice(arcs[second], arcs[second + 1])
        peers = np.empty((len(labels), 2), np.uint64)
        _match(labels, graphs.labels[nodes[second] : nodes[second + 1]], peers)
        product = _Product(
            np.zeros(len(labels) + 1, np.uint64),
            graphs.tails[own],
            graphs.heads[own],
            np.empty((arcs[first + 1] - arcs[first], 2), np.uint64),
            graphs.tail_ranks[other],
            graphs.head_ranks[other],
        )
        _match(graphs.kinds[own], graphs.kinds[other], product.partners)
        for node in range(len(labels)):
            product.starts[node + 1] = product.starts[node] + peers[node, 1] - peers[node, 0]
        vectors = np.empty((4, np.int64(product.starts[-1])))
        values[pair] = weight * _solve(product, weight, vectors)
        if math.isnan(values[pair]):
            return


@inner
def _match(keys: Array, others: Array, ranges: Array) -> None:
    """For each of the ascending keys, the range of ascending `others` that equal it."""
    start = stop = 0
    for place, key in enumerate(keys):
        while start < len(others) and others[start] < key:
            start += 1
        while stop < len(others) and others[stop] <= key:
            stop += 1
        ranges[place, 0], ranges[place, 1] = start, stop


@inline
def _multiply(product: _Product, weight: float, vector: Array, image: Array) -> float:
    """Write (I − λ² A×) vector in `image`, and return its inner product with the vector."""
    for unknown in range(len(image)):
        image[unknown] = 0.0
    for arc in range(len(product.tails)):
        tail, head = product.starts[product.tails[arc]], product.starts[product.heads[arc]]
        for partner in range(product.partners[arc, 0], product.partners[arc, 1]):
            image[head + product.head_ranks[partner]] += vector[tail + product.tail_ranks[partner]]
    curvature = 0.0
    for unknown in range(len(image)):
        image[unknown] = vector[unknown] - weight * image[unknown]
        curvature += image[unknown] * vector[unknown]
    return curvature


@inner
def _solve(product: _Product, weight: float, vectors: Array) -> float:
    """Σ x where (I − λ² A×) x = 1, by conjugate gradients; NaN unless λ² ρ(A×) < 1.

    The test is exact. If the series converges, the matrix is positive definite and x ≥ 1. And a
    positive x whose image is positive proves that it converges (Collatz and Wielandt).
    """
    x, residual, direction, image = vectors[0], vectors[1], vectors[2], vectors[3]
    size = len(x)
    for unknown in range(size):
        x[unknown], residual[unknown], direction[unknown] = 0.0, 1.0, 1.0
    error, steps = float(size), 0
    while error > _RESIDUAL * size:
        curvature = _multiply(product, weight, direction, image)
        steps += 1
        if not curvature > _RESIDUAL * error or steps > size + _SPARE_STEPS:
            return math.nan
        length, last_error, error = error / curvature, error, 0.0
        for unknown in range(size):
            x[unknown] += length * direction[unknown]
            residual[unknown] -= length * image[unknown]
            error += residual[unknown] ** 2
        carried = error / last_error
        for unknown in range(size):
            direction[unknown] = residual[unknown] + carried * direction[unknown]
    total = 0.0
    for value in x:
        total += value if value > 0 else math.nan
    return total
