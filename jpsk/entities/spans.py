"""Judging the proposed spans, and choosing the best that do not overlap.

The model's first output says whether a span is an entity, and the others which class it would have.
"""

import math
from typing import NamedTuple

import numpy as np

from jpsk.entities import pieces as p
from jpsk.entities.numbers import folded
from jpsk.entities.sure import NO_LABEL, sure_entity, sure_labels
from jpsk.jit import Array, i64, inner, jit_in_place, specialized, u64
from jpsk.kernel.scoring.pairs import (
    Pairs,
    PairScratch,
    find_blocks,
    pair_score,
    prefetch_blocks,
    prefetch_picks,
    square_sum,
)
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.scoring.table import WEIGHT_SCALE, Table, prefetch_cells, table_score
from jpsk.text.characters import character_table
from jpsk.text.symbols import EMPTY, extended

FIRST, LAST = range(2)
_WHERE = {
    "before-1": (FIRST, -2),
    "before": (FIRST, -1),
    "first": (FIRST, 0),
    "last": (LAST, 0),
    "after": (LAST, 1),
    "after+1": (LAST, 2),
    "after+2": (LAST, 3),
}


def _at(name: str, track: int, places: str) -> dict[str, tuple[int, int, int]]:
    return {f"{name}[{place}]": (track, *_WHERE[place]) for place in places.split()}


# Each template's track, the end of the span that it counts from, and its distance from that.
PLACES = {
    **_at("word", p.WORD, "before-1 before first last after after+1"),
    **_at("pos", p.POS, "before-1 before first last after after+1"),
    **_at("cluster", p.CLUSTER, "before-1 before first last after after+1 after+2"),
    **_at("family", p.FAMILY, "first last after"),
    **_at("group", p.GROUP, "before first last after"),
    **_at("shape", p.SHAPE, "before first last after"),
    **_at("first-char", p.FIRST_CHAR, "first"),
    **_at("last-char", p.LAST_CHAR, "last"),
    **_at("head-cluster", p.HEAD_CLUSTER, "after after+1"),
    **_at("after-run", p.AFTER_RUN, "last"),
    **_at("gap", p.GAP, "first after"),
    **_at("topic", p.TOPIC, "first"),
}
# These read the whole span: its words, its first and last characters, the piece before its last,
# the kinds of name in it, its runs of one part of speech and of one script, its length in pieces
# and in characters, and the scores that proposed it. The source is for training alone.
OF_SPAN = (
    *("whole", "prefix", "suffix-2", "suffix-3", "suffix-4", "word[last-1]", "cluster[last-1]"),
    *(
        "names",
        "pos-runs",
        "scripts",
        "length",
        "characters",
        "begins",
        "ends",
        "goes-on",
        "source",
    ),
)
TEMPLATES = *PLACES, *OF_SPAN
WHOLE, PREFIX, SUFFIX, _, _, INNER_WORD, INNER_CLUSTER = range(len(PLACES), len(PLACES) + 7)
NAMES, POS_RUNS, SCRIPTS, LENGTH, CHARACTERS, SCORES, _, _, SOURCE = range(
    INNER_CLUSTER + 1, len(TEMPLATES)
)
SUBSETS = (
    *(
        "whole",
        "whole word[after]",
        "whole word[before]",
        "whole gap[first]",
        "word[last] word[after]",
    ),
    *("word[before] word[first]", "word[last-1] word[last]", "suffix-3", "suffix-4"),
    *("begins", "ends", "goes-on"),
)
_MOST_PIECES, _MOST_CHARACTERS, SCORE_RANGE = 8, 14, 8
THRESHOLD = 0.35  # F1 is highest with the entities that are about half as likely as F1 itself
_KINDS = 255  # the bits of a shape that give its first and last characters' kinds
_TINY = 1e-30
_GAIN_SCALE = 1 << 20  # sums of integers do not depend on what else is in the batch
_PLACE_ROWS = np.array(list(PLACES.values()), np.int64)


@inner
def _fill_row(characters: Array, text: Array, values: Array, span: Array, row: Array) -> None:
    first, last = i64(span["first"]), i64(span["last"])
    for template in range(WHOLE):
        anchor = last if _PLACE_ROWS[template, 1] == LAST else first
        row[template] = values[_PLACE_ROWS[template, 0], u64(anchor + _PLACE_ROWS[template, 2])]
    whole, names, pos_runs, scripts, pos, script = EMPTY, p.NO_NAME, EMPTY, EMPTY, 0, 0
    for column in range(first, last + 1):
        whole = extended(whole, i64(values[p.WORD, u64(column)]))
        names |= i64(values[p.NAME, u64(column)])
        pos_before, pos = pos, i64(values[p.POS, u64(column)])
        script_before, script = script, i64(values[p.SHAPE, u64(column)]) & _KINDS
        pos_runs = pos_runs if pos == pos_before else extended(pos_runs, pos)
        scripts = scripts if script == script_before else extended(scripts, script)
    start, end = i64(values[p.START, u64(first)]), i64(values[p.END, u64(last)])
    row[WHOLE], row[NAMES], row[POS_RUNS], row[SCRIPTS] = whole, names, pos_runs, scripts
    row[LENGTH] = min(last - first + 1, _MOST_PIECES)
    row[CHARACTERS] = min(end - start, _MOST_CHARACTERS)
    prefix = suffix = EMPTY
    for size in range(1, 5):
        is_inside = size <= end - start
        if is_inside:
            suffix = extended(suffix, folded(characters, text[u64(end - size)]))
            if size <= 2:
                prefix = extended(prefix, folded(characters, text[u64(start + size - 1)]))
        if size > 1:
            row[SUFFIX + size - 2] = suffix * is_inside
    row[PREFIX], row[SOURCE] = prefix, 0
    row[INNER_WORD] = values[p.WORD, u64(last - 1)] * (first < last)
    row[INNER_CLUSTER] = values[p.CLUSTER, u64(last - 1)] * (first < last)
    for offset, score in enumerate((span["begins"], span["ends"], span["goes_on"])):
        step = min(max(score // WEIGHT_SCALE, -SCORE_RANGE), SCORE_RANGE)
        row[SCORES + offset] = 1 + SCORE_RANGE + step


def span_rows(text: Array, values: Array, spans: Array) -> Array:
    rows = np.empty((len(spans), len(TEMPLATES)), np.uint32)
    _fill_rows(character_table(), text, values, spans, rows)
    return rows


@jit_in_place
def _fill_rows(characters: Array, text: Array, values: Array, spans: Array, rows: Array) -> None:
    for number in range(len(spans)):
        _fill_row(characters, text, values, spans[number], rows[number])


class Judge(NamedTuple):
    """The model as compiled code takes it, with scratch space for one thread."""

    table: Table
    pairs: Pairs
    scratch: PairScratch
    characters: Array
    sure: Array
    rows: Array  # of the span in hand and the next, whose loads are under way

    @classmethod
    def of(cls, model: ExpandedModel, labels: tuple[str, ...]) -> Judge:
        rows = np.zeros((2, len(TEMPLATES)), np.uint32)
        tables = character_table(), sure_labels(labels)
        return cls(model.table, model.pairs, PairScratch.of(model.pairs), *tables, rows)


@inner
def _prepare(judge: Judge, text: Array, values: Array, span: Array, row: Array) -> None:
    _fill_row(judge.characters, text, values, span, row)
    prefetch_cells(judge.table, row)
    prefetch_blocks(judge.pairs.vocabulary, judge.scratch.lookups, row)


@inner
def _judged(judge: Judge, row: Array) -> tuple[float, int]:
    """How much likelier than THRESHOLD it is that a span is of its best class, and which."""
    pairs, scratch = judge.pairs, judge.scratch
    score = table_score(judge.table, row)
    square_sum(pairs, scratch.blocks, scratch.picks, scratch)
    probability = 1 / (1 + math.exp(-score - pair_score(pairs, scratch, 0)))
    if probability <= THRESHOLD:
        return 0.0, 0
    best, greatest, total = 0, 0.0, _TINY
    for label in range(len(pairs.bias) - 1):
        share = 1 / (1 + math.exp(-pair_score(pairs, scratch, 1 + label)))
        total += share
        if share > greatest:
            best, greatest = label, share
    return probability * greatest / total - THRESHOLD, best


@specialized
@jit_in_place
def choose_entities(
    judge: Judge, text: Array, values: Array, spans: Array, totals: Array, steps: Array, out: Array
) -> int:
    """Fill in the entities, and count them.

    `totals` and `steps` are zeros. For each column they get the greatest gain from there on, and
    the length and class of the entity that begins there to get it.
    """
    reach, pairs, scratch = len(totals) - 1, judge.pairs, judge.scratch
    for number in range(len(spans), -1, -1):
        row = judge.rows[number % 2]
        if number < len(spans):
            find_blocks(pairs.vocabulary, scratch.lookups, row, scratch.blocks)
            prefetch_picks(pairs.vectors, scratch.blocks, scratch.picks)
        if number > 0:
            _prepare(judge, text, values, spans[number - 1], judge.rows[1 - number % 2])
        gain, label = _judged(judge, row) if number < len(spans) else (0.0, 0)
        if gain > 0:
            first, stop = i64(spans[number]["first"]), i64(spans[number]["last"]) + 1
            while reach > first:
                reach -= 1
                totals[u64(reach)] = totals[u64(reach + 1)]
            total = totals[u64(stop)] + 1 + i64(gain * _GAIN_SCALE)
            if total > totals[u64(first)]:
                totals[u64(first)] = total
                steps[u64(first), 0], steps[u64(first), 1] = stop - first, label
    count = column = 0
    while column < len(totals) - 1:
        length, label = i64(steps[u64(column), 0]), i64(steps[u64(column), 1])
        if length == 0:
            length, label = sure_entity(judge.sure, values, column)
            if label == NO_LABEL or steps[u64(column + length - 1), 0] > 0:
                length = 0
        if length > 0:
            entity = out[u64(count)]
            entity["start"], entity["label"] = values[p.START, u64(column)], label
            entity["end"] = values[p.END, u64(column + length - 1)]
            count += 1
        column += max(length, 1)
    return count
