"""Scoring rows, which are feature sets with one value for each template, in compiled code.

A feature is a template's number and a uint32 value. Columns whose templates have the same name
share their features, which makes a bag of values. A row may end with more columns, which only
a screen reads.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, jit_in_place, u64
from jpsk.kernel.scoring.loops import score_set
from jpsk.kernel.scoring.pairs import VALUE_BITS, Pairs, PairScratch, pair_scores
from jpsk.kernel.scoring.table import Table, table_score
from jpsk.kernel.sets import Sets, number_set, offsets_of

ABSENT = 0  # a column with this value adds no feature, though a table's subset may name it


class RowScorer(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread.

    Both kinds of model have this one form, with the other kind's parts empty, so that a stage's
    loops are compiled once.
    """

    is_expanded: bool  # whether the score is the table's and the pairs', or the classifier's
    screen: Table
    threshold: float  # the screen's score alone decides where it is at least this far from 0
    table: Table
    pairs: Pairs
    vocabulary: Array
    classifier: Any
    prefixes: Array
    features: Array
    numbers: Array
    pair_scratch: PairScratch
    scores: Array


def prefixes_of(templates: Sequence[str]) -> Array:
    """What turns each column's value into a feature."""
    firsts: dict[str, int] = {}
    numbers = [firsts.setdefault(name, column) for column, name in enumerate(templates)]
    return np.array(numbers, np.int64) << VALUE_BITS


def sets_of(templates: Sequence[str], rows: Array) -> Sets:
    rows = rows[:, : len(templates)]
    present = rows != ABSENT
    return Sets((prefixes_of(templates) | rows)[present], offsets_of(present.sum(axis=1)))


@inline
def _list_features(prefixes: Array, row: Array, features: Array) -> int:
    """Write a row's features, and return their number."""
    count = u64(0)
    for column, prefix in enumerate(prefixes):
        features[count] = prefix | i64(row[column])
        count += u64(row[column] != ABSENT)
    return i64(count)


@inner
def score_exactly(scorer: RowScorer, row: Array) -> float:
    """Fill scorer.scores, and return the first."""
    if scorer.is_expanded:
        pair_scores(scorer.pairs, row, scorer.pair_scratch, scorer.scores)
        scorer.scores[0] += table_score(scorer.table, row)
    else:
        features = scorer.features[: _list_features(scorer.prefixes, row, scorer.features)]
        numbers = scorer.numbers[0]
        size = number_set(scorer.vocabulary, features, scorer.numbers[1], numbers)
        score_set(scorer.classifier, numbers[:size], scorer.scores)
    return scorer.scores[0]


@inner
def score_row(scorer: RowScorer, row: Array) -> float:
    """The first score: a screen's where that is sure of the sign, and else the exact one."""
    guess = table_score(scorer.screen, row)
    return guess if abs(guess) >= scorer.threshold else score_exactly(scorer, row)


@jit_in_place
def score_rows(scorer: RowScorer, rows: Array, scores: Array) -> None:
    for index in range(len(rows)):
        score_exactly(scorer, rows[index])
        for output, score in enumerate(scorer.scores):
            scores[index, output] = score
