"""Correcting pairs of low rank.

A step adds the gradient to the vectors of a row's rare features. Another row then moves by as much
as it shares of those features, times the likeness of the two rows' sums: a kernel around the row.
"""

from dataclasses import replace

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.correcting.rarity import bits_at, block_keys, freedom, numbers_in
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.lines import aligned
from jpsk.kernel.scoring.pairs import VALUE_BITS, Pairs, widths_of
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.scoring.rows import ABSENT
from jpsk.kernel.sets import UNKNOWN, Vocabulary

_TIRING = 0.15  # the share of its freedom that the freest line loses in a step
_RUNS, _PASSES, _RATE, _DROPOUT, _WAY = 4, 12, 0.5, 0.25, 0.8
_NEWTON_STEPS, _DAMPING = 4, 0.01
_LEARNED = "vectors", "centre", "mix", "bias"
_RARE_CAUTION, _COMMON_CAUTION = 0.03, 100.0  # AdaGrad's starting sums


class Vectors:
    """A copy of a model's pairs, with a vector for every feature of some rows."""

    def __init__(self, model: ExpandedModel, rows: Array, focus: Array, safe_bits: float) -> None:
        pairs, blocks, is_new = _with_blocks(model.pairs, rows)
        self._model, self._rows = replace(model, pairs=pairs), rows
        is_present = rows[:, : len(focus)] != ABSENT
        self._lines = (blocks + 1 + pairs.places) * is_present
        bits = bits_at(np.where(is_new, UNKNOWN, blocks), len(focus))
        self._bits = np.zeros(len(pairs.vectors), np.float32)
        self._bits[self._lines] = bits
        self._freedom, self._focus = freedom(self._bits, safe_bits), focus
        self._freedom[0] = 0
        self._from_table = sum(w for _, w in model.table.subsets_of(rows)) + np.zeros(len(rows))

    def model(self) -> ExpandedModel:
        return self._model

    def scores(self) -> Array:
        return self._model.exact_scores(self._rows)

    def learn(self, signs: Array, plasticity: float) -> None:
        """Go on with the model's own training, on just the lines that the rows have.

        So few rows are soon overfitted, so it goes only a part of the way to several runs' mean.
        """
        if len(self._model.table.conjunctions):  # which could not read the renumbered rows
            return
        pairs, taught = self._model.pairs, signs.any(axis=1)
        used, numbers = np.unique(np.append(0, self._lines[taught]), return_inverse=True)
        alone, values = np.zeros_like(pairs.places), np.arange(1, len(used))
        few = Pairs(Vocabulary.of(values).table, pairs.vectors[used], *pairs[2:5], alone, alone)
        caution = _RARE_CAUTION + _COMMON_CAUTION * np.exp2(-np.append(self._bits[used], 0))
        rows = numbers[1:].reshape(-1, len(alone)).astype(np.uint32)
        targets, start = np.where(signs, signs > 0, np.nan)[taught], replace(self._model, pairs=few)
        moved = {name: getattr(few, name).astype(np.float32) for name in _LEARNED}
        for seed in range(_RUNS):
            learner = ExpandedLearner.starting_from(start, seed, caution)
            learner.learn(rows, targets, passes=_PASSES, rates=(_RATE, 0), dropout=_DROPOUT)
            run = learner.pairs_like(few)
            for name, array in moved.items():
                array += (getattr(run, name) - getattr(few, name)) * (_WAY * plasticity / _RUNS)
        pairs.vectors[used] = np.clip(np.rint(moved.pop("vectors")), -127, 127)
        self._model = replace(self._model, pairs=pairs._replace(**moved))

    def push(self, row: int, output: int, sign: int, margin: float) -> None:
        """Move one score to about `margin` on the side of `sign`, and keep the row's others."""
        pairs, lines = self._model.pairs, self._lines[row]
        vectors, mix = pairs.vectors[lines], pairs.mix.astype(float)
        total, wanted = vectors.sum(axis=0) + pairs.centre, np.zeros(len(mix))
        score = pairs.bias[output] + mix[output] @ total**2 + self._from_table[row] * (output == 0)
        shares, wanted[output] = self._freedom[lines] * self._focus, sign * margin - score
        if sign * wanted[output] <= 0 or not shares.any():
            return
        way = _shortest_way(mix, total, wanted)
        way /= np.clip(np.abs(way).max(), 1e-9, 1)  # or rounding would leave nothing
        # Rounding the running sums leaves the lines' total within half a unit of the step.
        steps = np.diff(np.rint(np.outer(shares.cumsum() / shares.sum(), way)), axis=0, prepend=0)
        pairs.vectors[lines] = np.clip(vectors + steps, -127, 127)
        self._freedom[lines] *= 1 - _TIRING * shares / shares.max()


def _shortest_way(mix: Array, total: Array, wanted: Array) -> Array:
    """What to add to a total for its outputs to change by `wanted`, by Newton's method."""
    ease, way = 1 / np.abs(mix).max(axis=0).clip(1e-12), np.zeros(len(total))
    for _ in range(_NEWTON_STEPS):
        slopes = 2 * mix * (total + way)
        lacking = wanted - mix @ (way * (2 * total + way))
        gram = (slopes * ease) @ slopes.T + _DAMPING * np.eye(len(mix))
        way += ease * (np.linalg.solve(gram, lacking) @ slopes)
    return way


def _with_blocks(pairs: Pairs, rows: Array) -> tuple[Pairs, Array, Array]:
    """The pairs with a block of zeros for each new value, each value's number, and the new."""
    keys, places = np.unique(block_keys(pairs, rows), return_inverse=True)
    numbers = numbers_in(pairs.vocabulary, keys)
    is_new = (numbers == UNKNOWN) & (keys.astype(np.uint32) != ABSENT)
    widths = widths_of(pairs.families, pairs.places)[keys[is_new] >> VALUE_BITS]
    numbers[is_new] = len(pairs.vectors) - 1 + widths.cumsum() - widths
    vocabulary, more = pairs.vocabulary, 0
    if is_new.any():
        known = vocabulary[vocabulary[:, 1] != UNKNOWN]
        known = np.vstack([known[np.argsort(known[:, 1])], np.c_[keys[is_new], numbers[is_new]]])
        vocabulary, more = Vocabulary.of(*known.T.copy()).table, widths.sum() + pairs.places.max()
    vectors = aligned(np.pad(pairs.vectors, [(0, more), (0, 0)]))
    places = places.reshape(len(rows), -1)
    return pairs._replace(vocabulary=vocabulary, vectors=vectors), numbers[places], is_new[places]
