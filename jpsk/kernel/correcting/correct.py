"""Correcting a model of rows, with no other data than the rows.

Many examples show habits, so they first train all the weights a little. Whatever is still wrong is
then pushed over by its rare features alone. Last, the screen is made to leave those rows to the
model. Every check is of the rounded weights that are saved.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.correcting.goals import NO_OR_YES, NOBODY, UNSAID, Goal, Rank, overruling
from jpsk.kernel.correcting.rarity import bits_of
from jpsk.kernel.correcting.sums import TableSums, TrieSums
from jpsk.kernel.correcting.vectors import Vectors
from jpsk.kernel.scoring.classifiers import PSKE
from jpsk.kernel.scoring.row_models import Corrections, ExpandedModel, KernelModel, RowModel
from jpsk.kernel.scoring.undo import Undo

MARGIN, _LEAST_MARGIN = 3.0, 0.5  # log-odds, for a correction and for any other answer
_CLASS_MARGIN = 1.1  # beyond the hinge of `decode`
_SVM_SCALE = 0.25  # an SVM's score for log-odds of 1
_NEAR = 6.0  # log-odds; rows that are surer than this are only checked afterwards
_MOST_ROWS = 10_000  # that are worked on at once
_ATTEMPTS, _ROUNDS = 8, 40
_LEAST_PLASTICITY = 0.05
_SCREEN_SPREAD = 0.3
_KEPT_ROWS = 10
# Each correction to pairs does a little harm, so from few to many they spread less and less.
_COUNTS, _SAFE_BITS, _MARGINS = (4, 32), (9, 16), (MARGIN, 2.0)
Weights = Vectors | TableSums | TrieSums


class Manner(NamedTuple):
    """What the caller knows of how a correction should spread."""

    plasticity: float = 0.0  # from 0 to 1: how far common features may move
    alike: Array | None = None  # see `overruling`
    focus: Array | None = None  # by template, its share of a change
    bits: Array | None = None  # the rarity of each value; with it, only a table is changed


class Corrected(NamedTuple):
    model: RowModel  # the very same, if it needed no change
    overruled: list[Array]  # for each goal, what `overruling` gives


def correct(model: RowModel, rows: Array, goals: Sequence[Goal], manner: Manner) -> Corrected:
    """The goals take up the model's outputs in order."""
    overruled = [overruling(rows, goal, manner.alike) for goal in goals]
    goals = [
        goal._replace(answers=np.where(winners == NOBODY, goal.answers, UNSAID))
        for goal, winners in zip(goals, overruled, strict=True)
    ]
    if not len(rows):
        return Corrected(model, overruled)
    problem = _Problem(model, rows, goals, manner)
    changed = problem.solved()
    if changed is not model:
        changed = _with_undo(changed, model, rows[problem.is_corrected.any(axis=1)])
    return Corrected(_with_screen(changed, rows, goals[0], manner), overruled)


class _Problem:
    def __init__(self, model: RowModel, rows: Array, goals: Sequence[Goal], manner: Manner) -> None:
        self.model, self.rows, self.goals, self.manner = model, rows, goals, manner
        self.scale = _SVM_SCALE if isinstance(model, KernelModel) else 1.0
        self.widths = [goal.code.shape[1] for goal in goals]
        self.signs = np.hstack([goal.signs() for goal in goals])
        self.ranks = np.repeat(np.column_stack([goal.ranks for goal in goals]), self.widths, 1)
        self.is_missed = self._missed(model.exact_scores(rows), goals)
        self.is_corrected = self.is_missed & (self.ranks >= Rank.EARLIER)
        # Among many examples, a wide margin would only give weight to their slips.
        widest = self._by_count(_MARGINS) if self._moves_pairs() else MARGIN
        widest = float(np.interp(manner.plasticity, (0, 0.5), (widest, _LEAST_MARGIN)))
        least = [1.5 * goal.slack if goal.code is NO_OR_YES else _CLASS_MARGIN for goal in goals]
        margins = self.scale * np.where(self.is_corrected, widest, _LEAST_MARGIN)
        self.margins = np.maximum(margins, np.repeat(least, self.widths))

    def _moves_pairs(self) -> bool:
        return _has_pairs(self.model) and self.manner.bits is None

    def _by_count(self, values: tuple[float, float]) -> float:
        count = max(int(self.is_corrected.any(axis=1).sum()), 1)
        return float(np.interp(np.log(count), np.log(_COUNTS), values))

    def _missed(self, scores: Array, goals: Sequence[Goal]) -> Array:
        parts = np.split(scores, np.cumsum(self.widths)[:-1], axis=1)
        missed = [goal.missed(part) for goal, part in zip(goals, parts, strict=True)]
        return np.repeat(np.column_stack(missed), self.widths, 1)

    def _unmet(self, scores: Array, chosen: Array) -> Array:
        signs = self.signs[chosen]
        is_narrow = self.is_corrected[chosen] & (signs * scores < 0.7 * self.margins[chosen])
        missed = self._missed(scores, [goal.of_rows(chosen) for goal in self.goals])
        return (missed | is_narrow) & (signs != 0)

    def solved(self) -> RowModel:
        model, every = self.model, np.arange(len(self.rows))
        if self.is_corrected.any() and self.manner.plasticity >= _LEAST_PLASTICITY:
            chosen = every if _has_pairs(model) else self._near(model.exact_scores(self.rows))
            for part in np.array_split(chosen, 1 + len(chosen) // _MOST_ROWS * _has_trie(model)):
                weights, is_taught = self._weights(model, part), self.ranks[part] > Rank.GUESSED
                weights.learn(self.signs[part] * is_taught, self.manner.plasticity)
                model = weights.model()
        for _ in range(_ATTEMPTS):
            scores = model.exact_scores(self.rows)
            unmet = np.flatnonzero(self._unmet(scores, every).any(axis=1))
            if not len(unmet):
                break
            chosen = np.append(unmet, np.setdiff1d(self._near(scores), unmet))[:_MOST_ROWS]
            model = self._pushed(self._weights(model, chosen), chosen)
        return model

    def _near(self, scores: Array) -> Array:
        is_near = (self.signs != 0) & (self.signs * scores < _NEAR * self.scale)
        return np.flatnonzero(is_near.any(axis=1))

    def _pushed(self, weights: Weights, chosen: Array) -> RowModel:
        signs, margins, ranks = self.signs[chosen], self.margins[chosen], self.ranks[chosen]
        for _ in range(_ROUNDS):
            unmet = np.argwhere(self._unmet(weights.scores(), chosen))
            if not len(unmet):
                break
            # The highest rank goes last, so it holds even where not all can.
            for row, output in unmet[np.argsort(ranks[*unmet.T], kind="stable")].tolist():
                weights.push(row, output, int(signs[row, output]), margins[row, output])
        return weights.model()

    def _weights(self, model: RowModel, chosen: Array) -> Weights:
        rows, manner = self.rows[chosen], self.manner
        focus = np.ones(len(model.templates)) if manner.focus is None else manner.focus
        if isinstance(model, KernelModel):
            return TrieSums(model, rows, bits_of(model, rows), focus)
        assert isinstance(model, ExpandedModel)
        if self._moves_pairs():
            return Vectors(model, rows, focus, self._by_count(_SAFE_BITS))
        bits = bits_of(model, rows) if manner.bits is None else manner.bits[chosen]
        return TableSums(model, rows, bits)


def _has_pairs(model: RowModel) -> bool:
    return isinstance(model, ExpandedModel) and len(model.pairs.families) > 0


def _has_trie(model: RowModel) -> bool:
    return isinstance(model, KernelModel)


def _with_undo(changed: RowModel, model: RowModel, rows: Array) -> RowModel:
    first, before = model.uncorrected(), None
    if isinstance(first, ExpandedModel) and isinstance(changed, ExpandedModel):
        before = Undo.between((first.table, first.pairs), (changed.table, changed.pairs))
    if model.corrections:
        rows = np.vstack([rows, model.corrections.rows[:, : rows.shape[1]]])
    kept = before or getattr(first, "classifier", None)
    assert isinstance(kept, Undo | PSKE)
    return replace(changed, corrections=Corrections(kept, rows[:_KEPT_ROWS]))


def _with_screen(model: RowModel, rows: Array, goal: Goal, manner: Manner) -> RowModel:
    """A screen that is sure of a wrong answer is only made unsure, which harms no other row."""
    if not len(model.screen.conjunctions):
        return model
    if goal.code is not NO_OR_YES:  # it speaks for the first class, and no answer is its
        return model.exact() if model.corrections else model
    screen = ExpandedModel.of(model.templates, model.screen)
    signs, threshold = goal.signs()[:, 0], model.threshold
    leads = signs * sum(weights for _, weights in model.screen.subsets_of(rows))
    if not ((signs != 0) & (leads <= -threshold)).any() and not model.corrections:
        return model
    bits = bits_of(model, rows) if manner.bits is None else manner.bits
    sums = TableSums(screen, rows, bits, _SCREEN_SPREAD * manner.plasticity**2)
    # A correction goes well inside, so that the rows like it are left to the model too.
    bounds = -threshold * np.where(goal.ranks >= Rank.EARLIER, 0.4, 0.9)
    for _ in range(_ROUNDS):
        unmet = np.flatnonzero((signs != 0) & (signs * sums.scores()[:, 0] < bounds))
        if not len(unmet):
            return replace(model, screen=sums.table())
        for row in unmet.tolist():
            sums.push(row, 0, int(signs[row]), bounds[row] + 0.1 * threshold)
    return model.exact()
