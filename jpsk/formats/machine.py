"""The compiled loop that turns a template's steps into UTF-8."""

import numpy as np

from jpsk.formats.pieces import FULL, LONGEST_NUMBER, Source, encode, put_number, put_text
from jpsk.formats.styles import LONGEST_REPLACEMENT
from jpsk.jit import Array, jit_in_place, u64
from jpsk.kernel.bits import prefetch
from jpsk.kernel.runs import copy_run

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

_AHEAD = 24  # rows; the processor cannot follow so many columns by itself


@jit_in_place
def run_steps(
    steps: Array, cells: Array, pool: Array, outer_loops: Array, source: Source, out: Array
) -> int:
    """The number of bytes written to `out`, or FULL. Room is checked before every write."""
    encode(source)
    at = counter = depth = row = row_stop = 0
    while counter < len(steps):
        step = steps[u64(counter)]
        counter += 1
        prefetch(cells, u64(step.first + row + _AHEAD))
        prefetch(cells, u64(step.second + row + _AHEAD))
        if at + step.literal_stop - step.literal + LONGEST_NUMBER > len(out):
            return FULL
        at = copy_run(out, at, pool, step.literal, step.literal_stop - step.literal)
        if step.action == TEXT:
            start, stop = cells[u64(step.first + row)], cells[u64(step.second + row)]
            if at + (stop - start) * LONGEST_REPLACEMENT > len(out):
                return FULL
            at = put_text(out, at, source, start, stop, step.option)
        elif step.action == NUMBER:
            at = put_number(out, at, cells[u64(step.first + row)], step.option)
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
