"""Strings as arrays of code points, and back. Lone surrogates survive both ways."""

from codecs import utf_32_le_decode, utf_32_le_encode

import numpy as np
from numpy.typing import NDArray


def to_codes(text: str) -> NDArray[np.uint32]:
    """The code points of `text`, as a read-only array."""
    return np.frombuffer(utf_32_le_encode(text, "surrogatepass")[0], np.uint32)


def from_codes(codes: NDArray[np.uint32]) -> str:
    return utf_32_le_decode(codes.data, "surrogatepass", True)[0]
