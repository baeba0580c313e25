"""Strings as arrays of code points, and back. Lone surrogates survive both ways."""

import sys
from codecs import utf_32_le_decode, utf_32_le_encode
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def to_codes(text: str) -> NDArray[np.uint32]:
    """numpy keeps a string as its code points, and makes them faster than a codec does."""
    return np.array([text], f"U{len(text) + 1}").view(np.uint32)[:-1]


def from_codes(codes: NDArray[np.uint32] | memoryview) -> str:
    return utf_32_le_decode(codes, "surrogatepass", True)[0]


def code_flags(codes: Iterable[int]) -> NDArray[np.uint8]:
    """For every code point, 1 if it is one of these, and else 0."""
    flags = np.zeros(sys.maxunicode + 1, np.uint8)
    flags[list(codes)] = 1
    return flags


class ShortText:
    """One thread's room for a short text, since making arrays takes longer than cutting it."""

    LONGEST = 256

    def __init__(self) -> None:
        self.room = np.zeros(self.LONGEST, np.uint32)
        self._bytes = self.room.data.cast("B")
        self._views = [self.room[:length] for length in range(self.LONGEST + 1)]

    def codes(self, text: str) -> NDArray[np.uint32]:
        """Like `to_codes`, but good only until the next call."""
        data, length = utf_32_le_encode(text, "surrogatepass")
        self._bytes[: 4 * length] = data
        return self._views[length]
