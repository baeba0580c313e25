"""PSKB, PSKI and PSKE (section 4): three ways to the same scores."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.learning.mining import mine_subsets
from jpsk.kernel.scoring.double_array import FREE, DoubleArray, pack_tree
from jpsk.kernel.scoring.loops import CELL_MASK, Baseline, Inverted, Trie, count_subsets, score_sets
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.sets import SetsLike, Vocabulary, as_sets, invert
from jpsk.kernel.storage import Contents, Stored, load_model, require, save_model

_KIND = "PSKE"
_MAX_DEPTH = 1000


class Classifier(ABC):
    vocabulary: Vocabulary
    bias: Array

    @abstractmethod
    def compiled(self, largest_set: int) -> Any:
        """What `score_set` takes, with fresh scratch space: one for each thread."""

    def decision_function(self, sets: SetsLike) -> Array:
        """Scores of shape (sets,), or (sets, outputs) for a model with several outputs."""
        numbered = self.vocabulary.number(as_sets(sets))
        scores = np.empty((numbered.size, len(self.bias)))
        score_sets(self.compiled(numbered.largest), numbered, scores)
        return scores[:, 0] if len(self.bias) == 1 else scores

    def predict(self, sets: SetsLike) -> Array:
        """+1 where the score is above 0, and −1 elsewhere."""
        return np.where(self.decision_function(sets) > 0, 1, -1)


class PSKB(Classifier):
    """The baseline, which compares X with every support vector."""

    def __init__(self, svm: SupportVectors) -> None:
        self.vocabulary, self.bias, self._vectors = svm.vocabulary, svm.bias, svm.sets
        self._terms = svm.kernel.table(svm.sets.largest), svm.coefficients.T.copy(), svm.bias

    def compiled(self, largest_set: int) -> Baseline | Inverted:
        is_member = np.zeros(self.vocabulary.size, np.uint8)
        shared = np.zeros(self._vectors.size, np.uint32)
        return Baseline(self._vectors, *self._terms, is_member, shared)


class PSKI(PSKB):
    """The inverted representation, which visits only the features that X has."""

    def __init__(self, svm: SupportVectors) -> None:
        super().__init__(svm)
        self._holders = invert(svm.sets, svm.vocabulary.size)

    def compiled(self, largest_set: int) -> Inverted:
        return Inverted(self._holders, *self._terms, np.zeros(self._vectors.size, np.uint32))


class WeightedSubset(NamedTuple):
    features: tuple[int, ...]
    weight: float


@dataclass(frozen=True, eq=False)
class PSKE(Classifier):
    """The expanded representation: the mined subsets and their weights, in a double array.

    >>> from jpsk.kernel import PowerSetKernel, train_svm
    >>> svm = train_svm([{1, 2}, {1, 3}], [1, -1], PowerSetKernel.polynomial(2))
    >>> PSKE.mine(svm, sigma=0.01).predict([{2}, {3, 4}]).tolist()
    [1, -1]
    """

    vocabulary: Vocabulary
    trie: DoubleArray
    weights: Array  # of shape (cells, outputs)
    bias: Array  # b + w(∅)
    depth: int
    subset_count: int  # |Ω|

    @classmethod
    def mine(cls, svm: SupportVectors, sigma: float = 0.0, xi: int = 1) -> PSKE:
        """Expand a trained machine, keeping the subsets that pass σ and ξ (`mine_subsets`)."""
        tree = mine_subsets(svm, sigma, xi)
        used = np.bincount(tree.features[1:], minlength=svm.vocabulary.size) > 0
        labels = np.concatenate([[0], (np.cumsum(used) - 1)[tree.features[1:]]])
        vocabulary = Vocabulary.of(svm.vocabulary.features()[used])
        trie, cells = pack_tree(tree.parents, labels, vocabulary.size)
        weights = np.zeros((len(trie.base), len(svm.bias)), np.float32)
        weights[cells] = tree.weights
        # Most cells are leaves, and at degree 2 all the others come first.
        trie = trie._replace(base=np.append(np.trim_zeros(trie.base, "b"), np.uint32(0)))
        bias = svm.bias + svm.kernel.weights[0] * svm.coefficients.sum(axis=0)
        depth = min(svm.kernel.degree, svm.sets.largest)
        return cls(vocabulary, trie, weights, bias, depth, int(tree.effective.sum()))

    @property
    def trie_bytes(self) -> int:
        return self.trie.base.nbytes + self.trie.check.nbytes + self.weights.nbytes

    def compiled(self, largest_set: int) -> Trie:
        subsets = sum(math.comb(largest_set, size) for size in range(self.depth + 1))
        found = np.empty(min(subsets, len(self.weights)) + largest_set + 1, np.uint64)
        return Trie(*self.trie, self.weights, self.bias, self.depth, found)

    def explain(self, features: Iterable[int], output: int = 0) -> list[WeightedSubset]:
        """The subsets of one set, heaviest first. They add up to its score; () is the bias."""
        numbered = self.vocabulary.number(as_sets([features]))
        trie = self.compiled(numbered.largest)
        cells = trie.found[1 : count_subsets(trie, numbered.features)] & CELL_MASK
        subsets = [WeightedSubset((), float(self.bias[output])), *self._subsets(cells, output)]
        return sorted(subsets, key=lambda subset: -abs(subset.weight))

    def heaviest(self, count: int | None = None, output: int = 0) -> list[WeightedSubset]:
        """The `count` subsets of greatest |w(s)|, or all of them."""
        cells = np.argsort(-np.abs(self.weights[:, output]), kind="stable")
        return self._subsets(cells[:count], output)

    def _subsets(self, cells: Array, output: int) -> list[WeightedSubset]:
        base, check = self.trie
        owners = np.zeros(len(check), np.uint32)
        owners[base[base > 0]] = np.flatnonzero(base)
        features = self.vocabulary.features()
        subsets = []
        for last in cells[self.weights[cells, output] != 0].tolist():
            members: list[int] = []
            cell = last
            while check[cell] != FREE and len(members) < self.depth:
                members.append(int(features[check[cell]]))
                cell = int(owners[cell - int(check[cell])])
            weight = float(self.weights[last, output])
            subsets.append(WeightedSubset(tuple(sorted(members)), weight))
        return subsets

    def contents(self) -> Contents:
        return {
            "vocabulary": self.vocabulary.table,
            **self.trie._asdict(),
            "weights": self.weights,
            "bias": self.bias,
            "depth": self.depth,
            "subset_count": self.subset_count,
        }

    @classmethod
    def read(cls, stored: Stored) -> PSKE:
        vocabulary = Vocabulary.read(stored)
        base, check = stored.array("base", np.uint32), stored.array("check", np.uint32)
        weights, bias = stored.array("weights", np.float32, 2), stored.array("bias", np.float64)
        depth = stored.value("depth", int)
        require(len(bias) and weights.shape == (len(check), len(bias)), "the weights' shape")
        require(len(check) > int(base.max()) + vocabulary.size, "the trie's bases")
        # Adding 1 wraps FREE round to 0.
        require((check + np.uint32(1)).max() <= vocabulary.size, "the trie's labels")
        require(0 <= depth <= _MAX_DEPTH and not weights[0].any(), "the trie's depth and root")
        trie = DoubleArray(base, check)
        return cls(vocabulary, trie, weights, bias, depth, stored.value("subset_count", int))

    def save(self, path: StrPath) -> None:
        save_model(path, _KIND, self.contents())

    @classmethod
    def load(cls, path: StrPath) -> PSKE:
        return load_model(path, {_KIND: cls.read})
