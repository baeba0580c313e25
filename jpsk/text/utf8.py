"""Code points as UTF-8, in compiled code.

Spaces and Japanese alternate past predicting, so nothing branches on a character's size. Its bytes
are one number, which is written whole, and the next character overwrites those that were spare.
"""

import numpy as np

from jpsk.jit import Array, i64, inline, jit_in_place, u32, u64

REPLACEMENT = 0xFFFD  # for a lone surrogate, which UTF-8 cannot hold
LONGEST_UTF8 = 4  # bytes
SLICE = 1024  # codes that are spelt together, within the processor's first cache
_BYTES, SIZES = range(2)


@inline
def _bytes_of(code: np.uint32) -> np.uint32:
    """The first byte is the lowest."""
    code = u32(REPLACEMENT if u32(code >> 11) == 0xD800 >> 11 else code)
    tail = u32(code >> 6 & 0x3F | code << 8 & 0x3F00 | 0x8080)
    two, three = u32(tail | 0x40), u32(tail << 8 | code >> 12 | 0xE0)
    four = u32(tail << 16 | code >> 4 & 0x3F00 | code >> 18 | 0x80F0)
    return u32(
        u32(code if code < 0x80 else two) if code < 0x800 else three if code < 0x10000 else four
    )


@inline
def _size_of(code: np.uint32) -> np.uint32:
    return u32(1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000))


@inline
def put_bytes(out: Array, at: int, spelt: np.uint32) -> None:
    for byte in range(LONGEST_UTF8):  # which the compiler makes one store
        out[u64(at) + u64(byte)] = spelt >> u32(8 * byte)


@inline
def put_ascii(out: Array, at: int, code: int, is_wanted: bool = True) -> int:
    """Return where it ends. One that is not wanted is written too, to spare a branch."""
    out[u64(at)] = code
    return at + is_wanted


@inline
def put_utf8(out: Array, at: int, code: int) -> int:
    """Write one code point at out[at], given room for LONGEST_UTF8 bytes; return where it ends."""
    put_bytes(out, at, _bytes_of(u32(code)))
    return at + i64(_size_of(u32(code)))


@inline
def spell(codes: Array, spelt: Array, sizes: Array) -> None:
    """Each code's bytes, and how many. Apart from the writing, this is vector instructions."""
    for place in range(len(codes)):
        spelt[place], sizes[place] = _bytes_of(codes[place]), _size_of(codes[place])


def spelling_room() -> Array:
    """Scratch for `put_slice`."""
    return np.empty((2, SLICE), np.uint32)


@inline
def put_slice(out: Array, at: int, codes: Array, room: Array) -> int:
    """`put_utf8` for up to SLICE codes. It leaves each one's size in room[SIZES]."""
    spelt, sizes = room[_BYTES], room[SIZES]
    spell(codes, spelt, sizes)
    for place in range(len(codes)):
        its_bytes, its_size = spelt[place], i64(sizes[place])
        put_bytes(out, at, its_bytes)
        at += its_size
    return at


def to_utf8(codes: Array) -> memoryview:
    """In a fraction of the time of a detour through a string."""
    out = np.empty(LONGEST_UTF8 * len(codes), np.uint8)
    return out[: _put_all(codes, spelling_room(), out)].data


@jit_in_place
def _put_all(codes: Array, room: Array, out: Array) -> int:
    size = 0
    for first in range(0, len(codes), SLICE):
        size = put_slice(out, size, codes[first : first + SLICE], room)
    return size
