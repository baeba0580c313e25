"""Scoring decisions about items, such as bunsetsu, that each take part in several.

A plain row looks up every value for every decision. Here an item's values are looked up once, and
a decision only adds up the lines that its templates pick from its items' blocks. The scores are
the same.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, jit_in_place, u32, u64
from jpsk.kernel.bits import assume, prefetch
from jpsk.kernel.lines import RANK
from jpsk.kernel.runs import copy_chunk
from jpsk.kernel.scoring.codes import decode
from jpsk.kernel.scoring.pairs import (
    LOOKUP_SIZE,
    PREFIX,
    Pairs,
    find_blocks,
    pair_score,
    prefetch_blocks,
    prefetch_lines,
    square_sum,
)
from jpsk.kernel.scoring.rows import RowScorer
from jpsk.kernel.sets import number_of, prefetch_number

SLOT = 24  # the most values that an item may have looked up
_SMALL = 32  # most of a decision's own values are flags and counts, which need no hashing
Reading = tuple[int, int] | None  # which of a decision's items a template reads, and which column


class ItemScorer(NamedTuple):
    """A decision sees a window of blocks: a SLOT for each of its items, and then its own."""

    is_usable: bool  # only a model that is all pairs can be scored so
    lookups: Array  # in an item
    rare: int  # how many of those, which come first, are likely to miss the cache
    own_lookups: Array  # in the values that belong to no item
    small_blocks: Array  # for each of those, the blocks of the values below _SMALL
    large: Array  # scratch for the look-ups of other values
    picks: Array
    blocks: Array  # a SLOT for each item
    window: Array


def item_scorer(
    scorer: RowScorer, readings: Sequence[Reading], rare_columns: Collection[int], items: int
) -> ItemScorer:
    """For up to `items` items. The templates that read None get their values in order."""
    pairs = scorer.pairs
    is_usable = len(pairs.families) > 0 and len(scorer.table.conjunctions) == 0
    readings = readings if is_usable else ()
    read = {at: (r[1], int(pairs.families[at])) for at, r in enumerate(readings) if r}
    templates = {key: template for template, key in read.items()}
    keys = sorted(templates, key=lambda key: key[0] not in rare_columns)[:SLOT]
    own = [template for template, reading in enumerate(readings) if not reading]
    first_own = SLOT * max((reading[0] + 1 for reading in readings if reading), default=0)
    is_usable &= len(keys) == len(templates)
    places = [
        SLOT * reading[0] + keys.index(read[at]) if reading else first_own + own.index(at)
        for at, reading in enumerate(readings if is_usable else ())
    ]
    own_lookups = pairs.lookups(range(len(own)), own)
    small_blocks = np.empty(len(own) * _SMALL, np.uint32)
    _fill_small_blocks(pairs.vocabulary, own_lookups, small_blocks)
    return ItemScorer(
        is_usable,
        lookups=pairs.lookups([column for column, _ in keys], [templates[key] for key in keys]),
        rare=sum(column in rare_columns for column, _ in keys),
        own_lookups=own_lookups,
        small_blocks=small_blocks,
        large=np.zeros(len(own), np.uint32),
        picks=pairs.picks(places) if is_usable else np.zeros((0, 2), np.uint32),
        blocks=np.empty(SLOT * items * is_usable, np.uint32),
        window=np.zeros(first_own + len(own), np.uint32),
    )


@jit_in_place
def _fill_small_blocks(vocabulary: Array, lookups: Array, blocks: Array) -> None:
    for place in range(len(blocks)):
        blocks[place] = number_of(vocabulary, lookups[place // _SMALL, PREFIX] | place % _SMALL) + 1


@inner
def look_up_items(pairs: Pairs, scorer: ItemScorer, table: Array) -> None:
    """Find the blocks of the items that are the table's rows."""
    rare = scorer.lookups[: scorer.rare]
    for item in range(len(table)):
        prefetch_blocks(pairs.vocabulary, rare, table[item])
    for item in range(len(table)):
        blocks = scorer.blocks[u64(SLOT * item) :]
        find_blocks(pairs.vocabulary, scorer.lookups, table[item], blocks)
        prefetch_lines(pairs.vectors, rare, blocks)


@inline
def score_items(model: RowScorer, scorer: ItemScorer, items: Array, own_values: Array) -> float:
    """The first output of a decision about these items. `best_class` then reads the rest."""
    window, vocabulary, own = scorer.window, model.pairs.vocabulary, scorer.own_lookups
    assume(own.shape[1] == LOOKUP_SIZE)
    first_own = u64(len(window) - len(own))
    for slot in range(i64(first_own // u64(SLOT))):
        done, start = 0, SLOT * i64(items[slot])
        while done < SLOT:
            done += copy_chunk(window, SLOT * slot + done, scorer.blocks, start + done)
    large, count = scorer.large, u64(0)
    for index in range(len(own)):
        value = u32(own_values[index])
        # A large value reads some other's block for now.
        window[first_own + u64(index)] = scorer.small_blocks[index * _SMALL + (value & _SMALL - 1)]
        large[count] = index
        count += u64(value >= _SMALL)
    for index in large[:count]:
        prefetch_number(vocabulary, own[index, PREFIX] | i64(own_values[index]))
    for index in large[:count]:
        block = number_of(vocabulary, own[index, PREFIX] | i64(own_values[index])) + 1
        window[first_own + u64(index)] = block
        prefetch(model.pairs.vectors, u64(block * RANK))
    square_sum(model.pairs, window, scorer.picks, model.pair_scratch)
    return float(pair_score(model.pairs, model.pair_scratch, 0))


@inline
def best_class(model: RowScorer, code: Array) -> int:
    """`decode` on the outputs after the first. A first class with no loss needs only its own."""
    is_first = True
    for output in range(code.shape[1]):
        if code[0, output]:
            is_first &= (
                code[0, output] * pair_score(model.pairs, model.pair_scratch, 1 + output) >= 1
            )
    if is_first:
        return 0
    for output in range(1, len(model.scores)):
        model.scores[output] = pair_score(model.pairs, model.pair_scratch, output)
    return decode(code, model.scores[1:])
