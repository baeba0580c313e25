"""The compiled loop that turns a template's steps into UTF-8."""

import numpy as np

from jpsk.formats.pieces import FULL, Source, encode, put_number, put_text
from jpsk.formats.styles import LONGEST_REPLACEMENT
from jpsk.jit import Array, jit_in_place, u64
from jpsk.kernel.bits import prefetch
from jpsk.kernel.runs import copy_chunk, copy_padded

# A step writes up to CHUNK bytes from pool[literal:], then acts on the current row of one or two
# columns, which begin at cells[first] and cells[second]. What `option` means depends on the action.
STEP = np.dtype(
    [(name, "i8") for name in ("action", "literal", "size", "first", "second", "option")]
)
CHOOSE = 0  # phrase number first. Phrases are bounded by cells[second:] in pool[option:].
TEXT = 1  # codes[first:second] in style `option`
NUMBER = 2  # first, with `option` decimal places
ENTER = 3  # loop over the rows first:second; if there are none, go to step `option`
REPEAT = 4  # go back to step `option` for the loop's next row
SKIP = 5  # go to step `option` unless first is set
PASS = 6

_AHEAD = 24  # rows; the processor cannot follow so many columns by itself


@jit_in_place
def run_steps(
    steps: Array,
    cells: Array,
    pool: Array,
    outer_loops: Array,
    reserve: int,
    source: Source,
    out: Array,
) -> int:
    """The number of bytes written to `out`, or FULL.

    `reserve` is room for all the steps but their text, so only texts and loops check what is left.
    """
    encode(source)
    at = counter = depth = row = row_stop = 0
    limit = len(out) - reserve
    while counter < len(steps):
        step = steps[u64(counter)]
        action, first, second = step.action, u64(step.first + row), u64(step.second + row)
        counter += 1
        prefetch(cells, first + u64(_AHEAD))
        copy_chunk(out, at, pool, step.literal)
        at += step.size
        if action == CHOOSE:
            bounds = step.second + cells[first]
            start, stop = cells[u64(bounds)], cells[u64(bounds + 1)]
            at = copy_padded(out, at, pool, step.option + start, stop - start)
        elif action == TEXT:
            prefetch(cells, second + u64(_AHEAD))
            start, stop = cells[first], cells[second]
            if at + (stop - start) * LONGEST_REPLACEMENT > limit:
                return FULL
            at = put_text(out, at, source, start, stop, step.option)
        elif action == NUMBER:
            at = put_number(out, at, cells[first], step.option)
        elif action == REPEAT:
            row += 1
            if at > limit:
                return FULL
            if row < row_stop:
                counter = step.option
            else:
                depth -= 1
                row, row_stop = outer_loops[u64(depth), 0], outer_loops[u64(depth), 1]
        elif action == ENTER:
            prefetch(cells, second + u64(_AHEAD))
            if cells[first] < cells[second]:
                outer_loops[u64(depth), 0], outer_loops[u64(depth), 1] = row, row_stop
                depth += 1
                row, row_stop = cells[first], cells[second]
            else:
                counter = step.option
        elif action == SKIP and not cells[first]:
            counter = step.option
    return at
