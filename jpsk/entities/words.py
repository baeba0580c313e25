"""Learning what the model knows of single words: their classes, and where they divide."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from jpsk.entities import pieces as p
from jpsk.jit import Array
from jpsk.kernel.sets import Vocabulary, numbers_of
from jpsk.trees.batch import Batch

_LEAST_DIVIDED = 0.2  # the share of a word's uses in which an entity must begin or end inside it
_MOST_WORDS, _LEAST_COUNT = 87_000, 4
_CONTEXTS, _DISTANCES = (2000, 2000, 500, 500), (-1, 1, -2, 2)
_AXES, _SPARE_AXES, _ROUNDS = 80, 40, 12
_CLUSTERS = 600
_CLASSES = {p.CLUSTER_SHIFT: _CLUSTERS, p.FAMILY_SHIFT: 250, p.GROUP_SHIFT: 64}
_ROOM = 1.5


def divisions(values: Array, bounds: Array) -> dict[int, int]:
    """For the words that entities' `bounds` often fall inside, the usual offset of the cut."""
    words, starts, ends = values[[p.WORD, p.START, p.END]][:, values[p.POS] != p.EDGE].astype(int)
    bounds = np.unique(bounds)
    owners = (starts.searchsorted(bounds) - 1).clip(0)
    offsets = bounds - starts[owners]
    inside = (offsets > 0) & (offsets <= p.CUT_MASK) & (bounds < ends[owners])
    inside &= words[owners] > 1 << 8  # the forms of numbers are smaller
    cuts = Counter(zip(words[owners[inside]].tolist(), offsets[inside].tolist(), strict=True))
    uses = Counter(words.tolist())
    return {
        word: offset
        for (word, offset), count in reversed(cuts.most_common())
        if count >= _LEAST_DIVIDED * uses[word]
    }


def word_classes(batches: Iterable[Batch], seed: int) -> dict[int, int]:
    """The three classes of the commonest words, by k-means on the words around them."""
    tables = (p.pieces_of(batch, Vocabulary.empty().table) for batch in batches)
    text = np.concatenate([[p.EDGE], *(values[p.WORD, :width] for values, width in tables)])
    words, counts = np.unique(text.astype(np.uint32), return_counts=True)
    order = np.argsort(-counts, kind="stable")
    words = words[order[counts[order] >= _LEAST_COUNT][:_MOST_WORDS]].astype(np.int64)
    if len(words) < 2 * _CLUSTERS:
        return {}
    random = np.random.default_rng(seed)
    vectors = _embedded(numbers_of(Vocabulary.of(words).table, text), len(words), random)
    classes = np.zeros(len(words), np.int64)
    for shift, count in _CLASSES.items():
        classes |= 1 + _k_means(vectors, count, random) << shift
    return dict(zip(words.tolist(), classes.tolist(), strict=True))


def _embedded(text: Array, size: int, random: np.random.Generator) -> Array:
    """Unit vectors from the main axes of words' mutual information with their neighbours.

    The words are numbered from the commonest, and the rest are −1.
    """
    blocks = []
    for contexts, distance in zip(_CONTEXTS, _DISTANCES, strict=True):
        others = np.roll(text, -distance)
        kept = (text >= 0) & (others >= 0) & (others < contexts)
        cells, counts = np.unique(text[kept] * contexts + others[kept], return_counts=True)
        rows, columns = np.divmod(cells, contexts)
        smoothed = np.bincount(columns, counts) ** 0.75
        expected = np.bincount(rows, counts)[rows] * smoothed[columns] / smoothed.sum()
        block = np.zeros((size, contexts), np.float32)
        block[rows, columns] = np.log(counts / expected).clip(0) / abs(distance)
        blocks.append(block)
    matrix = _unit(np.hstack(blocks))
    axes = random.normal(size=(matrix.shape[1], _AXES + _SPARE_AXES)).astype(np.float32)
    for _ in range(2):
        axes = np.linalg.qr(matrix.T @ (matrix @ axes))[0]
    projected = matrix @ axes
    variances, turn = np.linalg.eigh(projected.T @ projected)
    return _unit((projected @ turn / np.maximum(variances, 1e-6) ** 0.25)[:, -_AXES:])


def _unit(vectors: Array) -> Array:
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
    return vectors


def _k_means(vectors: Array, count: int, random: np.random.Generator) -> Array:
    centres = vectors[random.choice(len(vectors) // 2, count, replace=False)]
    for _ in range(_ROUNDS):
        nearest = (vectors @ centres.T).argmax(axis=1)
        sums = [np.bincount(nearest, axis, count) for axis in vectors.T]
        centres = _unit(np.array(sums, np.float32).T)
    return nearest


def word_table(classes: dict[int, int], cuts: dict[int, int]) -> Array:
    known = classes | {word: classes.get(word, 0) | cut for word, cut in cuts.items()}
    words, numbers = np.array([*known.items()], np.int64).reshape(-1, 2).T.copy()
    return Vocabulary.of(words, numbers, _ROOM).table
