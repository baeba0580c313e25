"""Proposing spans. Three tables score each gap between pieces: whether an entity begins there,
whether one ends, and whether one goes on. Few spans are likely by all three.
"""

import math

import numpy as np

from jpsk.entities import pieces as p
from jpsk.jit import Array, i64, inline, jit_in_place, specialized, u64
from jpsk.kernel.scoring.table import WEIGHT_SCALE, Table, table_scores
from jpsk.trees.tracks import around_gap

BEGINS, ENDS, GOES_ON = range(3)
QUESTIONS = "begins", "ends", "goes-on"
LONGEST = 24  # pieces in an entity
# A span's first and last columns, and the scores of its beginning, its end and its weakest gap.
SPAN = np.dtype([(name, "i4") for name in ("first", "last", "begins", "ends", "goes_on")])
_SLICE = 1024  # gaps that are scored together, within the processor's first cache
_LEAST = -6 * WEIGHT_SCALE  # the least log-probability of a span that is worth a closer look
_SURE = 8 * WEIGHT_SCALE
_STEP_BITS = 8
_LOG_SIGMOID = np.array(
    [
        -WEIGHT_SCALE * math.log1p(math.exp(-score / WEIGHT_SCALE))
        for score in range(-_SURE, _SURE + 1, 1 << _STEP_BITS)
    ]
).astype(np.int64)


PLACES = {
    **around_gap("word", p.WORD, -2, -1, 1, 2),
    **around_gap("pos", p.POS, -2, -1, 1, 2, 3),
    **around_gap("cluster", p.CLUSTER, -2, -1, 1, 2, 3),
    **around_gap("group", p.GROUP, -2, -1, 1, 2),
    **around_gap("shape", p.SHAPE, -2, -1, 1, 2),
    **around_gap("ending", p.ENDING, -1, 1),
    **around_gap("last-char", p.LAST_CHAR, -1, 1),
    **around_gap("quote", p.QUOTE, -1, 1),
    **around_gap("gap", p.GAP, 1),
    **around_gap("names", p.RUN_NAMES, -1),
    **around_gap("head", p.HEAD, 1),
    **around_gap("head-cluster", p.HEAD_CLUSTER, 1),
    **around_gap("after-run", p.AFTER_RUN, 1),
}
TEMPLATES = tuple(PLACES)
_TRACKS, _OFFSETS = np.array(list(PLACES.values())).T
_SHARED = (
    *("word[-1]", "word[+1]", "cluster[-1]", "cluster[+1]", "pos[-1] pos[+1]"),
    "shape[-1] gap[+1] shape[+1]",
)
SUBSETS = (
    (
        *_SHARED,
        *("word[+2]", "cluster[+2]", "cluster[+3]", "head[+1]", "head-cluster[+1] pos[+1]"),
        *("word[+1] word[+2]", "pos[+1] pos[+2] pos[+3]", "group[-1] group[+1]", "ending[+1]"),
        *("shape[+1] word[-1]", "shape[+1] group[+1]"),
        *(
            "pos[-2] word[-1] pos[+1]",
            "shape[+1] after-run[+1]",
            "gap[+1] word[+1]",
        ),
    ),
    (
        *_SHARED,
        *("word[-2]", "cluster[-2]", "cluster[+2]", "names[-1] cluster[-1]", "names[-1] pos[+1]"),
        *("word[-2] word[-1]", "pos[-2] word[-1]", "group[-1] group[+1]", "ending[-1]"),
        *("shape[-1] word[+1]", "shape[-1] group[-1]"),
        *("pos[-1] word[+1] pos[+2]", "last-char[-1]", "word[-1] gap[+1]"),
    ),
    (
        *_SHARED,
        *("word[-1] word[+1]", "pos[-1] word[+1]", "word[-1] pos[+1]", "gap[+1] pos[+1]"),
        *("group[-2] group[-1]", "group[+1] group[+2]", "quote[-1] quote[+1]", "head-cluster[+1]"),
        *("pos[-2] word[-1] pos[+1]", "pos[-1] word[+1] pos[+2]", "names[-1] group[+1]"),
        "last-char[+1]",
    ),
)


def gap_rows(values: Array, columns: Array) -> Array:
    """The features of the gap before each of these columns."""
    return values[_TRACKS, columns[:, None] + _OFFSETS]


def gap_scores(tables: tuple[Table, Table, Table], values: Array, width: int) -> Array:
    """By question and column, the score of the gap before it, times WEIGHT_SCALE."""
    scores, buckets = np.empty((len(QUESTIONS), width), np.int32), np.empty(_SLICE, np.uint32)
    starts = _TRACKS * values.shape[1] + _OFFSETS + p.MARGIN
    _score_gaps(tables, values.ravel(), starts, buckets, scores)
    return scores


@specialized
@jit_in_place
def _score_gaps(
    tables: tuple[Table, Table, Table], values: Array, starts: Array, buckets: Array, scores: Array
) -> None:
    stop = scores.shape[1] - p.MARGIN + 1
    for first in range(p.MARGIN, stop, _SLICE):
        for question in range(len(tables)):
            totals = scores[question, first : min(first + _SLICE, stop)]
            table_scores(tables[question], values[first - p.MARGIN :], starts, buckets, totals)


def likely_spans(values: Array, scores: Array) -> Array:
    """SPAN records, in the order of their first columns."""
    spans = np.empty(scores.shape[1], SPAN)
    while (count := _propose(values[p.POS], scores, spans)) > len(spans):
        spans = np.empty(count, SPAN)
    return spans[:count]


@inline
def _log_probability(score: int) -> int:
    return _LOG_SIGMOID[u64(min(max(score, -_SURE), _SURE) + _SURE >> _STEP_BITS)]


@specialized
@jit_in_place
def _propose(pos: Array, scores: Array, spans: Array) -> int:
    """Count the likely spans, and fill in those that there is room for."""
    count = 0
    for first in range(p.MARGIN, scores.shape[1] - p.MARGIN):
        begins, weakest = i64(scores[BEGINS, first]), i64(_SURE)
        so_far = _log_probability(begins)
        for last in range(first, first + LONGEST):
            if last > first:
                weakest = min(weakest, i64(scores[GOES_ON, u64(last)]))
            left = so_far + _log_probability(weakest) - _LEAST
            if left < 0 or pos[u64(last)] == p.EDGE:
                break
            ends = scores[ENDS, u64(last + 1)]
            if left + _log_probability(ends) >= 0:
                if count < len(spans):
                    span = spans[u64(count)]
                    span["first"], span["last"], span["goes_on"] = first, last, weakest
                    span["begins"], span["ends"] = begins, ends
                count += 1
    return count
