"""Writing text and numbers as UTF-8, in compiled code. Each `put` returns where it stopped.

Nearly everything is a copy of bytes that are ready, since the text is encoded beforehand. Copies
go by whole chunks, so `out` needs CHUNK bytes to spare.
"""

import math
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from jpsk.formats.styles import IS_SPECIAL, LONGEST_REPLACEMENT, REPLACEMENTS, STYLED_CODES, STYLES
from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.kernel.runs import CHUNK, copy_chunk, copy_padded
from jpsk.text.utf8 import LONGEST_UTF8, SIZES, SLICE, put_slice, put_utf8, spelling_room

FULL = -1  # what a writer returns when `out` is too short
LONGEST_NUMBER = 24
_ZERO, _MINUS, _POINT, _LETTER_U = b"0-.u"
_SMALL, _SMALL_WIDTH = 1000, 3
_DIGITS = np.frombuffer(b"".join(b"%-3d" % n for n in range(_SMALL)) + bytes(CHUNK), np.uint8)
_POWERS_OF_TEN = np.array([10**places for places in range(19)], np.uint64)
_SPECIAL_SHIFT, _OFFSET_MASK = 32, 0xFFFFFFFF
_PLACES = 4  # of a probability


class Phrases(NamedTuple):
    """Strings that are encoded once. Number i is encoded[bounds[i]:bounds[i + 1]]."""

    encoded: Array
    bounds: Array
    longest: int

    @classmethod
    def of(cls, phrases: Iterable[str]) -> Phrases:
        encoded = list(map(str.encode, phrases))
        sizes = list(map(len, encoded))
        bounds = np.fromiter(accumulate(sizes, initial=0), np.int64)
        padded = np.frombuffer(b"".join(encoded) + bytes(CHUNK), np.uint8)
        return cls(padded, bounds, max(sizes, default=0))

    def extended(self, phrases: Iterable[str]) -> Phrases:
        more, size = Phrases.of(phrases), self.bounds[-1]
        encoded = np.concatenate([self.encoded[:size], more.encoded])
        bounds = np.concatenate([self.bounds[:-1], size + more.bounds])
        return Phrases(encoded, bounds, max(self.longest, more.longest))


def literal(text: str) -> Array:
    """For `put_literal`: a chunk of ASCII to copy, and then how much of it counts."""
    return np.frombuffer(text.encode().ljust(CHUNK) + bytes([len(text)]), np.uint8)


class Source(NamedTuple):
    codes: Array
    styles: Array  # by style and code, a row of `replacements`: 0 for none, negative before "u"
    replacements: Array
    is_special: Array  # by code, whether any style replaces it
    encoded: Array  # scratch for the codes as UTF-8
    marks: Array  # and for each code, the number of special ones before it, above its offset
    spelling: Array


def written(fill: Callable[[Source, Array], int], codes: Array, room: int) -> memoryview:
    """The bytes that `fill` puts in an array, which is made larger until they fit."""
    encoded = np.empty(LONGEST_UTF8 * len(codes) + CHUNK, np.uint8)
    marks = np.empty(len(codes) + 1, np.int64)
    source = Source(codes, STYLES, REPLACEMENTS, IS_SPECIAL, encoded, marks, spelling_room())
    while (size := fill(source, out := np.empty(room, np.uint8))) == FULL:
        room *= 4
    return out[:size].data


@inner
def encode(source: Source) -> None:
    sizes, is_special, mark = source.spelling[SIZES], source.is_special, 0
    source.marks[0] = 0
    for first in range(0, len(source.codes), SLICE):
        codes, marks = source.codes[first : first + SLICE], source.marks[first + 1 :]
        put_slice(source.encoded, mark & _OFFSET_MASK, codes, source.spelling)
        for place in range(len(codes)):
            mark += i64(sizes[place]) | i64(is_special[codes[place]]) << _SPECIAL_SHIFT
            marks[place] = mark


@inner
def _put_styled(out: Array, at: int, source: Source, start: int, stop: int, style: int) -> int:
    codes = source.codes
    for place in range(start, stop):
        code = i64(codes[place])
        row = source.styles[style, code] if code < STYLED_CODES else 0
        if row < 0:
            row = -row if place + 1 < stop and codes[place + 1] == _LETTER_U else 0
        if row == 0:
            at = put_utf8(out, at, code)
        else:
            for column in range(LONGEST_REPLACEMENT):
                out[at] = source.replacements[row, column]
                at += source.replacements[row, column] != 0
    return at


@inline
def put_text(out: Array, at: int, source: Source, start: int, stop: int, style: int) -> int:
    """After `encode`. It needs room for LONGEST_REPLACEMENT bytes a code."""
    mark = source.marks[u64(start)]
    size = source.marks[u64(stop)] - mark
    if size >> _SPECIAL_SHIFT:
        return _put_styled(out, at, source, start, stop, style)
    return copy_padded(out, at, source.encoded, mark & _OFFSET_MASK, size)


@inline
def put_literal(out: Array, at: int, literal: Array) -> int:
    copy_chunk(out, at, literal, 0)
    return at + i64(literal[CHUNK])


@inline
def put_phrase(out: Array, at: int, phrases: Phrases, number: int) -> int:
    start, stop = phrases.bounds[u64(number)], phrases.bounds[u64(number + 1)]
    return copy_padded(out, at, phrases.encoded, start, stop - start)


@inline
def _put_digits(out: Array, at: int, value: np.uint64, count: int) -> None:
    """Write the last `count` digits of a value."""
    for place in range(count):
        out[u64(at + count - 1 - place)] = u64(_ZERO) + value % u64(10)
        value //= u64(10)


@inner
def _put_large(out: Array, at: int, value: np.uint64) -> int:
    count = _SMALL_WIDTH
    while count < len(_POWERS_OF_TEN) and value >= _POWERS_OF_TEN[count]:
        count += 1
    _put_digits(out, at, value, count)
    return at + count


@inline
def put_number(out: Array, at: int, value: int, places: int) -> int:
    out[u64(at)] = _MINUS
    at += value < 0
    whole, fraction = u64(abs(value)), u64(0)
    if places:
        fraction = whole
        whole //= _POWERS_OF_TEN[places]
    if whole < _SMALL:
        small = i64(whole)
        copy_chunk(out, at, _DIGITS, _SMALL_WIDTH * small)
        at += 1 + (small >= 10) + (small >= 100)
    else:
        at = _put_large(out, at, whole)
    if places:
        out[u64(at)] = _POINT
        _put_digits(out, at + 1, fraction, places)
        at += 1 + places
    return at


@inner
def put_probability(out: Array, at: int, probability: float) -> int:
    """A file that was read may have given any number."""
    value: Any = np.float64(probability)
    value = 0.0 if math.isnan(value) else min(max(value, -1e9), 1e9)
    return put_number(out, at, i64(np.rint(value * 10**_PLACES)), _PLACES)
