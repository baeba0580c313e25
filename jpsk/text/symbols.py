"""Strings as 32-bit feature values, the same in Python and in compiled code."""

from functools import lru_cache
from typing import Any

from jpsk.jit import i64, inline

EMPTY = 0x811C9DC5


@inline
def extended(symbol: int, code: int) -> int:
    """One step of FNV-1a."""
    return ((symbol ^ code) * 0x01000193) & 0xFFFFFFFF


@inline
def symbol_of_codes(codes: Any) -> int:
    symbol = EMPTY
    for code in codes:
        symbol = extended(symbol, i64(code))
    return symbol


@lru_cache(maxsize=1024)  # the parts of tags repeat
def symbol_of(text: str) -> int:
    """0, which makes no feature, for the empty string."""
    return int(symbol_of_codes(map(ord, text))) if text else 0
