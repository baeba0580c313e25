"""What the model says of each gap in a block of text: whether to cut, and how sure it is."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner, u64
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.kernel.scoring.rows import RowScorer, score_exactly
from jpsk.kernel.scoring.table import WEIGHT_SCALE, table_scores
from jpsk.segmenter.features import FAR_KIND, FIRST_GAP, KIND, Featurizer, fill_row, must_cut
from jpsk.segmenter.lattice import BLOCK


class Cutter(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    featurizer: Featurizer
    scorer: RowScorer
    slope: float  # with the intercept, what turns a score into log-odds
    intercept: float
    cuts: Array  # 1 where a word ends before the unit
    totals: Array
    gaps: Array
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
        row=np.zeros(len(featurizer.columns), np.uint32),
        user_choices=np.zeros((2, BLOCK), np.int32),
    )


@inline
def decide_gaps(cutter: Cutter, count: int) -> None:
    """Set the cuts of the `count` units that the featurizer holds."""
    featurizer, tracks, scorer = cutter.featurizer, cutter.featurizer.tracks, cutter.scorer
    totals, gaps = cutter.totals[: count - FIRST_GAP], cutter.gaps
    table_scores(scorer.table, featurizer.values, featurizer.columns, gaps, totals)

    before, after = tracks[FAR_KIND, FIRST_GAP - 1 :], tracks[KIND, FIRST_GAP:]
    cuts, sure = cutter.cuts[FIRST_GAP:], np.int32(min(scorer.threshold * WEIGHT_SCALE, 2.0**30))
    for gap in range(len(totals)):
        totals[gap] = sure + 1 if must_cut(before[gap], after[gap]) else totals[gap]
        cuts[gap] = totals[gap] > 0
    if sure == 0:  # the table is the whole model
        return
    unsure = u64(0)
    for gap in range(len(totals)):
        gaps[unsure] = gap
        unsure += u64(abs(totals[gap]) < sure)
    for index in range(unsure):
        fill_row(featurizer, gaps[index] + FIRST_GAP, cutter.row)
        cuts[gaps[index]] = score_exactly(cutter.scorer, cutter.row) > 0


@inner
def log_odds(cutter: Cutter, gap: int) -> float:
    """The model's log-odds of a cut, at a gap that no rule decides."""
    fill_row(cutter.featurizer, gap, cutter.row)
    return cutter.slope * score_exactly(cutter.scorer, cutter.row) + cutter.intercept
