"""How many columns of a terminal each character takes."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from jpsk.formats.escapes import UNPRINTABLE, escape

_JOINER, _EMOJI_SELECTOR = 0x200D, 0xFE0F
_SKIN_TONES = range(0x1F3FB, 0x1F400)
# Each width plus one, filled in as characters are met. Threads can only write the same values.
_known = np.zeros(0x110000, np.int8)
_known[list(UNPRINTABLE)] = len(escape(0)) + 1


def _width(code: int) -> int:
    character = chr(code)
    if unicodedata.category(character) in ("Mn", "Me", "Cf") or code in _SKIN_TONES:
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def character_widths(codes: NDArray[np.uint32]) -> NDArray[np.int8]:
    """The widths as shown, with unprintable characters escaped. Ambiguous ones count as narrow."""
    widths = _known.take(codes)
    if not widths.all():
        for code in set(codes[widths == 0].tolist()):
            _known[code] = _width(code) + 1
        widths = _known.take(codes)
    widths -= 1
    before, after = widths[:-1], widths[1:]
    before[(codes[1:] == _EMOJI_SELECTOR) & (before == 1)] = 2
    joined = np.flatnonzero(codes[:-1] == _JOINER)
    following = codes[joined + 1]
    is_emoji = (following >> 12 == 0x1F) | ((following >= 0x2600) & (following < 0x2C00))
    after[joined[is_emoji]] = 0
    return widths
