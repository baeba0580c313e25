from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jpsk.errors import InputError
from jpsk.kernel import Graph, RandomWalkKernel
from jpsk.trees.annotation import Annotation, Chunk, Word
from jpsk.trees.graphs import sentence_graph
from jpsk.trees.results import sentence_from


@st.composite
def graphs(draw):
    labels = draw(st.lists(st.sampled_from(["C", None, ("N", 1)]), max_size=5))
    nodes = st.integers(0, max(0, len(labels) - 1))
    return Graph(labels, draw(st.lists(st.tuples(nodes, nodes), max_size=6 if labels else 0)))


def with_a_shared_edge(graph):
    size = len(graph.labels)
    return Graph([*graph.labels, "C", None], [*graph.edges, (0, size), (size, size + 1)])


def adjacency(graph):
    matrix = np.zeros((len(graph.labels),) * 2)
    for tail, head in graph.edges:
        matrix[tail, head] = matrix[head, tail] = 1
    return matrix


def spellings(graph, longest):
    """How many walks spell each sequence of labels."""
    neighbours = [np.flatnonzero(row).tolist() for row in adjacency(graph)]
    walks, counts = [(node,) for node in range(len(neighbours))], Counter()
    for _ in range(longest):
        counts.update(tuple(graph.labels[node] for node in walk) for walk in walks)
        walks = [(*walk, node) for walk in walks for node in neighbours[walk[-1]]]
    return counts


@given(graphs(), graphs())
def test_the_kernel_equals_counting_walks(graph, other):
    own, others = spellings(graph, 6), spellings(other, 6)
    expected = sum(0.07 ** (2 * len(labels)) * own[labels] * others[labels] for labels in own)
    assert RandomWalkKernel(0.07)(graph, other) == pytest.approx(expected, rel=1e-6)


def test_each_step_costs_one_factor_of_lambda_squared():
    edge = Graph("ab", [(0, 1)])
    assert RandomWalkKernel(0.5)(edge, edge) == pytest.approx(2 * 0.25 / (1 - 0.25))


@given(graphs(), graphs(), st.sampled_from([1.001, 1.5, 30]))
def test_lambda_is_refused_just_past_the_spectral_radius(graph, other, excess):
    graph, other = with_a_shared_edge(graph), with_a_shared_edge(other)
    matched = np.array([a == b for a in graph.labels for b in other.labels], bool)
    product = np.kron(adjacency(graph), adjacency(other))[matched][:, matched]
    limit = 1 / np.linalg.eigvalsh(product).max()
    weight = limit / excess
    expected = weight * np.linalg.inv(np.eye(len(product)) - weight * product).sum()
    assert RandomWalkKernel(weight**0.5)(graph, other) == pytest.approx(expected)
    with pytest.raises(InputError, match="does not converge"):
        RandomWalkKernel((limit * excess) ** 0.5)(graph, other)


@pytest.fixture
def trees():
    random = np.random.default_rng(0)
    return [
        Graph(random.integers(3, size=size), [(n, random.integers(n)) for n in range(1, size)])
        for size in random.integers(1, 12, size=50)
    ]


@pytest.mark.parametrize("normalize", [False, True])
def test_gram_matrices_hold_the_kernels_values_on_any_number_of_threads(trees, normalize):
    kernel = RandomWalkKernel(0.2, normalize)
    gram = kernel.gram(trees, threads=2)
    assert np.array_equal(gram, kernel.gram(trees, threads=1))
    assert kernel.gram(trees[:20], trees[10:]) == pytest.approx(gram[:20, 10:])
    assert gram[3, 7] == gram[7, 3] == pytest.approx(kernel(trees[3], trees[7]))
    assert np.linalg.eigvalsh(gram).min() > -1e-9
    assert np.allclose(gram.diagonal(), 1) == normalize


def test_divergence_is_reported_from_a_thread(trees):
    with pytest.raises(InputError, match="any λ below 1/"):
        RandomWalkKernel(0.9).gram(trees, threads=2)


def test_empty_graphs_and_lists():
    kernel = RandomWalkKernel(normalize=True)
    assert kernel.gram([Graph(""), Graph("a")]).tolist() == [[0, 0], [0, 1]]
    assert kernel.gram([]).shape == (0, 0)
    assert kernel.gram([Graph("a")], []).shape == (1, 0)


@pytest.mark.parametrize("edge", [(0, 2), (-1, 0), (0, 0.5), (0, 1, 1), 1])
def test_bad_edges_are_refused(edge):
    with pytest.raises(InputError, match="not an edge"):
        RandomWalkKernel().gram([Graph("ab", [edge])])


@pytest.mark.parametrize("decay", [0, -0.1, float("nan")])
def test_bad_decays_are_refused(decay):
    with pytest.raises(InputError):
        RandomWalkKernel(decay)


def test_a_sentence_becomes_words_joined_by_their_roles():
    words = Word(0, 2), Word(2, 3), Word(3, 4), Word(4, 6, base="読む"), Word(6, 7)
    chunks = Chunk(0, 2), Chunk(1, 2, function_word=2), Chunk(3, function_word=4)
    graph = sentence_graph(sentence_from(Annotation("昨日本を読んだ", words, chunks)))
    assert [text for _, text in graph.labels] == ["昨日", "本", "読む", "", "を"]
    assert graph.edges == ((0, 3), (3, 2), (1, 4), (4, 2))
