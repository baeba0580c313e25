"""Strings as 32-bit feature values, the same in Python and in compiled code.

A word also has a key of 64 bits, which is enough to stand for it in the lexicon: the chance that
some other word has a listed word's key is 1 in 10 ** 13. The lower half of the key is its symbol.
"""

from functools import lru_cache
from typing import Any

from jpsk.jit import i64, inline, u64

EMPTY = 0x811C9DC5  # both as a symbol and as a key
_KEY_STEP = u64(0x9E3779B9_01000193)


@inline
def extended(symbol: int, code: int) -> int:
    """One step of FNV-1a."""
    return ((symbol ^ code) * 0x01000193) & 0xFFFFFFFF


@inline
def extended_key(key: int, code: int) -> int:
    return i64(u64(key ^ code) * _KEY_STEP)


@inline
def symbol_of_key(key: int) -> int:
    return key & 0xFFFFFFFF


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
