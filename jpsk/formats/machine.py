"""The compiled loop that turns a template's steps into UTF-8. All text formats share it."""

from typing import Any

import numpy as np

from jpsk.jit import Array, inline, inner, intrinsic, jit_in_place
from jpsk.text.utf8 import put_utf8

# A step writes bytes[literal:literal_stop], then acts on the current row of one or two columns,
# which begin at cells[first] and cells[second]. What `option` means depends on the action.
STEP = np.dtype(
    [(name, "i8") for name in ("action", "literal", "literal_stop", "first", "second", "option")]
)
COPY = 0  # bytes[option + first : option + second]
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


@intrinsic
def _copy_bytes(_: Any, out: Any, at: Any, source: Any, start: Any, count: Any) -> Any:
    """A slice assignment would take seconds to compile, and check for overlap."""
    from numba import types
    from numba.core import cgutils

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target, origin = (
            builder.gep(
                context.make_array(signature.args[i])(context, builder, values[i]).data,
                [values[i + 1]],
            )
            for i in (0, 2)
        )
        cgutils.raw_memcpy(builder, target, origin, values[4], 1)

    return types.void(out, types.intp, source, types.intp, types.intp), generate


@inline
def _put_bytes(out: Array, at: int, source: Array, start: int, stop: int) -> int:
    if stop > start:
        _copy_bytes(out, at, source, start, stop - start)
    return at + stop - start


@inline
def _put_text(
    out: Array, at: int, codes: Array, start: int, stop: int, style: Array, replacements: Array
) -> int:
    """`style` gives each code's row of `replacements`: 0 for none, negative if only before "u"."""
    for place in range(start, stop):
        code = np.int64(codes[place])
        row = style[code] if code < STYLED_CODES else 0
        if row < 0:
            row = -row if place + 1 < stop and codes[place + 1] == _LETTER_U else 0
        if row == 0:
            at = put_utf8(out, at, int(code))
        else:
            for column in range(LONGEST_REPLACEMENT):
                out[at] = replacements[row, column]
                at += replacements[row, column] != 0
    return at


@inner
def _put_number(out: Array, at: int, value: int, places: int) -> int:
    if value < 0:
        out[at] = _MINUS
        at, value = at + 1, -value
    digits, rest = 1, value
    while rest >= 10 or digits <= places:
        digits, rest = digits + 1, rest // 10
    stop = place = at + digits + (places > 0)
    for digit in range(digits):
        if digit == places and places > 0:
            place -= 1
            out[place] = _POINT
        place -= 1
        out[place] = _ZERO + value % 10
        value //= 10
    return stop


@jit_in_place
def run_steps(
    steps: Array,
    cells: Array,
    pool: Array,
    codes: Array,
    styles: Array,
    replacements: Array,
    outer_loops: Array,
    out: Array,
) -> int:
    """The number of bytes written to `out`, or FULL. Room is checked before every write."""
    at = counter = depth = row = row_stop = 0
    while counter < len(steps):
        step = steps[counter]
        counter += 1
        if at + step.literal_stop - step.literal + _LONGEST_NUMBER > len(out):
            return FULL
        at = _put_bytes(out, at, pool, step.literal, step.literal_stop)
        if step.action <= TEXT:
            start, stop = cells[step.first + row], cells[step.second + row]
            if at + (stop - start) * LONGEST_REPLACEMENT > len(out):
                return FULL
            if step.action == COPY:
                at = _put_bytes(out, at, pool, step.option + start, step.option + stop)
            else:
                at = _put_text(out, at, codes, start, stop, styles[step.option], replacements)
        elif step.action == NUMBER:
            at = _put_number(out, at, cells[step.first + row], step.option)
        elif step.action == REPEAT:
            row += 1
            if row < row_stop:
                counter = step.option
            else:
                depth -= 1
                row, row_stop = outer_loops[depth, 0], outer_loops[depth, 1]
        elif step.action == ENTER:
            start, stop = cells[step.first + row], cells[step.second + row]
            if start < stop:
                outer_loops[depth, 0], outer_loops[depth, 1] = row, row_stop
                depth += 1
                row, row_stop = start, stop
            else:
                counter = step.option
        elif step.action == SKIP and not cells[step.first + row]:
            counter = step.option
    return at
