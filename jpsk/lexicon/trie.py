"""A set of words as a double array over folded code points."""

from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array, i64, inline, jit_in_place, u32, u64
from jpsk.kernel.scoring.double_array import pack_tree
from jpsk.kernel.storage import Stored, require
from jpsk.text.units import SPACE_CODE, FoldedWords

BASE, CONTENT = 0, 1
LABEL_MASK, VALUE_SHIFT = 0xFFFF, 16
NOT_A_WORD = 0
_NO_LABEL = 0  # of characters that are in no word


class WordTrie(NamedTuple):
    """A cell is a base, then a 16-bit value above a 16-bit check: one load serves a step."""

    labels: Array  # by code point, the most frequent first; the last is for all higher ones
    cells: Array


def build_trie(words: FoldedWords) -> tuple[WordTrie, Array]:
    """The trie of non-empty words, each with the value 1, and the cell where each ends."""
    frequencies = np.bincount(words.codes, minlength=SPACE_CODE + 1)
    alphabet = np.argsort(-frequencies, kind="stable")[: np.count_nonzero(frequencies)]
    if len(alphabet) >= LABEL_MASK:
        raise InputError(f"the words may use at most {LABEL_MASK - 1:,} different characters")
    labels = np.zeros(len(frequencies) + 1, np.uint16)
    labels[alphabet] = np.arange(1, len(alphabet) + 1)

    lengths = np.diff(words.offsets)
    nodes, unfinished = np.zeros(len(lengths), np.int64), np.arange(len(lengths))
    levels, node_count = [np.zeros(1, np.int64)], 1
    for depth in range(lengths.max(initial=0)):
        unfinished = unfinished[lengths[unfinished] > depth]
        steps = nodes[unfinished] << VALUE_SHIFT
        steps |= labels[words.codes[words.offsets[unfinished] + depth]]
        level, numbers = np.unique(steps, return_inverse=True)
        nodes[unfinished] = node_count + numbers
        levels.append(level)
        node_count += len(level)
    steps = np.concatenate(levels)
    packed, places = pack_tree(steps >> VALUE_SHIFT, steps & LABEL_MASK, len(alphabet) + 1)
    trie = WordTrie(labels, np.stack([packed.base, packed.check & LABEL_MASK], axis=1))
    set_values(trie, places[nodes], 1)
    return trie, places[nodes]


def empty_trie() -> WordTrie:
    return WordTrie(np.zeros(SPACE_CODE + 1, np.uint16), np.array([[0, LABEL_MASK]], np.uint32))


def set_values(trie: WordTrie, cells: Array, values: Array | int) -> None:
    checks = trie.cells[cells, CONTENT] & LABEL_MASK
    trie.cells[cells, CONTENT] = checks | np.asarray(values, np.uint32) << VALUE_SHIFT


def read_trie(stored: Stored) -> WordTrie:
    labels, cells = stored.array("labels", np.uint16), stored.array("cells", np.uint32, ndim=2)
    require(cells.shape[1] == 2 and len(labels) > SPACE_CODE, "the dictionary's shape")
    require(int(cells[:, BASE].max()) + int(labels.max()) < len(cells), "the dictionary's bases")
    # The padding after a text must end every walk.
    require(labels[SPACE_CODE] == _NO_LABEL, "the dictionary's labels")
    require(cells[:, CONTENT].astype(np.uint16).all(), "the dictionary's checks")
    return WordTrie(labels, cells)


@inline
def label_of(trie: WordTrie, code: int) -> np.uint32:
    return u32(trie.labels[min(u64(code), u64(len(trie.labels) - 1))])


@inline
def child(trie: WordTrie, cell: int, code: int) -> int:
    """The cell reached by one more character; 0, the root, if there is none."""
    label = label_of(trie, code)
    reached = trie.cells[u64(cell), BASE] + label
    return i64(reached) if trie.cells[reached, CONTENT] & LABEL_MASK == label else 0


@inline
def value_at(trie: WordTrie, cell: int) -> int:
    return trie.cells[u64(cell), CONTENT] >> VALUE_SHIFT


@inline
def find_word(trie: WordTrie, codes: Array) -> int:
    """The cell of a word; 0 if the trie does not hold it."""
    cell = 0
    for code in codes:
        cell = child(trie, cell, code)
        if cell == 0:
            break
    return cell if value_at(trie, cell) != NOT_A_WORD else 0


def find_words(trie: WordTrie, words: FoldedWords) -> Array:
    """`find_word` for each word."""
    cells = np.empty(len(words.offsets) - 1, np.int64)
    _find_words(trie, words, cells)
    return cells


@jit_in_place
def _find_words(trie: WordTrie, words: FoldedWords, cells: Array) -> None:
    for index in range(len(cells)):
        cells[index] = find_word(trie, words.codes[words.offsets[index] : words.offsets[index + 1]])
