"""Weights held as pairs of low rank.

Each feature a has a vector v_a, and output k of a set X is

    bias[k] + Σ_d mix[k, d] (centre[d] + Σ_{a ∈ X} v_a[d])²

Multiplied out, that is equation 6 over all subsets of up to two features, with
w({a, b}) = 2 Σ_d mix[k, d] v_a[d] v_b[d]. So all the pairs of X cost one sum and one square, and
two features that were never seen together still have a weight.

Templates that read the same thing at different places, such as the words before and after a gap,
form a family. A value of a family has one block of vectors, with a line for each of its templates,
so one look-up serves them all:

    vocabulary    (word, "の") → 40
    vectors       line 41 is word[-1]="の", line 42 is word[+1]="の"
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, u64
from jpsk.kernel.bits import assume, prefetch
from jpsk.kernel.lines import RANK, aligned, dot_line, sum_lines
from jpsk.kernel.sets import Vocabulary, number_of, numbers_of, prefetch_number
from jpsk.kernel.storage import Contents, Stored, require

MOST_FEATURES = 256  # in one set, so that the sum of their int8 vectors fits in int16
VALUE_BITS = 32  # a feature is a template's number above a value, and a key a family's
# A look-up says where its value is, that value's family, and the number of lines in its block.
COLUMN, PREFIX, WIDTH, LOOKUP_SIZE = range(4)


class Pairs(NamedTuple):
    vocabulary: Array  # the table of a `Vocabulary`, from a key to the line before its block
    vectors: Array  # int8. The first block, all zeros, is for unknown values.
    centre: Array
    mix: Array
    bias: Array
    families: Array  # by template
    places: Array  # by template, its line in a block

    def weights(self, features: Array, output: int = 0) -> tuple[float, Array]:
        """w(∅), and a matrix with w({a}) on its diagonal and w({a, b}) on both sides of it."""
        vectors, mix = self.vectors[self.lines_of(features)].astype(float), self.mix[output]
        matrix = 2 * (vectors * mix) @ vectors.T
        np.fill_diagonal(matrix, (vectors * (vectors + 2 * self.centre)) @ mix)
        return float(self.bias[output] + mix @ self.centre.astype(float) ** 2), matrix

    def lines_of(self, features: Array) -> Array:
        if not len(self.families):
            return np.zeros(len(features), np.int64)
        columns, values = np.divmod(features, 1 << VALUE_BITS)
        keys = self.families[columns] << VALUE_BITS | values
        return numbers_of(self.vocabulary, keys) + 1 + self.places[columns]

    def lookups(self, columns: Sequence[int], templates: Sequence[int]) -> Array:
        """How to find the block of the value in each column, as that template reads it."""
        families = self.families[list(templates)]
        widths = widths_of(self.families, self.places)[families]
        return np.column_stack([np.array(columns, np.int64), families << VALUE_BITS, widths])

    def picks(self, blocks: Sequence[int]) -> Array:
        """What `sum_lines` takes, given where among some blocks each template finds its own."""
        return np.column_stack([blocks, self.places]).astype(np.uint32)

    def contents(self) -> Contents:
        return {name: array for name, array in self._asdict().items() if name != "places"}

    @classmethod
    def read(cls, stored: Stored, templates: Sequence[str]) -> Pairs:
        vectors = stored.array("vectors", np.int8, 2)
        centre, mix = stored.array("centre", np.float32), stored.array("mix", np.float32, 2)
        bias = stored.array("bias", np.float32)
        require(len(centre) == RANK and mix.shape == (len(bias), RANK), "the pairs' shape")
        require(max(abs(each).max(initial=0) for each in (centre, mix)) < 1e6, "the pairs' scale")
        require(vectors.shape[1] == RANK and len(vectors) > 0, "the vectors' shape")
        if len(vectors) == 1:
            return no_pairs(len(bias))._replace(centre=centre, mix=mix, bias=bias)
        given = stored.array("families", np.int64).tolist() if "families" in stored else templates
        require(len(given) == len(templates), "the families")
        families, places = numbered_families(templates, given)
        vocabulary = Vocabulary.read(stored, len(vectors) - 1 - places.max())
        return cls(vocabulary.table, aligned(vectors), centre, mix, bias, families, places)


def no_pairs(outputs: int) -> Pairs:
    centre, mix, bias = (np.zeros(shape, np.float32) for shape in (RANK, (outputs, RANK), outputs))
    vectors, none = np.zeros((1, RANK), np.int8), np.zeros(0, np.int64)
    return Pairs(Vocabulary.empty().table, vectors, centre, mix, bias, none, none)


def numbered_families(
    templates: Sequence[str], families: Sequence[Hashable]
) -> tuple[Array, Array]:
    """`Pairs.families` and `Pairs.places`. Templates of the same name share a line."""
    members: dict[Hashable, dict[str, int]] = {family: {} for family in families}
    numbers = {family: number for number, family in enumerate(members)}
    places = [
        members[family].setdefault(name, len(members[family]))
        for name, family in zip(templates, families, strict=True)
    ]
    return np.array([numbers[family] for family in families], np.int64), np.array(places, np.int64)


def widths_of(families: Array, places: Array) -> Array:
    """The number of lines in a block of each family."""
    widths = np.zeros(families.max(initial=-1) + 1, np.int64)
    np.maximum.at(widths, families, places + 1)
    return widths


class PairScratch(NamedTuple):
    lookups: Array  # for a plain row, which has a column for each template
    picks: Array
    blocks: Array
    total: Array
    squares: Array

    @classmethod
    def of(cls, pairs: Pairs) -> PairScratch:
        columns = range(len(pairs.families))
        blocks, total = np.zeros(len(columns), np.uint32), np.zeros(RANK, np.int16)
        squares = np.zeros(RANK, np.float32)
        return cls(pairs.lookups(columns, columns), pairs.picks(columns), blocks, total, squares)


@inline
def prefetch_blocks(vocabulary: Array, lookups: Array, values: Array) -> None:
    """Start the cache misses that `find_blocks` would otherwise wait for one by one."""
    assume(lookups.shape[1] == LOOKUP_SIZE)
    for index in range(len(lookups)):
        value = i64(values[u64(lookups[index, COLUMN])])
        prefetch_number(vocabulary, lookups[index, PREFIX] | value)


@inline
def find_blocks(vocabulary: Array, lookups: Array, values: Array, blocks: Array) -> None:
    """The first line of the block for each look-up."""
    assume(lookups.shape[1] == LOOKUP_SIZE)
    for index in range(len(lookups)):
        value = i64(values[u64(lookups[index, COLUMN])])
        blocks[index] = number_of(vocabulary, lookups[index, PREFIX] | value) + 1


@inline
def prefetch_lines(vectors: Array, lookups: Array, blocks: Array) -> None:
    assume(lookups.shape[1] == LOOKUP_SIZE)
    for index in range(len(lookups)):
        line = u64(blocks[index]) * u64(RANK)
        stop = line + u64(lookups[index, WIDTH] * RANK)
        while line < stop:
            prefetch(vectors, line)
            line += u64(RANK)


@inline
def prefetch_picks(vectors: Array, blocks: Array, picks: Array) -> None:
    assume(picks.shape[1] == 2)
    for index in range(len(picks)):
        prefetch(vectors, (u64(blocks[picks[index, 0]]) + u64(picks[index, 1])) * u64(RANK))


@inline
def square_sum(pairs: Pairs, blocks: Array, picks: Array, scratch: PairScratch) -> None:
    """Fill in the squares, from which `pair_score` gets any output."""
    sum_lines(pairs.vectors, blocks, picks, scratch.total)
    for axis in range(RANK):
        value = np.float32(scratch.total[axis]) + pairs.centre[axis]
        scratch.squares[axis] = value * value


@inline
def pair_score(pairs: Pairs, scratch: PairScratch, output: int) -> np.float32:
    return pairs.bias[output] + dot_line(pairs.mix, output, scratch.squares)


@inline
def pair_scores(pairs: Pairs, row: Array, scratch: PairScratch, scores: Array) -> None:
    prefetch_blocks(pairs.vocabulary, scratch.lookups, row)
    find_blocks(pairs.vocabulary, scratch.lookups, row, scratch.blocks)
    prefetch_picks(pairs.vectors, scratch.blocks, scratch.picks)
    square_sum(pairs, scratch.blocks, scratch.picks, scratch)
    for output in range(len(scores)):
        scores[output] = pair_score(pairs, scratch, output)
