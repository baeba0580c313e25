"""Correcting a model that lists its subsets' weights, in a table or a trie.

A score is then a plain sum, and a correction is one more example of equation 6: it adds the same
amount to each subset of its row, less for those that many other rows have too.
"""

from dataclasses import replace

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.correcting.rarity import freedom, numbers_in
from jpsk.kernel.scoring.classifiers import PSKE
from jpsk.kernel.scoring.double_array import FREE, pack_tree
from jpsk.kernel.scoring.row_models import ExpandedModel, KernelModel
from jpsk.kernel.scoring.rows import ABSENT, prefixes_of
from jpsk.kernel.scoring.table import WEIGHT_SCALE, Table
from jpsk.kernel.sets import UNKNOWN, Vocabulary

_SAFE_BITS = 15
_TIRING = 0.3  # the share of its freedom that the freest subset loses in a step
_SLIGHT = 0.05  # a subset with less than this of the freest one's share takes no part in a step
_PASSES = 4
_TABLE_COST, _TABLE_MARGIN = 0.1, 3.0
_TRIE_COST, _TRIE_SIGMA = 0.002, 0.005
_LOW = (1 << 32) - 1


class _Sums:
    """Changes to the weights of some rows' subsets, each of which is a number in `cells`."""

    def __init__(self, scores: Array, cells: Array, shares: Array) -> None:
        self._scores, self._cells, self._shares = scores, cells, shares
        self._changes = np.zeros((scores.shape[1], cells.max(initial=0) + 1), np.float32)
        self._freedom = np.ones(self._changes.shape[1], np.float32)

    def scores(self) -> Array:
        added = [changes[self._cells].sum(axis=1) for changes in self._changes]
        return self._scores + np.column_stack(added)

    def _descend(self, signs: Array, cost: float, margin: float) -> None:
        """An SVM's dual coordinate descent, with the model's own scores as offsets."""
        random, alphas = np.random.default_rng(0), np.zeros(signs.shape)
        for _ in range(_PASSES):
            is_active = (signs != 0) & ((signs * self.scores() < margin) | (alphas > 0))
            for row, output in random.permutation(np.argwhere(is_active)).tolist():
                cells, changes = self._cells[row, self._shares[row] > 0], self._changes[output]
                sign, alpha = signs[row, output], alphas[row, output]
                shortfall = margin - sign * (self._scores[row, output] + changes[cells].sum())
                alphas[row, output] = min(max(alpha + shortfall / max(len(cells), 1), 0), cost)
                changes[cells] += sign * (alphas[row, output] - alpha)

    def push(self, row: int, output: int, sign: int, margin: float) -> None:
        """Move one score to `margin` on the side of `sign`."""
        cells, changes = self._cells[row], self._changes[output]
        shortfall = margin - sign * (self._scores[row, output] + changes[cells].sum())
        shares = self._shares[row] * self._freedom[cells]
        if shortfall > 0 and (most := shares.max(initial=0)) > 0:
            shares *= shares >= _SLIGHT * most
            changes[cells] += sign * shortfall * shares / shares.sum()
            self._freedom[cells] *= 1 - _TIRING * shares / most


class TableSums(_Sums):
    """Of a model that is one table. `bits` has the rarity of each value of the rows."""

    def __init__(self, model: ExpandedModel, rows: Array, bits: Array, spread: float = 0) -> None:
        table = model.table
        columns, multipliers = table.conjunctions[:, :3], table.conjunctions[:, 3:6]
        mixed = (rows[:, columns] * multipliers).sum(axis=2, dtype=np.uint32)
        buckets = (mixed + table.conjunctions[:, 6]) >> table.shift
        self._model, (self._used, cells) = model, np.unique(buckets, return_inverse=True)
        shares = freedom((bits[:, columns] * (multipliers != 0)).sum(axis=2), _SAFE_BITS) + spread
        super().__init__(model.exact_scores(rows), cells.reshape(buckets.shape), shares)

    def learn(self, signs: Array, plasticity: float) -> None:
        self._descend(signs, _TABLE_COST * plasticity, _TABLE_MARGIN)

    def table(self) -> Table:
        weights = self._model.table.weights.copy()
        changed = weights[self._used] + np.rint(self._changes[0] * WEIGHT_SCALE)
        weights[self._used] = np.clip(changed, -32767, 32767)
        return self._model.table._replace(weights=weights)

    def model(self) -> ExpandedModel:
        return replace(self._model, table=self.table())


class TrieSums(_Sums):
    """Of a model that PSKE scores. All single features and pairs may change."""

    def __init__(self, model: KernelModel, rows: Array, bits: Array, focus: Array) -> None:
        assert isinstance(model.classifier, PSKE)
        self._model, self._pske = model, model.classifier
        columns = np.flatnonzero(rows[:, : len(focus)].any(axis=0))
        features = prefixes_of(model.templates)[columns] | rows[:, columns]
        is_present, known = rows[:, columns] != ABSENT, self._pske.vocabulary.features()
        self._features = np.append(known, np.setdiff1d(features[is_present], known))
        numbers = numbers_in(Vocabulary.of(self._features).table, features)

        # A subset is its rarer feature's number above the other's; a single has the same twice.
        first, second = np.triu_indices(len(columns))
        a, b = numbers[:, first], numbers[:, second]
        is_subset = (np.minimum(a, b) != UNKNOWN) & ((a != b) | (first == second))
        keys = np.where(is_subset, np.maximum(a, b) << 32 | np.minimum(a, b), UNKNOWN)
        self._keys, cells = np.unique(keys, return_inverse=True)
        bits, focus = bits[:, columns], focus[columns].astype(np.float32)
        shares = freedom(bits[:, first] + bits[:, second] * (first != second), _SAFE_BITS)
        shares *= focus[first] * focus[second] * is_subset
        super().__init__(model.exact_scores(rows), cells.reshape(keys.shape), shares)

    def learn(self, signs: Array, plasticity: float) -> None:
        self._descend(signs, _TRIE_COST * plasticity, 1.0)
        self._changes *= np.abs(self._changes) >= _TRIE_SIGMA * plasticity

    def model(self) -> KernelModel:
        changed = self._changes.any(axis=0)
        added = self._keys[changed], self._changes.T[changed]
        return replace(self._model, classifier=_with_subsets(self._pske, self._features, *added))


def _with_subsets(pske: PSKE, features: Array, keys: Array, changes: Array) -> PSKE:
    """Pack the trie again with these changes. Node 1 + a is the single feature a."""
    (base, check), singles = pske.trie, 1 + len(features)
    owners = np.zeros(len(check), np.int64)
    owners[base[base > 0]] = np.flatnonzero(base)
    cells = np.flatnonzero(check != FREE)
    labels = check[cells].astype(np.int64)
    parents = owners[cells - labels]
    # Until they are numbered, the larger subsets are named by their parents and last features.
    names = np.zeros(len(check), np.int64)
    names[cells] = np.where(parents == 0, 1 + labels, singles + cells)
    rarer, other = keys >> 32, keys & _LOW
    steps = np.append(names[parents] << 32 | labels, ((1 + rarer) * (rarer != other)) << 32 | other)
    steps, nodes = np.unique(np.append(np.arange(len(features)), steps), return_inverse=True)
    nodes = 1 + nodes[len(features) :]
    numbers = np.arange(singles + len(check))
    numbers[singles + cells] = nodes[: len(cells)]

    tree = np.append(0, numbers[steps >> 32]), np.append(0, steps & _LOW)
    trie, places = pack_tree(*tree, len(features))
    weights = np.zeros((len(trie.check), len(pske.bias)), np.float32)
    np.add.at(weights, places[nodes], np.vstack([pske.weights[cells], changes]))
    trie = trie._replace(base=np.append(np.trim_zeros(trie.base, "b"), np.uint32(0)))
    count = int(weights.any(axis=1).sum())
    return PSKE(Vocabulary.of(features), trie, weights, pske.bias, max(pske.depth, 2), count)
