"""Code points as UTF-8, in compiled code."""

import numpy as np

from jpsk.jit import Array, i64, inline, jit, jit_in_place, u64

REPLACEMENT = 0xFFFD  # for a lone surrogate, which UTF-8 cannot hold
LONGEST_UTF8 = 4  # bytes


@inline
def put_utf8(out: Array, at: int, code: int) -> int:
    """Write one code point at out[at], and return where it ends."""
    if code < 0x80:
        out[at] = code
        return at + 1
    if code < 0x800:
        out[at] = 0xC0 | code >> 6
        size = 2
    elif code < 0x10000:
        out[at] = 0xE0 | code >> 12
        out[at + 1] = 0x80 | code >> 6 & 0x3F
        size = 3
    else:
        out[at] = 0xF0 | code >> 18
        out[at + 1] = 0x80 | code >> 12 & 0x3F
        out[at + 2] = 0x80 | code >> 6 & 0x3F
        size = 4
    out[at + size - 1] = 0x80 | code & 0x3F
    return at + size


@inline
def put_valid_utf8(out: Array, at: int, code: int) -> int:
    """Like `put_utf8`, for any code point. `out` must have room for three bytes."""
    is_ascii = code < 0x80
    if (u64(code - 0x80) < 0x780) | (u64(code - 0xD800) < 0x800) | (code > 0xFFFF):  # rare
        return put_utf8(out, at, REPLACEMENT if 0xD800 <= code < 0xE000 else code)
    # Spaces and Japanese alternate past predicting, so there is no branch between them.
    out[u64(at)] = code if is_ascii else 0xE0 | code >> 12
    out[u64(at + 1)] = 0x80 | code >> 6 & 0x3F
    out[u64(at + 2)] = 0x80 | code & 0x3F
    return at + 3 - 2 * is_ascii


@jit
def encode_ranges(codes: Array, starts: Array, stops: Array) -> tuple[Array, Array]:
    """The offsets and the bytes of each `codes[start:stop]`, end to end, as Arrow keeps strings."""
    room = 0
    for row in range(len(starts)):
        room += LONGEST_UTF8 * (stops[row] - starts[row])
    offsets, data = np.empty(len(starts) + 1, np.int64), np.empty(room, np.uint8)
    offsets[0] = size = 0
    for row in range(len(starts)):
        for place in range(starts[row], stops[row]):
            size = put_valid_utf8(data, size, i64(codes[place]))
        offsets[row + 1] = size
    return offsets, data[:size]


def to_utf8(codes: Array) -> memoryview:
    """In half the time of a detour through a string."""
    out = np.empty(LONGEST_UTF8 * len(codes), np.uint8)
    return out[: _put_all(codes, out)].data


@jit_in_place
def _put_all(codes: Array, out: Array) -> int:
    size = 0
    for code in codes:
        size = put_valid_utf8(out, size, i64(code))
    return size
