"""Writing text and numbers as UTF-8, in compiled code. Each `put` returns where it stopped.

Nearly everything is a copy of bytes that are ready, since the text is encoded beforehand.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from jpsk.formats.styles import IS_SPECIAL, LONGEST_REPLACEMENT, REPLACEMENTS, STYLED_CODES, STYLES
from jpsk.jit import Array, i64, inline, inner, jit_in_place, u64
from jpsk.kernel.runs import CHUNK, copy_run
from jpsk.text.utf8 import LONGEST_UTF8, put_utf8, put_valid_utf8

FULL = -1  # what a writer returns when `out` is too short
LONGEST_NUMBER = 24
_ZERO, _MINUS, _POINT, _LETTER_U = b"0-.u"
_SMALL, _SMALL_WIDTH = 1000, 3
_DIGITS = np.frombuffer(b"".join(b"%-3d" % n for n in range(_SMALL)) + bytes(CHUNK), np.uint8)
_POWERS_OF_TEN = np.array([10**places for places in range(19)], np.uint64)
_SPECIAL_SHIFT = 32


class Source(NamedTuple):
    codes: Array
    styles: Array  # by style and code, a row of `replacements`: 0 for none, negative before "u"
    replacements: Array
    is_special: Array  # by code, whether any style replaces it
    encoded: Array  # scratch for the codes as UTF-8
    marks: Array  # and for each code, the number of special ones before it, above its offset


def source_of(codes: Array, is_special: Array = IS_SPECIAL) -> Source:
    encoded = np.empty(LONGEST_UTF8 * len(codes) + 1, np.uint8)
    marks = np.empty(len(codes) + 1, np.int64)
    return Source(codes, STYLES, REPLACEMENTS, is_special, encoded, marks)


def written(fill: Callable[[Source, Array], int], codes: Array, room: int) -> memoryview:
    """The bytes that `fill` puts in an array, which is made larger until they fit."""
    source = source_of(codes)
    while (size := fill(source, out := np.empty(room, np.uint8))) == FULL:
        room *= 4
    return out[:size].data


@jit_in_place
def encode(source: Source) -> None:
    size = specials = source.marks[0] = 0
    for place in range(len(source.codes)):
        code = i64(source.codes[place])
        size = put_valid_utf8(source.encoded, size, code)
        specials += source.is_special[u64(min(code, STYLED_CODES))]
        source.marks[place + 1] = specials << _SPECIAL_SHIFT | size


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
def encoded_span(source: Source, start: int, stop: int) -> tuple[int, int, bool]:
    """Where some codes are in `encoded`, their size, and whether a special one spoils the size."""
    mark = source.marks[u64(start)]
    size = source.marks[u64(stop)] - mark
    return mark & 0xFFFFFFFF, size, size >> _SPECIAL_SHIFT != 0


@inline
def put_text(out: Array, at: int, source: Source, start: int, stop: int, style: int) -> int:
    """After `encode`. It needs room for LONGEST_REPLACEMENT bytes a code."""
    first, size, is_special = encoded_span(source, start, stop)
    if is_special:
        return _put_styled(out, at, source, start, stop, style)
    return copy_run(out, at, source.encoded, first, size)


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
        at = copy_run(out, at, _DIGITS, _SMALL_WIDTH * small, 1 + (small >= 10) + (small >= 100))
    else:
        at = _put_large(out, at, whole)
    if places:
        out[u64(at)] = _POINT
        _put_digits(out, at + 1, fraction, places)
        at += 1 + places
    return at
