"""The compiled loop that turns a template's steps into UTF-8. All text formats share it.

Nearly every step copies bytes that are ready: a literal, a phrase, some digits, or a stretch of
the text, which is encoded beforehand.
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, jit_in_place, u64
from jpsk.kernel.runs import copy_run
from jpsk.text.utf8 import put_utf8, put_valid_utf8

# A step writes pool[literal:literal_stop], then acts on the current row of one or two columns,
# which begin at cells[first] and cells[second]. What `option` means depends on the action.
STEP = np.dtype(
    [(name, "i8") for name in ("action", "literal", "literal_stop", "first", "second", "option")]
)
CHOOSE = 0  # phrase number first. Phrases are bounded by cells[second:] in pool[option:].
TEXT = 1  # codes[first:second] in style `option`
NUMBER = 2  # first, with `option` decimal places
ENTER = 3  # loop over the rows first:second; if there are none, go to step `option`
REPEAT = 4  # go back to step `option` for the loop's next row
SKIP = 5  # go to step `option` unless first is set
PASS = 6

STYLED_CODES = 0x10000  # no style replaces a character above this
LONGEST_REPLACEMENT = 7
FULL = -1
_LONGEST_NUMBER = 24
_ZERO, _MINUS, _POINT, _LETTER_U = b"0-.u"
_SMALL, _SMALL_WIDTH = 1000, 3
# The pool begins with the small numbers.
DIGITS = b"".join(b"%-3d" % number for number in range(_SMALL))
_SPECIAL_SHIFT = 32


class Source(NamedTuple):
    codes: Array
    styles: Array  # by style and code, a row of `replacements`: 0 for none, negative before "u"
    replacements: Array
    is_special: Array  # by code, whether any style replaces it
    encoded: Array  # scratch for the codes as UTF-8
    marks: Array  # and for each code, the number of special ones before it, above its offset


@inline
def _encode(source: Source) -> None:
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
def _put_digits(out: Array, at: int, value: np.uint64, count: int) -> np.uint64:
    """Write the last `count` digits of a value, and return what is left of it."""
    for place in range(count):
        out[u64(at + count - 1 - place)] = u64(_ZERO) + value % u64(10)
        value //= u64(10)
    return value


@inline
def _put_number(out: Array, at: int, pool: Array, value: int, places: int) -> int:
    out[u64(at)] = _MINUS
    at += value < 0
    whole, fraction = u64(abs(value)), u64(0)
    if places:
        fraction = whole
        whole //= u64(10**places)
    if whole < _SMALL:
        small = i64(whole)
        at = copy_run(out, at, pool, _SMALL_WIDTH * small, 1 + (small >= 10) + (small >= 100))
    else:
        count, rest = _SMALL_WIDTH, whole // u64(_SMALL)
        while rest:
            count, rest = count + 1, rest // u64(10)
        _put_digits(out, at, whole, count)
        at += count
    if places:
        out[u64(at)] = _POINT
        _put_digits(out, at + 1, fraction, places)
        at += 1 + places
    return at


@jit_in_place
def run_steps(
    steps: Array, cells: Array, pool: Array, source: Source, outer_loops: Array, out: Array
) -> int:
    """The number of bytes written to `out`, or FULL. Room is checked before every write."""
    _encode(source)
    at = counter = depth = row = row_stop = 0
    while counter < len(steps):
        step = steps[u64(counter)]
        counter += 1
        if at + step.literal_stop - step.literal + _LONGEST_NUMBER > len(out):
            return FULL
        at = copy_run(out, at, pool, step.literal, step.literal_stop - step.literal)
        if step.action == TEXT:
            start, stop = cells[u64(step.first + row)], cells[u64(step.second + row)]
            if at + (stop - start) * LONGEST_REPLACEMENT > len(out):
                return FULL
            mark = source.marks[u64(start)]
            size = source.marks[u64(stop)] - mark
            if size >> _SPECIAL_SHIFT:
                at = _put_styled(out, at, source, start, stop, step.option)
            else:
                at = copy_run(out, at, source.encoded, mark & 0xFFFFFFFF, size)
        elif step.action == NUMBER:
            at = _put_number(out, at, pool, cells[u64(step.first + row)], step.option)
        elif step.action == CHOOSE:
            bounds = step.second + cells[u64(step.first + row)]
            start, stop = cells[u64(bounds)], cells[u64(bounds + 1)]
            if at + stop - start > len(out):
                return FULL
            at = copy_run(out, at, pool, step.option + start, stop - start)
        elif step.action == REPEAT:
            row += 1
            if row < row_stop:
                counter = step.option
            else:
                depth -= 1
                row, row_stop = outer_loops[depth, 0], outer_loops[depth, 1]
        elif step.action == ENTER:
            start, stop = cells[u64(step.first + row)], cells[u64(step.second + row)]
            if start < stop:
                outer_loops[depth, 0], outer_loops[depth, 1] = row, row_stop
                depth += 1
                row, row_stop = start, stop
            else:
                counter = step.option
        elif step.action == SKIP and not cells[u64(step.first + row)]:
            counter = step.option
    return at
