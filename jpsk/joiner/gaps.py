"""Deciding where each long word begins: one decision for each gap between tokens."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inner, u64
from jpsk.joiner import tokens as t
from jpsk.kernel.scoring.table import Table, table_scores
from jpsk.trees.tracks import around_gap

_SLICE = 1024  # gaps that are scored together, within the processor's first cache


PLACES = {
    **around_gap("word", t.WORD, -3, -2, -1, 1, 2, 3),
    **around_gap("base", t.BASE, -1, 1, 2, 3),
    **around_gap("pair", t.PAIR, -3, -2, -1, 1),
    **around_gap("pos", t.POS, -3, -2, -1, 1, 2, 3),
    **around_gap("form", t.FORM, -2, -1, 1, 2, 3),
    **around_gap("major", t.MAJOR, -2, -1, 1),
    **around_gap("shape", t.SHAPE, -2, -1, 1, 2),
    **around_gap("first-char", t.FIRST_CHAR, 1),
    **around_gap("last-char", t.LAST_CHAR, -1, 1),
    **around_gap("before-run", t.BEFORE_RUN, -1),
    **around_gap("after-run", t.AFTER_RUN, 1),
}
TEMPLATES = tuple(PLACES)
_TRACKS, _OFFSETS = np.array(list(PLACES.values())).T
SUBSETS = (
    # Compound nouns and verbs
    "major[-1] major[+1]",
    "pos[-1] pos[+1]",
    "form[-1] form[+1]",
    "major[-2] major[-1] major[+1]",
    "pos[-2] pos[-1] pos[+1]",
    "pos[-1] pos[+1] pos[+2]",
    "pos[-1] pos[+1] before-run[-1]",
    "pos[-1] pos[+1] after-run[+1]",
    "word[-1]",
    "word[+1]",
    "word[-1] major[+1]",
    "word[-1] pos[+1]",
    "major[-1] base[+1]",
    "form[-1] word[+1]",
    "word[-1] major[+1] after-run[+1]",
    "word[-2] pos[-1] major[+1]",
    "pos[-2] word[-1] major[+1]",
    "major[-1] word[+1] pos[+2]",
    "major[-1] pos[+1] word[+2]",
    # Rare words, by their spelling
    "shape[-1] shape[+1]",
    "shape[-1] pos[+1]",
    "pos[-1] shape[+1]",
    "last-char[-1] pos[+1]",
    "pos[-1] first-char[+1]",
    "pos[-1] last-char[+1]",
    "shape[-2] word[-1] shape[+1]",
    "shape[-1] word[+1] shape[+2]",
    # Set phrases, of up to five tokens
    "word[-1] base[+1]",
    "form[-2] word[-1] base[+1]",
    "word[-1] word[+1] pos[+2]",
    "word[-1] word[+1] word[+2]",
    "pair[-1] form[+2]",
    "pair[-2] pos[+1]",
    "pair[-2] base[+1]",
    "pair[-2] pair[+1]",
    "pair[-3] pair[-1]",
    "pair[-3] word[-1] pos[+1]",
    "word[-1] pair[+1]",
    "form[-1] pair[+1]",
    "pair[+1] base[+3]",
    "word[-1] pair[+1] base[+3]",
)


def gap_rows(table: t.TokenTable, tokens: Array) -> Array:
    """The features of the gap before each of these tokens."""
    return table.values[_TRACKS, table.columns[tokens, None] + _OFFSETS]


class GapScorer(NamedTuple):
    """The weights, and scratch space for one token table."""

    weights: Table
    values: Array  # the table's own, flat
    starts: Array  # where each template finds the first gap's value
    buckets: Array
    scores: Array


def gap_scorer(weights: Table, table: t.TokenTable) -> GapScorer:
    width = table.values.shape[1]
    starts, buckets = _TRACKS * width + _OFFSETS + t.MARGIN, np.empty(_SLICE, np.uint32)
    return GapScorer(weights, table.values.ravel(), starts, buckets, np.empty(width, np.int32))


@inner
def find_beginnings(scorer: GapScorer, table: t.TokenTable, begins: Array) -> None:
    """Mark the tokens that begin a long word."""
    count = table.columns[len(begins) - 1] + 1 - t.MARGIN if len(begins) else 0
    for first in range(0, count, _SLICE):
        scores = scorer.scores[first : min(first + _SLICE, count)]
        table_scores(scorer.weights, scorer.values[first:], scorer.starts, scorer.buckets, scores)
    for token in range(len(begins)):
        score = scorer.scores[u64(table.columns[token] - t.MARGIN)]
        begins[token] = table.must_begin[token] | (score > 0)
