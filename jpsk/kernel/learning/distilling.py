"""Gathering the examples of a student: the gold ones, and those that several teachers label."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import RowModel


class Labelled(NamedTuple):
    rows: Array
    targets: Array  # as `ExpandedLearner.learn` takes them


def joined(parts: Iterable[tuple[Array, Array]]) -> Labelled:
    return Labelled(*map(np.concatenate, zip(*parts, strict=True)))


def mean_scores(teachers: Sequence[RowModel], rows: Array) -> Array:
    """One model's verdict on a rare feature depends on its seed, and that of several much less."""
    scores: Array = np.mean([teacher.exact_scores(rows) for teacher in teachers], axis=0)
    return scores


def repeating(is_gold: Array, times: int) -> Array:
    """The rows' numbers, with each gold one so many times."""
    return np.repeat(np.arange(len(is_gold)), np.where(is_gold, times, 1))
