"""What jpsk knows of each code point, packed in one table.

An entry holds, from the lowest bit: the folded code point XOR the original (21 bits), the kind
(4), the grapheme class (4), and flags. Most text has entries below NEEDS_CARE.
`make_table.py` builds the table.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TABLE_PATH = Path(__file__).with_name("characters.npz")
CODE_MASK = (1 << 21) - 1
KIND_SHIFT, GRAPHEME_SHIFT, FIELD_MASK = 21, 25, 15
ENDS_LINE = 1 << 29
NEEDS_CARE = 1 << 30  # white space, a possible part of an address, or of a longer cluster

# The kinds. Those up to KATAKANA form words by runs; those from PUNCTUATION on stand alone.
DIGIT, LETTER, KATAKANA, HIRAGANA, KANJI, NUMERAL, SYMBOL = range(1, 8)
PUNCTUATION, EMOJI, ADDRESS, SPACE = range(8, 12)
OPENERS, CLOSERS = "(「『【〈《〔[{“〝", ")」』】〉》〕]}”〟"
KIND_NAMES = (
    "", "digit", "letter", "katakana", "hiragana", "kanji", "numeral", "symbol", "punctuation",
    "emoji or control", "address", "edge",
)  # fmt: skip


class Grapheme(IntEnum):
    """The classes of Unicode's annex 29 that decide where a grapheme cluster ends."""

    OTHER = 0
    CONTROL = 1
    EXTEND = 2
    ZWJ = 3
    LINKER = 4
    SPACING_MARK = 5
    PREPEND = 6
    REGIONAL = 7
    PICTOGRAPH = 8
    CONSONANT = 9
    L = 10
    V = 11
    T = 12
    LV = 13
    LVT = 14


@cache
def character_table() -> NDArray[np.uint32]:
    with np.load(TABLE_PATH) as runs:
        table: NDArray[np.uint32] = np.repeat(runs["entries"], runs["lengths"])
    return table
