"""How likely a cut is at each place in a text, by the model's exact scores."""

import numpy as np

from jpsk.jit import Array, jit_in_place, u64
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.scoring.table import WEIGHT_SCALE, table_scores
from jpsk.segmenter.cutter import Cutter, log_odds
from jpsk.segmenter.features import FIRST_GAP, KIND, MUST_CUT, MUST_JOIN, RULE, WHOLE, fill_block
from jpsk.text.characters import SPACE
from jpsk.text.codes import to_codes
from jpsk.text.units import PADDING


def cut_probabilities(cutter: Cutter, text: str) -> Array:
    """For each offset from 0 to the text's length. It is 0 or 1 where a rule decides."""
    scorer, odds = cutter.scorer, np.full(len(text) + 1, -np.inf)
    has_pairs = len(scorer.pairs.families) or scorer.pairs.bias[0]
    is_table = scorer.is_expanded and not has_pairs and (cutter.featurizer.masks == WHOLE).all()
    _fill_log_odds(cutter, bool(is_table), to_codes(text), odds)
    return sigmoid(odds)


@jit_in_place
def _fill_log_odds(cutter: Cutter, is_table: bool, text: Array, odds: Array) -> None:
    """A model that is only a table scores all of a block's gaps at once."""
    featurizer, totals, start = cutter.featurizer, cutter.totals, 0
    kinds, rules = featurizer.tracks[KIND], featurizer.tracks[RULE]
    while start < len(text):
        count, start = fill_block(featurizer, text, start)
        if is_table:
            values, columns = featurizer.values, featurizer.columns
            own = totals[: count - FIRST_GAP]
            table_scores(cutter.scorer.table, values, columns, cutter.buckets, own)
        for gap in range(PADDING, count):
            before, place = u64(gap - 1), u64(featurizer.starts[gap])
            if gap == PADDING or rules[gap] == MUST_CUT:
                if kinds[before] != SPACE or kinds[gap] != SPACE:
                    odds[place] = np.inf
            elif rules[gap] == MUST_JOIN:
                continue
            elif is_table:
                score = totals[u64(gap - FIRST_GAP)] / WEIGHT_SCALE
                odds[place] = cutter.slope * score + cutter.intercept
            else:
                odds[place] = log_odds(cutter, gap)
