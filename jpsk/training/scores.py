"""Percentages with their intervals."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array

_RESAMPLES = 1000


class Score(NamedTuple):
    """A percentage, and its 95% interval from resampling the sentences."""

    value: float
    low: float
    high: float


def bootstrap(
    counts: Sequence[Sequence[float]] | Array, measure: Callable[[Array], float]
) -> Score:
    """`counts` has a row for each sentence, and `measure` reads their sum."""
    table, random = np.array(counts, float), np.random.default_rng(0)
    samples = [
        measure(
            np.bincount(random.integers(len(table), size=len(table)), minlength=len(table)) @ table
        )
        for _ in range(_RESAMPLES)
    ]
    values = measure(table.sum(axis=0)), *np.percentile(samples, [2.5, 97.5])
    return Score(*(round(100 * float(value), 3) for value in values))


def share(counts: Sequence[Sequence[float]]) -> Score:
    return bootstrap(counts, lambda total: total[0] / max(total[1], 1))


def f1(gold: Sequence[Collection[object]], found: Sequence[Collection[object]]) -> Score:
    pairs = zip(gold, found, strict=True)
    return share([(2 * len(set(a) & set(b)), len(a) + len(b)) for a, b in pairs])
