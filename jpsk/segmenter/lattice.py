"""What the dictionary says about each gap: the cheapest ways to cut there, and not to.

Gap i lies before unit i. An edge is one integer: a word's cost, above a description of the word.
The least of several sums of costs then also tells which word won. The trie has only 16 bits for
a word, so its value is an edge without the length. For a word of 2 units, cost 21, rarity 1 and
class 5:

    value                010101 01 0000101    cost, rarity, class
    edge             010101 010 01 0000101    cost, length (up to 7), rarity, class

The loops avoid branches, which text would make unpredictable. A result is written down, and
then kept or not by moving a counter.
"""

from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, u32, u64, view
from jpsk.kernel.bits import assume, gather
from jpsk.lexicon.trie import BASE, CONTENT, LABEL_MASK, VALUE_SHIFT, WordTrie, label_of
from jpsk.text.characters import KATAKANA

RARITY_SHIFT, LENGTH_SHIFT, COST_SHIFT = 7, 9, 12
VALUE_COST_SHIFT = LENGTH_SHIFT  # a value has its cost where an edge has its length
CLASS_MASK, MAX_LENGTH, MAX_COST = (1 << RARITY_SHIFT) - 1, 7, 63
DESCRIPTION_MASK = (1 << COST_SHIFT) - 1
BLOCK = 4096  # units; BLOCK × MAX_COST, shifted, stays below NO_EDGE
NO_EDGE = (1 << 30) - 1
MAX_WORD_LENGTH = 64  # units
MAX_LEAD = 40
UNSPANNED = 2 * MAX_LEAD + 1  # the margin of a gap that no word lies across
_SHORT = 4  # words up to this length have a row of edges each
_MARGIN = 8  # spare columns on both sides, so that no loop needs an edge case
_WIDTH = BLOCK + 2 * _MARGIN
_i32: Any = np.int32


class Dictionary(NamedTuple):
    trie: WordTrie  # each word's value is as above
    unknown: Array  # the value of one unit that is no word, by kind
    runs: Array  # the value of a whole run of digits, letters or katakana, by kind


class Lattice(NamedTuple):
    """Scratch space. Columns are unit numbers plus _MARGIN."""

    rows: Array  # flat, so that compiled code reaches them all from one address
    long_words: Array  # start, length and edge of those longer than _SHORT
    cells: Array  # the trie's, each as one number: its content above its base
    reached: Array  # the cell that each walk has come to
    halves: Array  # the same, as pairs of a base and a content


# The rows. First come the short words' edges by length less one, in their first unit's column.
# Of the longer words that start or end at a gap, the longest is named, by its number from 1. Then
# come the least costs up to a gap, from it on, and of a whole path with a word across it.
_STARTING, _ENDING, _FORWARD, _BACKWARD, _ACROSS, _WALKERS, _BASES, _ROWS = range(
    _SHORT, _SHORT + 8
)
# The walks are over before the search begins, so they borrow its rows, which spares the cache.
_LABELS, _WANTED, _FOUND = _FORWARD, _BACKWARD, _ACROSS


def new_lattice(trie: WordTrie) -> Lattice:
    rows = np.zeros((_ROWS, _WIDTH), np.int32)
    rows[:_SHORT] = NO_EDGE
    cells, reached = trie.cells.ravel().view(np.uint64), np.zeros(BLOCK, np.uint64)
    long_words = np.zeros((2 * BLOCK, 3), np.int32)
    return Lattice(rows.ravel(), long_words, cells, reached, reached.view(np.uint32))


@inline
def _edge(value: int, length: int) -> int:
    description = value & ((1 << VALUE_COST_SHIFT) - 1)
    cost = (value >> VALUE_COST_SHIFT) & MAX_COST
    return cost << COST_SHIFT | min(length, MAX_LENGTH) << LENGTH_SHIFT | description


@inline
def rarity_of(value: int) -> int:
    """From 0 for a common word to 3 for a very rare one, given its value or its edge."""
    return value >> RARITY_SHIFT & 3


@view
def _row(lattice: Lattice, row: int, shift: int = 0) -> Array:
    """A row, of which element i is for unit i + `shift`."""
    assume(len(lattice.rows) == _ROWS * _WIDTH)
    return lattice.rows[u64(row * _WIDTH + _MARGIN + shift) :]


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
    count, labels, walkers = len(codes), _row(lattice, _LABELS), _row(lattice, _WALKERS)
    wanted, found, bases = _row(lattice, _WANTED), _row(lattice, _FOUND), _row(lattice, _BASES)
    for unit in range(count):
        labels[unit] = label_of(dictionary.trie, codes[unit])
    labels[count], root = 0, dictionary.trie.cells[0, BASE]
    threes, fours = _row(lattice, 2), _row(lattice, 3)
    for unit in range(count):
        walkers[unit], bases[unit], threes[unit], fours[unit] = unit, root, NO_EDGE, NO_EDGE
    # Nearly every walk survives its first step, so none is dropped until after the second.
    for length in range(1, 3):
        _walk_on(lattice, labels[length - 1 :], _row(lattice, length - 1)[:count], length)

    alive, length, long_count = _drop_ended(walkers, bases, count), 2, 0
    while alive:
        next_labels, edges = labels[length:], _row(lattice, min(length, _SHORT - 1))
        length += 1
        for walker in range(alive):
            wanted[walker] = next_labels[u32(walkers[walker])]
        _walk_on(lattice, wanted, found[:alive], length)
        for walker in range(alive):
            start, edge = walkers[walker], found[walker]
            if length <= _SHORT:
                edges[u32(start)] = edge
            elif edge != NO_EDGE:
                long_count = _add_long_word(lattice, long_count, start, length, edge)
        alive = _drop_ended(walkers, bases, alive)
    return _add_unknown_words(dictionary, kinds, lattice, long_count)


@inner
def _walk_on(lattice: Lattice, labels: Array, edges: Array, length: int) -> None:
    """Take each walk one label on, and set the edge of the word there. One that ends has base 0."""
    bases, reached = _row(lattice, _BASES), lattice.reached[: len(edges)]
    for walker in range(len(edges)):
        bases[walker] += labels[walker]
    gather(lattice.cells, bases, reached)
    for walker in range(len(edges)):
        base, content = lattice.halves[2 * walker + BASE], lattice.halves[2 * walker + CONTENT]
        matches, value = u32(content & LABEL_MASK) == u32(labels[walker]), content >> VALUE_SHIFT
        edges[walker] = _edge(value, length) if matches & (value != 0) else NO_EDGE
        bases[walker] = base if matches else u32(0)


@inline
def _drop_ended(walkers: Array, bases: Array, count: int) -> int:
    survivors = u64(0)
    for walker in range(count):
        base = bases[walker]
        walkers[survivors], bases[survivors] = walkers[walker], base
        survivors += u64(base != 0)
    return i64(survivors)


@inline
def _add_unknown_words(dictionary: Dictionary, kinds: Array, lattice: Lattice, longs: int) -> int:
    singles, changes = _row(lattice, 0), _row(lattice, _WALKERS)
    values, is_change, later = _row(lattice, _FOUND), _row(lattice, _WANTED), kinds[1:]
    for unit in range(len(later)):
        before, after = kinds[unit], later[unit]
        is_change[unit] = (before != after) & (min(before, after) <= KATAKANA)
    runs, is_change[len(later)] = u64(0), 0
    for unit in range(len(kinds)):
        values[unit], changes[runs] = dictionary.unknown[kinds[unit]], unit + 1
        runs += u64(is_change[unit])
    for unit in range(len(kinds)):
        # Not a choice, which would become a masked store: some processors are slow at those.
        singles[unit] -= (singles[unit] == NO_EDGE) * (NO_EDGE - _edge(i64(values[unit]), 1))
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
    count, long_words = len(margins), lattice.long_words[:long_count]
    forward, backward = _row(lattice, _FORWARD), _row(lattice, _BACKWARD)
    _name_longest(lattice, long_words)
    _search(lattice, count, True)
    _search(lattice, count, False)
    _take_words(forward, before[:count])
    _take_words(backward, after[:count])
    _search_across(lattice, long_words, count)
    joined = _row(lattice, _ACROSS)
    for gap in range(count):
        spanned = joined[gap] < NO_EDGE
        across[gap] = joined[gap] & DESCRIPTION_MASK if spanned else 0
        lead = np.int32(joined[gap] - forward[gap] - backward[gap]) >> COST_SHIFT
        margins[gap] = max(
            min(_i32(lead + MAX_LEAD), _i32(2 * MAX_LEAD)), _i32(UNSPANNED * (not spanned))
        )


@inline
def _name_longest(lattice: Lattice, long_words: Array) -> None:
    """The searches clear these rows again."""
    starting, ending = _row(lattice, _STARTING), _row(lattice, _ENDING)
    for number in range(len(long_words)):
        start, length = long_words[number, 0], long_words[number, 1]
        if not starting[start] or length > long_words[starting[start] - 1, 1]:
            starting[start] = number + 1
        if not ending[start + length] or length > long_words[ending[start + length] - 1, 1]:
            ending[start + length] = number + 1


@inline
def _cost(total: int) -> int:
    return _i32(total & ~DESCRIPTION_MASK)


@inline
def _search(lattice: Lattice, count: int, is_forward: bool) -> None:
    """Viterbi's search: the least cost of the text on one side of each gap, with the nearest word.

    Sums are in 32 bits, which saves an instruction for each.
    """
    totals = _row(lattice, _FORWARD if is_forward else _BACKWARD)
    long_words = _row(lattice, _ENDING if is_forward else _STARTING)
    # The words of each length that lead on from a gap.
    back = 0 if is_forward else -1
    one, two = _row(lattice, 0, back), _row(lattice, 1, 2 * back)
    three, four = _row(lattice, 2, 3 * back), _row(lattice, 3, 4 * back)
    # The least so far at this gap and the next three, which stay in registers.
    best, second, third, fourth = _i32(0), _i32(NO_EDGE), _i32(NO_EDGE), _i32(NO_EDGE)
    for step in range(count + 1):
        gap = u64(step if is_forward else count - step)
        if long_words[gap]:  # which is rare
            word, long_words[gap] = lattice.long_words[long_words[gap] - 1], 0
            other_end = word[0] if is_forward else word[0] + word[1]
            best = min(best, _i32(_cost(totals[other_end]) + word[2]))
        totals[gap], cost = best, _cost(best)
        best, second = min(second, _i32(cost + one[gap])), min(third, _i32(cost + two[gap]))
        third, fourth = min(fourth, _i32(cost + three[gap])), _i32(cost + four[gap])


@inline
def _take_words(totals: Array, words: Array) -> None:
    """Leave the costs alone in a search's row."""
    for gap in range(len(words)):
        totals[gap], words[gap] = _cost(totals[gap]), totals[gap] & DESCRIPTION_MASK


@inline
def _search_across(lattice: Lattice, long_words: Array, count: int) -> None:
    """The cheapest whole path that has a word across each gap, with that word's description."""
    joined, forward, backward = (
        _row(lattice, _ACROSS),
        _row(lattice, _FORWARD),
        _row(lattice, _BACKWARD),
    )
    for gap in range(count):
        joined[gap] = NO_EDGE
    for gap in range(count, count + _SHORT):
        backward[gap] = 0
    for length in range(2, _SHORT + 1):
        for inside in range(1, length):  # how many of the word's units lie before the gap
            heads, edges = _row(lattice, _FORWARD, -inside), _row(lattice, length - 1, -inside)
            tails = _row(lattice, _BACKWARD, length - inside)
            for gap in range(count):
                joined[gap] = min(joined[gap], np.int32(heads[gap] + edges[gap] + tails[gap]))
    for word in long_words:
        start, stop, edge = word[0], word[0] + word[1], word[2]
        total = forward[start] + edge + backward[stop]
        for gap in range(start + 1, stop):
            joined[gap] = min(joined[gap], total)
