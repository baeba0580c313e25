"""What the dictionary says about each gap: the cheapest ways to cut there, and not to.

Gap i lies before unit i. An edge is a word's cost above its description, so that the minimum of
several sums also tells which word won:

    bits 12-17 cost | bits 9-11 length, up to 7 | bits 7-8 rarity | bits 0-6 word class

The loops avoid branches, which text would make unpredictable. A result is written down, and
then kept or not by moving a counter.
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, u32, u64, view
from jpsk.lexicon.trie import BASE, CONTENT, LABEL_MASK, VALUE_SHIFT, WordTrie, label_of
from jpsk.text.characters import KATAKANA

RARITY_SHIFT, LENGTH_SHIFT, COST_SHIFT = 7, 9, 12
CLASS_MASK, MAX_LENGTH, MAX_COST = (1 << RARITY_SHIFT) - 1, 7, 63
DESCRIPTION_MASK = (1 << COST_SHIFT) - 1
BLOCK = 4096  # units; BLOCK × MAX_COST, shifted, stays below NO_EDGE
NO_EDGE = (1 << 30) - 1
MAX_LEAD = 40
UNSPANNED = 2 * MAX_LEAD + 1  # the margin of a gap that no word lies across
_SHORT = 4  # words up to this length have a row of edges each
_MARGIN = 8  # spare columns on both sides, so that no loop needs an edge case
_WIDTH = BLOCK + 2 * _MARGIN


class Dictionary(NamedTuple):
    trie: WordTrie  # a value is an edge whose length bits are 0
    unknown: Array  # the edge of one unit that is no word, by kind
    runs: Array  # the edge of a whole run of digits, letters or katakana, by kind


class Lattice(NamedTuple):
    """Scratch space. Columns are unit numbers plus _MARGIN."""

    rows: Array
    long_words: Array  # start, length and edge of those longer than _SHORT


# The rows. First come the short words' edges by length less one, in their first unit's column.
# Of the longer words that start or end at a gap, the longest is kept.
_STARTING, _STARTING_LENGTH, _ENDING, _ENDING_LENGTH = range(_SHORT, _SHORT + 4)
_FORWARD, _BACKWARD, _ACROSS, _LABELS, _WALKERS, _VALUES, _BASES = range(_SHORT + 4, _SHORT + 11)


def new_lattice() -> Lattice:
    rows = np.zeros((_BASES + 1, _WIDTH), np.int32)
    rows[:_SHORT] = NO_EDGE
    return Lattice(rows, np.zeros((2 * BLOCK, 3), np.int32))


@inline
def _edge(value: int, length: int) -> int:
    """A trie's 16-bit value has the cost straight above the rarity, with no room for a length."""
    description = value & ((1 << LENGTH_SHIFT) - 1)
    cost = (value >> LENGTH_SHIFT) & MAX_COST
    return cost << COST_SHIFT | min(length, MAX_LENGTH) << LENGTH_SHIFT | description


@view
def _row(lattice: Lattice, row: int, shift: int = 0) -> Array:
    return lattice.rows[row, _MARGIN + shift :]


@inline
def _add_long_word(lattice: Lattice, count: int, start: int, length: int, edge: int) -> int:
    if count == len(lattice.long_words):  # only a word list of nested repeats gets here
        return count
    lattice.long_words[count, 0], lattice.long_words[count, 1] = start, length
    lattice.long_words[count, 2] = edge
    return count + 1


@inner
def find_edges(dictionary: Dictionary, codes: Array, kinds: Array, lattice: Lattice) -> int:
    """Fill in the edges, and return the number of long words.

    All the walks through the trie take their first step, then the survivors their second, and so
    on. The steps of one round do not depend on each other, so their cache misses overlap.
    """
    count, cells = len(codes), dictionary.trie.cells
    labels, walkers, bases = _row(lattice, _LABELS), _row(lattice, _WALKERS), _row(lattice, _BASES)
    values = _row(lattice, _VALUES)
    for row in range(1, _SHORT):
        edges = _row(lattice, row)
        for unit in range(count):
            edges[unit] = NO_EDGE
    for unit in range(count):
        labels[unit], walkers[unit] = label_of(dictionary.trie, codes[unit]), unit
        bases[unit] = cells[0, BASE]
    labels[count] = 0

    alive, length, long_count = count, 0, 0
    while alive:
        next_labels, edges = labels[length:], _row(lattice, min(length, _SHORT - 1))
        length += 1
        for walker in range(alive):
            start = u32(walkers[walker])
            label = u32(next_labels[start])
            cell = u32(bases[walker]) + label
            matches = -i64(cells[cell, CONTENT] & LABEL_MASK == label)
            values[walker] = (cells[cell, CONTENT] >> VALUE_SHIFT) & matches
            bases[walker] = cells[cell, BASE] & matches
        if length <= _SHORT:
            for walker in range(alive):
                missing = NO_EDGE & -i64(values[walker] == 0)
                edges[u32(walkers[walker])] = _edge(values[walker], length) | missing
        else:
            for walker in range(alive):
                if values[walker]:
                    edge = _edge(values[walker], length)
                    long_count = _add_long_word(lattice, long_count, walkers[walker], length, edge)
        if length > 1:  # nearly every walk survives its first step
            survivors = u64(0)
            for walker in range(alive):
                base = bases[walker]
                walkers[survivors], bases[survivors] = walkers[walker], base
                survivors += u64(base != 0)
            alive = i64(survivors)
    return _add_unknown_words(dictionary, kinds, lattice, long_count)


@inline
def _add_unknown_words(dictionary: Dictionary, kinds: Array, lattice: Lattice, longs: int) -> int:
    singles, changes = _row(lattice, 0), _row(lattice, _WALKERS)
    runs, previous = u64(0), u32(0)
    for unit, kind in enumerate(kinds):
        fallback = _edge(i64(dictionary.unknown[kind]), 1)
        singles[unit] = fallback if singles[unit] == NO_EDGE else singles[unit]
        changes[runs] = unit
        runs += u64((kind != previous) & (min(kind, previous) <= KATAKANA))
        previous = kind
    for run in range(1, i64(runs)):
        start, length = changes[run - 1], changes[run] - changes[run - 1]
        if kinds[start] <= KATAKANA and length > 1:
            edge = _edge(i64(dictionary.runs[kinds[start]]), length)
            if length > _SHORT:
                longs = _add_long_word(lattice, longs, start, length, edge)
            elif _row(lattice, length - 1)[start] == NO_EDGE:
                _row(lattice, length - 1)[start] = edge
    return longs


@inner
def weigh_gaps(
    lattice: Lattice, long_count: int, before: Array, after: Array, across: Array, margins: Array
) -> None:
    """Describe the best word before, after and across each gap, and by how much cutting wins."""
    count = len(margins)
    starting, starting_length = _row(lattice, _STARTING), _row(lattice, _STARTING_LENGTH)
    ending, ending_length = _row(lattice, _ENDING), _row(lattice, _ENDING_LENGTH)
    for gap in range(count + 1):
        starting[gap] = ending[gap] = NO_EDGE
        starting_length[gap] = ending_length[gap] = 0
    long_words = lattice.long_words[:long_count]
    for word in long_words:
        start, length, edge = word[0], word[1], word[2]
        if length > starting_length[start]:
            starting[start], starting_length[start] = edge, length
        if length > ending_length[start + length]:
            ending[start + length], ending_length[start + length] = edge, length

    forward, backward = _row(lattice, _FORWARD), _row(lattice, _BACKWARD)
    one, two = _row(lattice, 0, -1), _row(lattice, 1, -2)
    three, four = _row(lattice, 2, -3), _row(lattice, 3, -4)
    a = b = c = d = 0  # the costs of the last four gaps
    for gap in range(1, count):
        best = forward[u64(gap - ending_length[gap])] + ending[gap]
        best = min(min(min(best, d + four[gap]), min(c + three[gap], b + two[gap])), a + one[gap])
        a, b, c, d = best & ~DESCRIPTION_MASK, a, b, c
        forward[gap], before[gap] = a, best & DESCRIPTION_MASK
    one, two, three, four = _row(lattice, 0), _row(lattice, 1), _row(lattice, 2), _row(lattice, 3)
    a = b = c = d = 0
    for gap in range(count, count + _SHORT):
        backward[gap] = 0
    for step in range(count):
        gap = u64(count - 1 - step)
        best = backward[gap + u64(starting_length[gap])] + starting[gap]
        best = min(min(min(best, d + four[gap]), min(c + three[gap], b + two[gap])), a + one[gap])
        a, b, c, d = best & ~DESCRIPTION_MASK, a, b, c
        backward[gap], after[gap] = a, best & DESCRIPTION_MASK

    joined = _row(lattice, _ACROSS)
    for gap in range(count):
        joined[gap] = NO_EDGE
    for length in range(2, _SHORT + 1):
        for inside in range(1, length):
            heads, edges = _row(lattice, _FORWARD, -inside), _row(lattice, length - 1, -inside)
            tails = _row(lattice, _BACKWARD, length - inside)
            for gap in range(count):
                joined[gap] = min(joined[gap], np.int32(heads[gap] + edges[gap] + tails[gap]))
    for word in long_words:
        start, stop = word[0], word[0] + word[1]
        total = forward[start] + word[2] + backward[stop]
        for gap in range(start + 1, stop):
            joined[gap] = min(joined[gap], total)
    for gap in range(count):
        spanned = joined[gap] < NO_EDGE
        across[gap] = joined[gap] & DESCRIPTION_MASK if spanned else 0
        lead = np.int32(joined[gap] - forward[gap] - backward[gap]) >> COST_SHIFT
        margins[gap] = min(max(i64(lead) + MAX_LEAD, 0), 2 * MAX_LEAD) if spanned else UNSPANNED
