"""Ranges of code points as the two buffers of an Arrow string array."""

import numpy as np

from jpsk.jit import Array, i64, jit

REPLACEMENT = 0xFFFD  # for a lone surrogate, which UTF-8 cannot hold


@jit
def encode_ranges(codes: Array, starts: Array, stops: Array) -> tuple[Array, Array]:
    """The offsets and the UTF-8 bytes of each `codes[start:stop]`, end to end."""
    room = 0
    for row in range(len(starts)):
        room += 4 * (stops[row] - starts[row])
    offsets, data = np.empty(len(starts) + 1, np.int64), np.empty(room, np.uint8)
    offsets[0] = size = 0
    for row in range(len(starts)):
        for place in range(starts[row], stops[row]):
            code = i64(codes[place])
            if 0xD800 <= code < 0xE000:
                code = REPLACEMENT
            trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
            marker = 0xFF80 >> trailing & 0xFF if trailing else 0
            data[size] = marker | code >> 6 * trailing
            for byte in range(1, trailing + 1):
                data[size + byte] = 0x80 | code >> 6 * (trailing - byte) & 0x3F
            size += trailing + 1
        offsets[row + 1] = size
    return offsets, data[:size]
