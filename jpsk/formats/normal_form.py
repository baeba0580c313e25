"""Keeping output in NFC, as CoNLL-U must be, without changing the text's own spelling."""

import unicodedata
from functools import lru_cache

from jpsk.formats.escapes import escape
from jpsk.jit import Array
from jpsk.text.codes import from_codes

# Letters that NFC joins to the one before: Hangul's vowels and finals, and two of Kirat Rai's.
_JOINING_LETTERS = {*range(0x1161, 0x11C3), 0x16D67, 0x16D68}
# NFC never changes these, or joins one to the character before it.
_LATIN_STOP, _HIRAGANA, _KATAKANA_AND_KANJI = 0x300, range(0x3041, 0x3097), range(0x30A0, 0xA000)


def in_normal_form(written: memoryview, codes: Array) -> memoryview:
    """Escape what NFC would change. `codes` are all the strings that were written."""
    matters = codes >= _LATIN_STOP
    for plain in _HIRAGANA, _KATAKANA_AND_KANJI:
        matters &= codes - plain.start >= len(plain)  # lower codes wrap around
    matters[:-1] |= matters[1:]
    if unicodedata.is_normalized("NFC", from_codes(codes.compress(matters))):
        return written
    sentences = str(written, "utf-8").split("\n\n")
    stable = "\n\n".join(
        text if unicodedata.is_normalized("NFC", text) else "".join(map(_stable, text))
        for text in sentences
    )
    return memoryview(stable.encode())


@lru_cache(maxsize=1 << 14)
def _stable(character: str) -> str:
    may_change = (
        unicodedata.category(character).startswith("M")
        or ord(character) in _JOINING_LETTERS
        or not unicodedata.is_normalized("NFC", character)
    )
    return escape(ord(character)) if may_change else character
