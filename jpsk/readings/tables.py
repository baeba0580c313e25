"""How readings are kept and found: a pool of kana, keys for runs of words, and marks."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from jpsk.jit import Array, inline, u64
from jpsk.text.codes import from_codes, to_codes
from jpsk.text.symbols import extended_key

KANA_ORIGIN = 0x30A0  # a pool's byte is a katakana less this, and 0 ends a reading
MOST_WORDS = 6  # in a compound
MARKS = 1 << 13


class Pool:
    """Gathers readings. Place 0 holds none, and stands for none."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self._size = 1

    def add(self, *readings: str) -> int:
        """The place of these readings, one after another."""
        text = "".join(reading + chr(KANA_ORIGIN) for reading in readings)
        if text not in self._places:
            self._places[text] = self._size
            self._size += len(text)
        return self._places[text]

    def array(self) -> Array:
        """It ends with enough empty readings that no compound can run past it."""
        return np.pad(to_codes("".join(self._places)) - KANA_ORIGIN, (1, MOST_WORDS)).astype("u1")


def in_modern_kana(pool: Array) -> Array:
    """Some corpora spell the 中 of 一日中 ヂュウ. That sound is now always spelt ジュウ."""
    old, new = (bytes(ord(kana) - KANA_ORIGIN for kana in each) for each in ("ヂュウ", "ジュウ"))
    return np.frombuffer(bytearray(pool).replace(old, new), np.uint8)


def reading_at(pool: Array, place: int) -> str:
    length = int(np.argmin(pool[place:]))
    return from_codes(pool[place : place + length].astype(np.uint32) + KANA_ORIGIN)


@inline
def joined_key(first: Any, second: Any) -> Any:
    """The key of some words and one more."""
    return extended_key(extended_key(first, 1), second)


@inline
def _mark(key: Any) -> tuple[Any, Any]:
    bits, one, last = u64(key) >> u64(39), u64(1), u64(63)
    return bits >> u64(12), one << (bits & last) | one << (bits >> u64(6) & last)


@inline
def is_marked(marks: Array, key: int) -> bool:
    """A Bloom filter, small enough to stay in the cache. It spares most words any look-up."""
    place, bits = _mark(key)
    return marks[place] & bits == bits


def marks_of(keys: Iterable[int]) -> Array:
    marks = np.zeros(MARKS, np.uint64)
    np.bitwise_or.at(marks, *_mark(np.fromiter(keys, np.int64)))
    return marks
