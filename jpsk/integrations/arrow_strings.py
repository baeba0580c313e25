"""A column of strings as the two buffers that Arrow keeps it in."""

import numpy as np

from jpsk.formats.tables.cells import Cells
from jpsk.jit import Array, i64, jit_in_place, u64
from jpsk.text.utf8 import LONGEST_UTF8, put_utf8


def string_buffers(cells: Cells) -> tuple[Array, Array]:
    """The cells' offsets, and their UTF-8 end to end."""
    starts, stops = (np.ascontiguousarray(each, np.int64) for each in cells[1:])
    offsets = np.empty(len(starts) + 1, np.int64)
    data = np.empty(LONGEST_UTF8 * int(stops.sum() - starts.sum()), np.uint8)
    size = _encode(cells.codes, starts, stops, offsets, data)
    return offsets, data[:size].copy()  # so that a table does not hold on to the spare room


@jit_in_place
def _encode(codes: Array, starts: Array, stops: Array, offsets: Array, data: Array) -> int:
    offsets[0] = size = 0
    for row in range(len(starts)):
        for place in range(starts[row], stops[row]):
            size = put_utf8(data, size, i64(codes[u64(place)]))
        offsets[row + 1] = size
    return size
