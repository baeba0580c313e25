"""Logistic regression in the expanded form, f(X) = Σ_s w(s) of equation 6, in linear time.

The dual solvers find a coefficient for each example, at a cost that grows with the square of
their number. This learns the weights themselves, by AdaGrad, so it can take millions of rows.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.learning.adagrad import Step, Weights, descend, new_scratch
from jpsk.kernel.learning.notable import notable_subsets
from jpsk.kernel.lines import RANK, aligned
from jpsk.kernel.scoring.pairs import (
    MOST_FEATURES,
    VALUE_BITS,
    Pairs,
    no_pairs,
    numbered_families,
    widths_of,
)
from jpsk.kernel.scoring.row_models import ExpandedModel, checked_rows
from jpsk.kernel.scoring.rows import ABSENT
from jpsk.kernel.scoring.table import WEIGHT_SCALE, Table
from jpsk.kernel.sets import Vocabulary
from jpsk.progress import progress

_SLICE = 100_000  # rows between two updates of the progress bar, and chances for Ctrl-C
_COUNTED = 2_000_000  # rows; features are counted in a sample of more
_LEAST_USES = 2  # of a feature that gets a vector
_SAMPLE = 2000  # rows in which the heaviest subsets are sought
_RANDOM_START = 0.03  # for the commonest features alone: noise in a rare one would never wash out
_COMMON_SHARE = 0.002
_PRIOR = 1e-3  # AdaGrad's sums start here
_SETTLED = 1.0  # and here in a starting model, whose weights should not jump at the first step
_CLIPPED = 1e-5  # the share of the vectors' numbers that may be too large for int8


class ExpandedLearner:
    """Learns the weights of a row's subsets: a row has one integer for each template, 0 for none.

    `subsets` name the templates of each chosen conjunction, whose weights fill a table of
    2 ** `bits` cells. `pair_features` adds all pairs among the commonest features of some rows.

    >>> rows, either = [[1, 1], [1, 2], [2, 1], [2, 2]], [0, 1, 1, 0]
    >>> learner = ExpandedLearner(["a", "b"], subsets=[("a", "b")])
    >>> model = learner.learn(rows, either, passes=20).model()
    >>> (model.exact_scores(rows)[:, 0] > 0).tolist()
    [False, True, True, False]
    """

    def __init__(
        self,
        templates: Sequence[str],
        subsets: Sequence[Sequence[str]] = (),
        *,
        bits: int = 18,
        outputs: int = 1,
        seed: int = 0,
    ) -> None:
        if unknown := {name for subset in subsets for name in subset} - set(templates):
            raise InputError(f"{min(unknown)!r} is not one of the templates")
        if not (0 < len(templates) <= MOST_FEATURES and outputs > 0):
            raise InputError(f"a model has 1 to {MOST_FEATURES} templates, and an output or more")
        self.templates, self._random = tuple(templates), np.random.default_rng(seed)
        columns = [[self.templates.index(name) for name in subset] for subset in subsets]
        self._sample = np.zeros((0, len(templates)), np.uint32)
        self._adopt(Table.of(columns, bits if subsets else 1), no_pairs(outputs), _PRIOR)

    @classmethod
    def starting_from(
        cls, model: ExpandedModel, seed: int = 0, caution: Array | None = None
    ) -> ExpandedLearner:
        """A learner that goes on from a model's weights.

        `caution` is AdaGrad's starting sum for each of its vectors, and then for the centre.
        """
        learner = cls(model.templates, seed=seed)
        unit = _unit_of(model.pairs)
        vectors, centre, mix = model.pairs.vectors, model.pairs.centre, model.pairs.mix
        real = model.pairs._replace(vectors=vectors * unit, centre=centre * unit, mix=mix / unit**2)
        learner._adopt(model.table, real, _SETTLED)
        if caution is not None:
            learner._weights.vector_sums[:] = caution
        return learner

    def pairs_like(self, start: Pairs) -> Pairs:
        """The pairs so far, unrounded, on the scale of those that it started from."""
        learned, unit = self._weights, _unit_of(start)
        vectors, centre = learned.vectors[:-1] / unit, learned.vectors[-1] / unit
        mix, bias = learned.mix * unit**2, learned.bias.copy()
        return start._replace(vectors=vectors, centre=centre, mix=mix, bias=bias)

    def _adopt(self, table: Table, pairs: Pairs, prior: float) -> None:
        cells = np.column_stack([table.weights / WEIGHT_SCALE, np.ones(len(table.weights))])
        self._table, self._pairs, columns = table, pairs, range(len(pairs.families))
        self._weights = Weights(
            conjunctions=table.conjunctions,
            cells=cells.astype(np.float32),
            shift=table.shift,
            lookups=pairs.lookups(columns, columns),
            places=pairs.places,
            vocabulary=pairs.vocabulary,
            vectors=aligned(np.vstack([pairs.vectors, pairs.centre], dtype=np.float32)),
            vector_sums=np.full(len(pairs.vectors) + 1, prior, np.float32),
            mix=pairs.mix.astype(np.float32),
            bias=pairs.bias.copy(),
            output_sums=np.ones((len(pairs.bias), 2), np.float32),
        )

    def pair_features(
        self, rows: ArrayLike, most: int, families: Sequence[str] = ()
    ) -> ExpandedLearner:
        """Before learning, give a vector to each of the `most` commonest features of these rows.

        Templates that `families` names alike know the same values, which are then found faster.
        """
        rows = checked_rows(rows, len(self.templates))
        rows = rows[:: 1 + len(rows) // _COUNTED]
        if families and len(families) != len(self.templates):
            raise InputError("each template needs one family")
        numbers, places = numbered_families(self.templates, families or self.templates)
        keys, counts, widths = _commonest(rows, numbers, places, most)
        widest = places.max() + 1
        firsts = widest + np.cumsum(widths) - widths
        # There is a block of zeros at each end, so that no place in any block is out of bounds.
        vectors = np.zeros((2 * widest - 1 + widths.sum(), RANK), np.float32)
        is_common = (counts >= _COMMON_SHARE * len(rows)) & (keys.astype(np.uint32) != ABSENT)
        common = widest + np.flatnonzero(np.repeat(is_common, widths))
        vectors[common] = self._random.normal(0, _RANDOM_START, (len(common), RANK))
        empty = no_pairs(len(self._weights.bias))
        mix = self._random.choice([-0.25, 0.25], empty.mix.shape)
        mix[0] = np.resize([0.5, -0.5], RANK)  # squares of both signs, for weights of both
        table = Vocabulary.of(keys, firsts - 1).table
        pairs = Pairs(table, vectors, empty.centre, mix, empty.bias, numbers, places)
        self._adopt(self._table, pairs, _PRIOR)
        return self

    def learn(
        self,
        rows: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        passes: int = 1,
        rates: tuple[float, float] = (1.0, 1.0),
        dropout: float = 0.05,
        order: Array | None = None,
    ) -> ExpandedLearner:
        """Pass over the rows in random order. It may be called again, with more.

        `targets` are the probabilities of yes, of shape (rows,) or (rows, outputs); NaN says
        nothing. `weights` multiply each row's loss. The step's size goes evenly from the first
        of `rates` to the second. `dropout` is the share of features that a step leaves out of the
        pairs. `order` lists the rows of one pass, if they are not each row once.
        """
        rows = checked_rows(rows, len(self.templates))
        targets, weights = self._checked(len(rows), targets, weights)
        if not (0 <= dropout < 1 and passes >= 0 and min(rates) >= 0):
            raise InputError("dropout must be from 0 to below 1, and passes and rates at least 0")
        order = np.arange(len(rows)) if order is None else np.arange(len(rows))[order]
        total, done = passes * len(order), 0
        scratch = new_scratch(self._weights, int(self._random.integers(1, 1 << 62)))
        with progress(None, "training", total=total, unit=" examples", unit_scale=True) as bar:
            for _ in range(passes):
                shuffled = self._random.permutation(order)
                for start in range(0, len(order), _SLICE):
                    part = shuffled[start : start + _SLICE]
                    rate = np.interp((done + len(part) / 2) / total, (0, 1), rates)
                    step = Step(float(rate), float(dropout))
                    descend(self._weights, rows, targets, weights, part, step, scratch)
                    done += len(part)
                    bar.update(len(part))
        sample = rows[self._random.choice(order, min(len(order), _SAMPLE)), : len(self.templates)]
        self._sample = np.concatenate([sample, self._sample])[: 2 * _SAMPLE]
        return self

    def _checked(self, count: int, targets: Any, weights: Any) -> tuple[Array, Array]:
        outputs = len(self._weights.bias)
        targets = np.require(targets, np.float32, ["C", "W"])
        weights = np.require(np.ones(count) if weights is None else weights, np.float32, ["C", "W"])
        if targets.shape not in [(count, outputs), (count,)][: 1 + (outputs == 1)]:
            raise InputError(f"{count} rows do not match targets of shape {targets.shape}")
        if ((targets < 0) | (targets > 1)).any():
            raise InputError("targets must be probabilities, from 0 to 1")
        if weights.shape != (count,) or not (np.isfinite(weights) & (weights >= 0)).all():
            raise InputError("each row needs one weight, of at least 0")
        return targets.reshape(count, outputs), weights

    def model(self) -> ExpandedModel:
        """The weights so far, rounded to the integers that scoring takes."""
        learned = self._weights
        cells = np.clip(np.rint(learned.cells[:, 0] * WEIGHT_SCALE), -32767, 32767)
        table = self._table._replace(weights=cells.astype(np.int16))
        vectors, centre = learned.vectors[:-1], learned.vectors[-1]
        unit = (np.quantile(np.abs(vectors), 1 - _CLIPPED, axis=0) / 127).astype(np.float32)
        unit[unit < 1e-4] = 1e-4
        rounded = aligned(np.clip(np.rint(vectors / unit), -127, 127).astype(np.int8))
        mix, bias = learned.mix * unit**2, learned.bias.copy()
        pairs = self._pairs._replace(vectors=rounded, centre=centre / unit, mix=mix, bias=bias)
        notable = notable_subsets(self.templates, table, pairs, self._sample)
        return ExpandedModel(self.templates, table, pairs, *notable)


def _unit_of(pairs: Pairs) -> Array:
    """What a 1 on each axis of the vectors stands for in training, whose steps suit a mix of ±1."""
    unit: Array = np.sqrt(np.abs(pairs.mix).max(axis=0))
    unit[unit == 0] = 1
    return unit


def _commonest(
    rows: Array, families: Array, places: Array, most: int
) -> tuple[Array, Array, Array]:
    """The keys whose blocks come to `most` lines, with their uses for each line, and their widths.

    ABSENT gets a block too, which stays 0, because a key that is there is quicker to look up.
    """
    found, tallies = [], []
    for column, family in enumerate(families):
        values, counts = np.unique(rows[:, column], return_counts=True)
        found.append(family << VALUE_BITS | values)
        tallies.append(counts)
    keys, numbers = np.unique(np.concatenate(found), return_inverse=True)
    widths = widths_of(families, places)[keys >> VALUE_BITS]
    counts = np.bincount(numbers, np.concatenate(tallies)) / widths
    order = np.argsort(-counts, kind="stable")
    order = order[(counts[order] >= _LEAST_USES) & (np.cumsum(widths[order]) <= most)]
    return keys[order], counts[order], widths[order]
