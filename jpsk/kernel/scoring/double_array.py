"""Packing a tree into a double array (Aoe 1989).

The child of a node by `label` is cell `base[node] + label`, if `check` there equals the label.
No two nodes share a base, so the label is proof enough; a leaf has base 0, which no parent has.
The root is cell 0. The tree root -2-> x, root -3-> y, y -0-> z could be packed as:

    cell    0     1   2   3   4
    node    root  -   z   x   y
    base    1     0   0   0   2
    check   FREE  FREE 0  2   3
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, jit_in_place, u64
from jpsk.kernel.bits import lowest_bit
from jpsk.kernel.sets import Sets, offsets_of

FREE = 0xFFFFFFFF
_ALL = u64(0xFFFFFFFFFFFFFFFF)
_ONE = u64(1)


class DoubleArray(NamedTuple):
    base: Array
    check: Array


def pack_tree(parents: Array, labels: Array, label_count: int) -> tuple[DoubleArray, Array]:
    """Pack a tree whose root is node 0; return it with each node's cell.

    Any base plus any label below `label_count` is inside the arrays.
    """
    sizes = np.bincount(parents[1:], minlength=len(parents))
    by_parent = 1 + np.argsort(parents[1:], kind="stable")
    children = Sets(labels[by_parent].astype(np.int64), offsets_of(sizes))
    # Large families go first, and small ones then fill the holes that those leave.
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    bases = np.zeros(len(parents), np.int64)
    words = (2 * len(parents) + label_count) // 64 + 4
    while not _choose_bases(children, order, label_count, np.zeros((2, words), np.uint64), bases):
        words *= 2
    cells = bases[parents] + labels
    cells[0] = 0
    size = int(bases.max()) + label_count + 1
    packed = DoubleArray(np.zeros(size, np.uint32), np.full(size, FREE, np.uint32))
    packed.base[cells] = bases
    packed.check[cells[1:]] = labels[1:]
    return packed, cells


@inline
def _window(bits: Array, start: int) -> np.uint64:
    """The 64 bits from `start` on."""
    word, shift = start >> 6, u64(start & 63)
    return (bits[word] >> shift) | ((bits[word + 1] << _ONE) << (u64(63) - shift))


@inline
def _set(bits: Array, place: int) -> None:
    bits[place >> 6] |= _ONE << u64(place & 63)


@jit_in_place
def _choose_bases(
    children: Sets, order: Array, label_count: int, bit_sets: Array, bases: Array
) -> bool:
    """First fit, trying 64 bases at once. False if the bit sets are too short."""
    cells, taken = bit_sets[0], bit_sets[1]  # the cells in use, and the bases
    _set(taken, 0)
    last_word = len(cells) - label_count // 64 - 3
    word, size_class = 0, len(children.features) + 1
    for node in order:
        labels = children.features[children.offsets[node] : children.offsets[node + 1]]
        # Where a family did not fit, one of about its size hardly will, so the search goes back
        # to the start only when families have become much smaller.
        if 4 * len(labels) <= 3 * size_class:
            word, size_class = 0, len(labels)
        word = max(word - 16, 0)
        while True:
            if word > last_word:
                return False
            clashes = taken[word]
            for label in labels:
                if clashes == _ALL:
                    break
                clashes |= _window(cells, 64 * word + label)
            if clashes != _ALL:
                break
            word += 1
        bases[node] = 64 * word + lowest_bit(~clashes)
        _set(taken, bases[node])
        for label in labels:
            _set(cells, bases[node] + label)
    return True
