"""What the model says of each gap in a block of text: whether to cut, and how sure it is."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner, u64
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.kernel.scoring.rows import RowScorer, score_exactly
from jpsk.kernel.scoring.table import WEIGHT_SCALE, table_scores
from jpsk.segmenter.features import FIRST_GAP, MUST_CUT, NO_RULE, RULE, Featurizer, fill_row
from jpsk.segmenter.lattice import BLOCK

_COLUMN = BLOCK + 16
_FEW = 2  # gaps, which are quicker to score one by one


class Cutter(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    featurizer: Featurizer
    scorer: RowScorer
    slope: float  # with the intercept, what turns a score into log-odds
    intercept: float
    cuts: Array  # 1 where a word ends before the unit
    totals: Array
    gaps: Array
    buckets: Array
    gathered: Array
    gathered_starts: Array
    row: Array
    user_choices: Array  # two rows of scratch for `weigh_user_words`


def new_cutter(featurizer: Featurizer, model: RowModel, calibration: Array) -> Cutter:
    slope, intercept = calibration.tolist()
    return Cutter(
        featurizer,
        model.compiled(),
        slope,
        intercept,
        cuts=np.ones(BLOCK + 1, np.uint32),
        totals=np.zeros(BLOCK, np.int32),
        gaps=np.zeros(BLOCK, np.uint32),
        buckets=np.zeros(BLOCK, np.uint32),
        gathered=np.empty(len(featurizer.columns) * _COLUMN, np.uint32),
        gathered_starts=np.arange(len(featurizer.columns), dtype=np.uint32) * np.uint32(_COLUMN),
        row=np.zeros(len(featurizer.columns), np.uint32),
        user_choices=np.zeros((2, BLOCK), np.int32),
    )


@inline
def decide_gaps(cutter: Cutter, count: int) -> None:
    """Set the cuts of the `count` units that the featurizer holds."""
    featurizer, tracks, scorer = cutter.featurizer, cutter.featurizer.tracks, cutter.scorer
    totals, gaps = cutter.totals[: count - FIRST_GAP], cutter.gaps
    table_scores(scorer.screen, featurizer.values, featurizer.columns, cutter.buckets, totals)

    cuts, sure = cutter.cuts[FIRST_GAP:], np.int32(min(scorer.threshold * WEIGHT_SCALE, 2.0**30))
    rules, is_unsure = tracks[RULE, FIRST_GAP:], cutter.buckets
    for gap in range(len(totals)):
        total, is_open = totals[gap], rules[gap] == NO_RULE
        cuts[gap] = (is_open & (total > 0)) | (rules[gap] == MUST_CUT)
        is_unsure[gap] = is_open & (-sure < total) & (total < sure)
    if sure == 0:  # the table is the whole model
        return
    unsure = u64(0)
    for gap in range(len(totals)):
        gaps[unsure] = gap
        unsure += u64(is_unsure[gap])
    if unsure > _FEW and scorer.is_expanded and not len(scorer.pairs.families):
        _decide_by_table(cutter, gaps[:unsure], cuts)
        return
    for index in range(unsure):
        fill_row(featurizer, gaps[index] + FIRST_GAP, cutter.row)
        cuts[gaps[index]] = score_exactly(cutter.scorer, cutter.row) > 0


@inline
def _decide_by_table(cutter: Cutter, gaps: Array, cuts: Array) -> None:
    """The gaps' rows are gathered, so that all their cache misses overlap."""
    values, totals = cutter.featurizer.values, cutter.totals[: len(gaps)]
    for column, first in enumerate(cutter.featurizer.columns):
        gathered = cutter.gathered[cutter.gathered_starts[column] :]
        for index in range(len(gaps)):
            gathered[index] = values[first + gaps[index]]
    table_scores(
        cutter.scorer.table, cutter.gathered, cutter.gathered_starts, cutter.buckets, totals
    )
    for index in range(len(gaps)):
        cuts[gaps[index]] = totals[index] > 0


@inner
def log_odds(cutter: Cutter, gap: int) -> float:
    """The model's log-odds of a cut, at a gap that no rule decides."""
    fill_row(cutter.featurizer, gap, cutter.row)
    return cutter.slope * score_exactly(cutter.scorer, cutter.row) + cutter.intercept
