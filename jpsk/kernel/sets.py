"""Batches of feature sets, and the numbering of their features."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array, i64, inline, inner, jit, jit_in_place, u32, u64
from jpsk.kernel.bits import assume, prefetch
from jpsk.kernel.storage import Stored, require

UNKNOWN = -1
_NO_NUMBER = 0xFFFFFFFF  # UNKNOWN as a uint32, which sorts last
_LARGEST_COUNTED = 1024  # `number_set` is quadratic
_KEY, _NUMBER = 0, 1
_GOLDEN = u64(0x9E3779B97F4A7C15)


class Sets(NamedTuple):
    """Set i is features[offsets[i]:offsets[i + 1]].

    As given by a caller, features are any int64. Once numbered by a `Vocabulary` they are
    uint32, and ascend without repeats in each set.
    """

    features: Array
    offsets: Array

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def largest(self) -> int:
        return int(np.diff(self.offsets).max(initial=0))

    def select(self, chosen: Array) -> Sets:
        """The sets where the boolean mask `chosen` is true."""
        sizes = np.diff(self.offsets)
        return Sets(self.features[np.repeat(chosen, sizes)], offsets_of(sizes[chosen]))

    def to_lists(self) -> list[list[int]]:
        return [self.features[start:stop].tolist() for start, stop in pairwise(self.offsets)]


SetsLike = Sets | Iterable[Iterable[int]]


def offsets_of(sizes: Array | list[int]) -> Array:
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def as_sets(sets: SetsLike) -> Sets:
    """Flatten sets of integers, and check them, for compiled code."""
    if not isinstance(sets, Sets):
        lists = [list(members) for members in sets]
        features = np.array(list(chain.from_iterable(lists)))
        sets = Sets(features, offsets_of([len(members) for members in lists]))
    features, offsets = sets
    if features.ndim != 1 or (len(features) and features.dtype.kind not in "iu"):
        raise InputError("features must be integers of at most 64 bits")
    if not _offsets_fit(offsets, len(features)):
        raise InputError("offsets must rise from 0 to the number of features")
    return Sets(*(np.require(array, np.int64, ["C", "W"]) for array in sets))


def _offsets_fit(offsets: Array, size: int) -> bool:
    ends_fit = len(offsets) > 0 and offsets[0] == 0 and offsets[-1] == size
    return bool(ends_fit and (offsets[:-1] <= offsets[1:]).all())


def read_numbered_sets(stored: Stored, feature_count: int) -> Sets:
    sets = Sets(stored.array("features", np.uint32), stored.array("offsets", np.int64))
    require(_offsets_fit(sets.offsets, len(sets.features)), "set offsets")
    require((sets.features < feature_count).all(), "feature numbers")
    falls = np.flatnonzero(sets.features[1:] <= sets.features[:-1]) + 1
    require(np.isin(falls, sets.offsets).all(), "the order of features")
    return sets


class Vocabulary:
    """Numbers features from 0, the most frequent first, in an open-addressed hash table."""

    def __init__(self, table: Array) -> None:
        self.table = table  # rows of (feature, number); the number is UNKNOWN in an empty row

    @cached_property
    def size(self) -> int:
        return int(self.table[:, _NUMBER].max()) + 1

    @classmethod
    def of(cls, features: Array, numbers: Array | None = None, room: float = 2) -> Vocabulary:
        """Number distinct features in the order given, or with these numbers.

        The table has at least `room` rows for each. The first are the quickest to find.
        """
        table = np.full((1 << int(room * len(features)).bit_length(), 2), UNKNOWN, np.int64)
        _fill_table(table, features, np.arange(len(features)) if numbers is None else numbers)
        return cls(table)

    @classmethod
    def empty(cls) -> Vocabulary:
        """Unlike `of`, this loads no compiled code."""
        return cls(np.full((1, 2), UNKNOWN, np.int64))

    @classmethod
    def by_frequency(cls, sets: Sets) -> Vocabulary:
        features, counts = np.unique(sets.features, return_counts=True)
        return cls.of(features[np.argsort(-counts, kind="stable")])

    @classmethod
    def read(cls, stored: Stored, limit: int | None = None) -> Vocabulary:
        """Every number is below `limit`, or else below the number of rows."""
        table = stored.array("vocabulary", np.int64, ndim=2)
        require(table.shape[1] == 2 and len(table).bit_count() == 1, "the vocabulary's shape")
        numbers, limit = table[:, _NUMBER], len(table) if limit is None else limit
        require(numbers.min() == UNKNOWN and numbers.max() < limit, "the vocabulary")
        return cls(table)

    def features(self) -> Array:
        """The feature that each number stands for."""
        used = self.table[self.table[:, _NUMBER] != UNKNOWN]
        features = np.zeros(self.size, np.int64)
        features[used[:, _NUMBER]] = used[:, _KEY]
        return features

    def number(self, sets: Sets) -> Sets:
        """The same sets by number. Unknown features, which no model can weigh, are dropped."""
        if sets.largest > _LARGEST_COUNTED:
            return self._number_by_sorting(sets)
        numbered = Sets(np.empty(len(sets.features), np.uint32), np.zeros_like(sets.offsets))
        _number_sets(self.table, sets, np.empty(sets.largest, np.uint32), numbered)
        return numbered._replace(features=numbered.features[: numbered.offsets[-1]])

    def _number_by_sorting(self, sets: Sets) -> Sets:
        singles = self.number(Sets(sets.features, np.arange(len(sets.features) + 1)))
        owners = np.repeat(np.arange(sets.size), np.diff(singles.offsets[sets.offsets]))
        pairs = np.unique(owners << 32 | singles.features)
        return Sets(pairs.astype(np.uint32), offsets_of(np.bincount(pairs >> 32, None, sets.size)))


@inline
def _first_row(table: Array, feature: int) -> np.uint64:
    return u64((u64(feature) * _GOLDEN) >> u64(32)) & u64(len(table) - 1)


@inline
def _row_of(table: Array, feature: int) -> np.uint64:
    assume(table.shape[1] == 2)
    row = _first_row(table, feature)
    while table[row, _KEY] != feature and table[row, _NUMBER] != UNKNOWN:
        row = (row + u64(1)) & u64(len(table) - 1)
    return row


@inline
def prefetch_number(table: Array, feature: int) -> None:
    prefetch(table, u64(2) * _first_row(table, feature))


@inline
def number_of(table: Array, feature: int) -> int:
    """A feature's number in a vocabulary's table, or UNKNOWN."""
    assume(table.shape[1] == 2)
    return table[_row_of(table, feature), _NUMBER]


@inner
def number_set(table: Array, features: Array, scratch: Array, numbers: Array) -> int:
    """Write the known features' numbers in ascending order, once each; return how many."""
    for feature in features:
        prefetch_number(table, feature)
    size = len(features)
    for index in range(size):
        scratch[index], numbers[index] = number_of(table, features[index]), _NO_NUMBER
    # Counting the smaller numbers is quadratic, but in vector instructions and with no branch.
    for index in range(size):
        number, rank = scratch[index], u32(0)
        for other in range(size):
            rank = u32(rank + (scratch[other] < number))
        numbers[rank] = number
    count = u64(0)
    for index in range(size):
        numbers[count] = numbers[index]
        count += u64(numbers[index] != _NO_NUMBER)
    return i64(count)


@jit
def numbers_of(table: Array, features: Array) -> Array:
    """`number_of` for each feature."""
    numbers = np.empty(len(features), np.int64)
    for index, feature in enumerate(features):
        numbers[index] = number_of(table, feature)
    return numbers


@jit_in_place
def _fill_table(table: Array, features: Array, numbers: Array) -> None:
    for index, feature in enumerate(features):
        row = _row_of(table, feature)
        table[row, _KEY], table[row, _NUMBER] = feature, numbers[index]


@jit_in_place
def _number_sets(table: Array, sets: Sets, scratch: Array, numbered: Sets) -> None:
    for index in range(len(sets.offsets) - 1):
        features = sets.features[sets.offsets[index] : sets.offsets[index + 1]]
        start = numbered.offsets[index]
        count = number_set(table, features, scratch, numbered.features[start:])
        numbered.offsets[index + 1] = start + count


@jit
def invert(sets: Sets, feature_count: int) -> Sets:
    """For each numbered feature, the sets that hold it: h(i) of section 4.1."""
    offsets = np.zeros(feature_count + 2, np.int64)
    for feature in sets.features:
        offsets[feature + 2] += 1
    for feature in range(feature_count):
        offsets[feature + 2] += offsets[feature + 1]
    holders = np.empty(len(sets.features), np.uint32)
    for index in range(len(sets.offsets) - 1):
        for feature in sets.features[sets.offsets[index] : sets.offsets[index + 1]]:
            holders[offsets[feature + 1]] = index
            offsets[feature + 1] += 1
    return Sets(holders, offsets[:-1])
