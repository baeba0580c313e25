"""Weights held as a table of chosen subsets.

The examples are rows with one value in each column. A few conjunctions of up to three columns are
chosen, and each gives one subset of a row. Its weight is a hash and a 16-bit load away, with no
branch. Subsets may share a cell, which training allows for.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array, inline, inner, u32, u64
from jpsk.kernel.bits import assume, gather, prefetch
from jpsk.kernel.storage import Contents, Stored, require

WEIGHT_SCALE = 2048  # a stored weight is the real one times this
# A conjunction is a row of three columns, their three multipliers, and a salt. One of fewer
# columns has multipliers of 0.
LARGEST_SUBSET, CONJUNCTION_WIDTH = 3, 7
_ENOUGH = 1024  # loads in one `gather`


class Table(NamedTuple):
    conjunctions: Array
    weights: Array  # int16, of length 2 ** (32 − shift)
    shift: int

    @classmethod
    def of(cls, subsets: Sequence[Sequence[int]], bits: int) -> Table:
        """A table of 2 ** bits zeros, for conjunctions of these columns."""
        if not (all(1 <= len(each) <= LARGEST_SUBSET for each in subsets) and 1 <= bits <= 28):
            raise InputError("a table has 1 to 28 bits, and subsets of one to three columns")
        shape = len(subsets), CONJUNCTION_WIDTH
        conjunctions = np.random.default_rng(0).integers(1 << 32, size=shape, dtype=np.uint32) | 1
        for conjunction, columns in zip(conjunctions, subsets, strict=True):
            conjunction[:3] = (list(columns) * 3)[:3]
            conjunction[3 + len(columns) : 6] = 0
        return cls(conjunctions, np.zeros(1 << bits, np.int16), 32 - bits)

    def subsets_of(self, rows: Array) -> list[tuple[Array, Array]]:
        """For each conjunction, its columns and the weight that it gives each row."""
        found = []
        for conjunction in self.conjunctions:
            columns, multipliers = conjunction[:3], conjunction[3:6]
            cells = (rows[:, columns] @ multipliers + conjunction[6]) >> self.shift
            found.append((columns[multipliers != 0], self.weights[cells] / WEIGHT_SCALE))
        return found

    def contents(self) -> Contents:
        return {"conjunctions": self.conjunctions, "weights": self.weights}

    @classmethod
    def read(cls, stored: Stored, columns: int) -> Table:
        conjunctions = stored.array("conjunctions", np.uint32, ndim=2)
        weights = stored.array("weights", np.int16)
        require(conjunctions.shape[1] == CONJUNCTION_WIDTH, "the table's shape")
        require((conjunctions[:, :3] < columns).all(), "the table's columns")
        require(len(weights) > 1 and len(weights).bit_count() == 1, "the table's size")
        return cls(conjunctions, weights, 33 - len(weights).bit_length())


NO_TABLE = Table(np.zeros((0, CONJUNCTION_WIDTH), np.uint32), np.zeros(2, np.int16), 31)


@inline
def bucket(conjunction: Any, a: int, b: int, c: int, shift: int) -> np.uint32:
    """Multiply-shift hashing of a conjunction's three values."""
    mixed = a * conjunction[3] + b * conjunction[4] + c * conjunction[5] + conjunction[6]
    return u32(u32(mixed) >> u32(shift & 31))


@inline
def row_bucket(conjunction: Array, row: Array, shift: int) -> np.uint32:
    return bucket(conjunction, row[conjunction[0]], row[conjunction[1]], row[conjunction[2]], shift)


@inline
def prefetch_cells(table: Table, row: Array) -> None:
    for conjunction in table.conjunctions:
        prefetch(table.weights, u64(row_bucket(conjunction, row, table.shift)))


@inline
def table_score(table: Table, row: Array) -> float:
    assume(table.conjunctions.shape[1] == CONJUNCTION_WIDTH)
    total = 0
    for index in range(len(table.conjunctions)):
        total += table.weights[row_bucket(table.conjunctions[index], row, table.shift)]
    return total / WEIGHT_SCALE


@inline
def table_scores_at(
    table: Table, values: Array, starts: Array, step: int, buckets: Array, totals: Array
) -> None:
    """Like `table_scores`, for a few rows. Row i has values[starts[k] + i * step] in column k.

    `buckets` is scratch for all their subsets, whose cache misses so overlap.
    """
    count, size = len(totals), u64(0)
    for conjunction in table.conjunctions:
        a, b, c = starts[conjunction[0]], starts[conjunction[1]], starts[conjunction[2]]
        # Copied, since the compiler would otherwise load them again after each store.
        hashing = (0, 0, 0, conjunction[3], conjunction[4], conjunction[5], conjunction[6])
        for row in range(count):
            at = u64(row * step)
            cell = bucket(hashing, values[at + a], values[at + b], values[at + c], table.shift)
            prefetch(table.weights, u64(cell))
            buckets[size] = cell
            size += u64(1)
    for row in range(count):
        total = 0
        for index in range(len(table.conjunctions)):
            total += table.weights[buckets[u64(index * count + row)]]
        totals[row] = total


@inner
def table_scores(table: Table, values: Array, starts: Array, buckets: Array, totals: Array) -> None:
    """Score many rows at once, times WEIGHT_SCALE. Row i has values[starts[k] + i] in column k.

    Columns may overlap, as the windows over a text do. `buckets` is scratch.
    """
    count, conjunctions = len(totals), table.conjunctions
    for row in range(count):
        totals[row] = 0
    # Few rows take several conjunctions at a time, so that more cache misses overlap.
    together = min(max(_ENOUGH // max(count, 1), 1), len(buckets) // max(count, 1))
    for first in range(0, len(conjunctions), together):
        size = 0
        for conjunction in conjunctions[first : first + together]:
            a, b = values[starts[conjunction[0]] :], values[starts[conjunction[1]] :]
            c, own = values[starts[conjunction[2]] :], buckets[size:]
            # Apart from the loads, so that the hashing and the sums become vector instructions.
            for row in range(count):
                own[row] = bucket(conjunction, a[row], b[row], c[row], table.shift)
            size += count
        gather(table.weights, buckets, buckets[:size])
        while size:
            size -= count
            own = buckets[size:]
            for row in range(count):
                totals[row] += np.int32(own[row])
