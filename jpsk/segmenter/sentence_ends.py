"""Hiding the end of a sentence from the gaps of the next, which then read as on a new line."""

from functools import cache

import numpy as np

from jpsk.jit import Array, inline, u32, u64
from jpsk.text.characters import CLOSERS, EMOJI, LETTER, SPACE, SYMBOL
from jpsk.text.units import SPACE_CODE

# What a mark may do: end a sentence, follow its end, or end one that is in Japanese.
_ENDS, _TRAILS, _ENDS_JAPANESE = 1, 2, 4
_PICTURES = range(0x2600, 0x2C00)  # ♪, ☆, ♡ and the emoji that look like text by default
_LAST_MARK = 0x3100
_FIRST_PICTOGRAPH = 0x1F000


@cache
def mark_roles() -> Array:
    """By folded code point; the last is for all higher ones."""
    roles = np.zeros(_LAST_MARK + 1, np.uint8)
    roles[_PICTURES.start : _PICTURES.stop] = _ENDS | _TRAILS
    for marks, role in {
        "。!?‼⁉〰〽": _ENDS | _TRAILS,
        CLOSERS + "…‥~": _TRAILS,
        ".": _ENDS_JAPANESE | _TRAILS,
        '"': _ENDS,  # it may as well open the next sentence
    }.items():
        roles[list(map(ord, marks))] = role
    return roles


@inline
def _role(roles: Array, code: int, kind: int) -> np.uint32:
    is_emoji = (kind == EMOJI) | ((kind == SYMBOL) & (code >= _FIRST_PICTOGRAPH))
    return u32(roles[min(u64(code), u64(_LAST_MARK))] | is_emoji * (_ENDS | _TRAILS))


@inline
def hide_ends(
    roles: Array, marks: Array, codes: Array, kinds: Array, across: Array, far: tuple[Array, Array]
) -> None:
    """Copy the units to `far`, with white space for the last mark of what may end a sentence.

    `marks` lists the units that are neither letters nor spaces. One that a dictionary word goes on
    from, as `across` tells, is left as it is.
    """
    far_codes, far_kinds = far
    for unit in range(len(codes)):
        far_codes[unit], far_kinds[unit] = codes[unit], kinds[unit]
    trails = False
    for unit in marks:
        role, following = _role(roles, codes[unit], kinds[unit]), u64(unit + 1)
        is_period = (role & _ENDS_JAPANESE != 0) & (kinds[u64(unit - 1)] > LETTER)
        has_ended = trails | is_period | (role & _ENDS != 0)
        trails = has_ended & (_role(roles, codes[following], kinds[following]) & _TRAILS != 0)
        is_last = has_ended & (not trails) & (across[following] == 0)
        # In place of a branch, others write to the padding, which is white space already.
        far_codes[unit * is_last], far_kinds[unit * is_last] = SPACE_CODE, SPACE
