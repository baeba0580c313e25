"""The random-walk kernel on labelled graphs."""

import math
import operator
import os
from collections.abc import Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.other_kernels.walks import PackedGraphs, sum_walks
from jpsk.kernel.sets import offsets_of
from jpsk.kernel.storage import Contents, Stored, require

_PAIRS_PER_TASK = 512


class Graph(NamedTuple):
    """An undirected graph. Node i has labels[i], and an edge is a pair of node numbers."""

    labels: Sequence[Hashable]
    edges: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True)
class RandomWalkKernel:
    """K(G, G′) = Σ λ^|s| λ^|s′| over the pairs of walks s and s′ that spell the same labels.

    `decay` is λ, and |s| counts nodes. With `normalize`, K(G, G′) is divided by
    √(K(G, G) K(G′, G′)).

    >>> RandomWalkKernel(decay=0.5)(Graph("ab", [(0, 1)]), Graph("ac", [(0, 1)]))
    0.25
    """

    decay: float = 0.1
    normalize: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.decay < math.inf:
            raise InputError(f"the decay λ must be above 0, not {self.decay}")

    def __call__(self, graph: Graph, other: Graph) -> float:
        return float(self.gram([graph], [other], threads=1)[0, 0])

    def gram(
        self,
        graphs: Iterable[Graph],
        others: Iterable[Graph] | None = None,
        *,
        threads: int | None = None,
    ) -> Array:
        """K of each graph with each of `others`, or with each of `graphs`; on all cores."""
        if threads is not None and threads < 1:
            raise InputError(f"threads must be at least 1, not {threads}")
        graphs, others = list(graphs), None if others is graphs else others
        everything = [*graphs, *(() if others is None else others)]
        packed, size = _pack(everything), len(graphs)
        if others is None:
            rows, columns = np.triu_indices(size)
            gram = np.empty((size, size))
            gram[rows, columns] = gram[columns, rows] = self._values(packed, rows, columns, threads)
            row_norms = column_norms = gram.diagonal()
        else:
            shape = size, len(everything) - size
            rows, columns = np.indices(shape).reshape(2, -1)
            gram = self._values(packed, rows, size + columns, threads).reshape(shape)
            each = np.arange(len(everything) if self.normalize else 0)
            row_norms, column_norms = np.split(self._values(packed, each, each, threads), [size])
        if self.normalize:
            scales = np.sqrt(np.outer(row_norms, column_norms))
            gram /= np.where(scales > 0, scales, 1.0)  # a graph without nodes is like nothing
        return gram

    def _values(
        self, packed: PackedGraphs, firsts: Array, seconds: Array, threads: int | None
    ) -> Array:
        values = np.empty(len(firsts))

        def fill(start: int) -> None:
            part = slice(start, start + _PAIRS_PER_TASK)
            sum_walks(packed, firsts[part], seconds[part], float(self.decay) ** 2, values[part])
            if np.isnan(values[part]).any():
                raise self._divergence(packed)

        starts = range(0, len(values), _PAIRS_PER_TASK)
        if threads == 1 or len(starts) <= 1:
            for start in starts:
                fill(start)
        else:
            with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
                list(pool.map(fill, starts))
        return values

    def _divergence(self, packed: PackedGraphs) -> InputError:
        owners = np.repeat(packed.node_offsets[:-1], np.diff(packed.arc_offsets))
        degree = np.bincount(owners + packed.tails).max(initial=1)
        return InputError(
            f"the sum over walks does not converge with decay λ = {self.decay:g}; "
            f"on these graphs any λ below 1/{degree} does"
        )


def _pack(graphs: list[Graph]) -> PackedGraphs:
    for graph in graphs:
        if not (hasattr(graph, "labels") and hasattr(graph, "edges")):
            raise InputError(f"the random-walk kernel takes Graphs, not a {type(graph).__name__}")
    numbers: dict[Hashable, int] = {}
    labels = np.array(
        [numbers.setdefault(label, len(numbers)) for graph in graphs for label in graph.labels],
        np.int64,
    )
    sizes = np.array([len(graph.labels) for graph in graphs], np.int64)
    node_offsets, owners = offsets_of(sizes), np.repeat(np.arange(len(graphs)), sizes)
    groups = owners * len(numbers) + labels
    order = np.argsort(groups, kind="stable")
    places = np.argsort(order)
    labels, groups = labels[order], groups[order]
    ranks = np.arange(len(groups)) - np.searchsorted(groups, groups)

    tails, heads = places[_edges(graphs, node_offsets)].T
    # Both ways along each edge, and once each however often the edge was given.
    arcs = np.unique(np.concatenate([tails * len(labels) + heads, heads * len(labels) + tails]))
    tails, heads = np.divmod(arcs, max(1, len(labels)))
    kinds = labels[tails] * len(numbers) + labels[heads]
    order = np.lexsort((kinds, owners[tails]))
    tails, heads = tails[order], heads[order]
    origins = node_offsets[owners[tails]]
    return PackedGraphs(
        node_offsets=node_offsets,
        labels=labels,
        arc_offsets=offsets_of(np.bincount(owners[tails], minlength=len(graphs))),
        kinds=kinds[order],
        tails=tails - origins,
        heads=heads - origins,
        tail_ranks=ranks[tails].astype(np.uint64),
        head_ranks=ranks[heads].astype(np.uint64),
    )


def _edges(graphs: list[Graph], node_offsets: Array) -> Array:
    """Every edge, with the nodes of all the graphs numbered through."""
    edges = []
    for number, (graph, origin) in enumerate(zip(graphs, node_offsets.tolist(), strict=False)):
        size = len(graph.labels)
        for edge in graph.edges:
            try:
                tail, head = map(operator.index, edge)
            except TypeError, ValueError:
                tail = head = -1
            if not (0 <= tail < size and 0 <= head < size):
                raise InputError(f"graph {number} has {size} nodes, so {edge!r} is not an edge")
            edges.append((origin + tail, origin + head))
    return np.array(edges, np.int64).reshape(-1, 2)


def graph_contents(graphs: list[Graph]) -> Contents:
    """Graphs for a model file."""
    return {
        "labels": [[_to_json(label) for label in graph.labels] for graph in graphs],
        "edges": [[list(map(int, edge)) for edge in graph.edges] for graph in graphs],
    }


def read_graphs(stored: Stored) -> list[Graph]:
    labels, edges = stored.value("labels", list), stored.value("edges", list)
    require(all(type(part) is list for part in labels + edges), "the graphs")
    graphs = [Graph(_from_json(own), _from_json(at)) for own, at in zip(labels, edges, strict=True)]
    _pack(graphs)  # which checks every edge
    return graphs


def _to_json(label: Any) -> Any:
    label = label.item() if isinstance(label, np.generic) else label
    if isinstance(label, tuple):
        return list(map(_to_json, label))
    if not isinstance(label, str | int | float | None):
        raise InputError(
            f"a model file cannot hold the node label {label!r}; use strings, numbers and "
            "tuples of them, or pickle the model"
        )
    return label


def _from_json(value: Any) -> Any:
    require(not isinstance(value, dict), "the graphs")
    return tuple(map(_from_json, value)) if isinstance(value, list) else value
