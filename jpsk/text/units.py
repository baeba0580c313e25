"""Reading text into units, the things that no cut may divide.

A unit is a grapheme cluster, a URL or a mail address. It has one folded code point, one kind,
and its offset in the text. A run of white space becomes PADDING units of kind SPACE, so that no
window of features sees across it, and a stretch of text is read alike wherever it stands.
"""

import unicodedata
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, jit_in_place, u64
from jpsk.text.addresses import merge_addresses
from jpsk.text.characters import (
    CODE_MASK,
    EMOJI,
    FIELD_MASK,
    GRAPHEME_SHIFT,
    HIRAGANA,
    KIND_SHIFT,
    NEEDS_CARE,
    NUMERAL,
    SPACE,
    Grapheme,
    character_table,
)
from jpsk.text.codes import to_codes
from jpsk.text.symbols import EMPTY, extended_key

PADDING = 2
SPACE_CODE = ord(" ")
_FULL_STOP, _COMMA = ord("。"), ord("、")
_VOICED, _SEMI_VOICED, _EMOJI_STYLE, _KEYCAP = 0x3099, 0x309A, 0xFE0F, 0x20E3
_FIRST_KANA, _KANA_COUNT = 0x3040, 0xC0
_COMPOSED = np.array(
    [
        [ord(unicodedata.normalize("NFC", chr(kana) + chr(mark))[0]) for mark in (0x3099, 0x309A)]
        for kana in range(_FIRST_KANA, _FIRST_KANA + _KANA_COUNT)
    ],
    np.uint32,
)
_OTHER, _CONTROL, _EXTEND, _ZWJ, _LINKER, _SPACING_MARK, _PREPEND = map(int, list(Grapheme)[:7])
_REGIONAL, _PICTOGRAPH, _CONSONANT, _L, _V, _T, _LV, _LVT = map(int, list(Grapheme)[7:])


class Units(NamedTuple):
    """Unit i is text[starts[i]:starts[i + 1]]. A block begins and ends with padding."""

    codes: Array
    kinds: Array
    starts: Array


class FoldedWords(NamedTuple):
    """Word i has the units from offsets[i] to offsets[i + 1]."""

    codes: Array
    kinds: Array
    offsets: Array
    keys: Array  # see `jpsk.text.symbols`

    def select(self, chosen: Array) -> FoldedWords:
        """The words where the boolean mask `chosen` is true."""
        lengths = np.diff(self.offsets)
        units = np.repeat(chosen, lengths)
        offsets = np.concatenate([[0], np.cumsum(lengths[chosen])])
        return FoldedWords(self.codes[units], self.kinds[units], offsets, self.keys[chosen])


class Words(NamedTuple):
    """The words of a text: their offsets in it, and their units."""

    starts: Array
    ends: Array
    folded: FoldedWords

    @classmethod
    def room_for(cls, characters: int) -> Words:
        starts, ends, offsets, keys = np.empty((4, characters + 1), np.int64)
        codes, kinds = np.empty((2, characters + 1), np.uint32)
        return cls(starts, ends, FoldedWords(codes, kinds, offsets, keys))

    def first(self, count: int) -> Words:
        codes, kinds, offsets, keys = self.folded
        size = offsets[count]
        folded = FoldedWords(codes[:size], kinds[:size], offsets[: count + 1], keys[:count])
        return Words(self.starts[:count], self.ends[:count], folded)


@inline
def kind_of(entry: int) -> int:
    return (entry >> KIND_SHIFT) & FIELD_MASK


@inline
def grapheme_of(entry: int) -> int:
    return (entry >> GRAPHEME_SHIFT) & FIELD_MASK


@inline
def _put(units: Units, count: int, code: int, kind: int, start: int) -> int:
    place = u64(count)
    units.codes[place], units.kinds[place], units.starts[place] = code, kind, start
    return count + 1


@inline
def _pad(units: Units, count: int, start: int) -> int:
    for _ in range(PADDING):
        count = _put(units, count, SPACE_CODE, SPACE, start)
    return count


@inner
def read_block(table: Array, text: Array, start: int, units: Units) -> tuple[int, int]:
    """Read text from `start` until `units` is nearly full; return their count and where it ends."""
    count = _pad(units, 0, start)
    room, place, may_hold_address = len(units.codes) - 2 * PADDING - 1, start, False
    while place < len(text) and count < room:
        entry = table[text[u64(place)]]
        if entry < NEEDS_CARE:
            count, place = _read_plain(table, text[: place + room - count], place, units, count)
        elif kind_of(entry) == SPACE:
            if units.kinds[count - 1] != SPACE:
                count = _pad(units, count, place)
            place += 1
        else:
            may_hold_address |= grapheme_of(entry) == _OTHER
            count, place = _read_cluster(table, text, place, units, count)
    units.starts[count] = place
    if place < len(text) and kind_of(table[text[place]]) != SPACE:
        count = _best_block_end(units, count)
        place = units.starts[count]
    if may_hold_address:
        count = merge_addresses(units.codes, units.kinds, units.starts, count)
    count = _pad(units, count, place)
    units.starts[count] = place
    return count, place


@inline
def _read_plain(table: Array, text: Array, place: int, units: Units, count: int) -> tuple[int, int]:
    """Read on while each character is a unit by itself."""
    shift = count - place
    while place < len(text):
        code = text[u64(place)]
        entry = table[code]
        if entry >= NEEDS_CARE:
            break
        _put(units, place + shift, code ^ (entry & CODE_MASK), kind_of(entry), place)
        place += 1
    return place + shift, place


@inline
def _best_block_end(units: Units, count: int) -> int:
    """The unit to leave for the next block: after white space, or else at a likely word end."""
    best, best_rank = count - 1, 0
    for index in range(count - 1, PADDING - 1, -1):
        if units.kinds[index] == SPACE:
            return index + 1
        code, kind = units.codes[index - 1], units.kinds[index - 1]
        rank = 0
        if index > count // 2 and kind != units.kinds[index]:
            rank = 3 if code == _FULL_STOP else 2 if code == _COMMA else int(kind == HIRAGANA)
        if rank > best_rank:
            best, best_rank = index, rank
    return best


@inline
def _read_cluster(
    table: Array, text: Array, place: int, units: Units, count: int
) -> tuple[int, int]:
    """Read the grapheme cluster that text[place] starts, or that it adds to the last unit."""
    entry = table[text[place]]
    first = grapheme_of(entry)
    after_base = units.kinds[count - 1] != SPACE and grapheme_of(table[text[place - 1]]) == _OTHER
    if not (after_base and _EXTEND <= first <= _SPACING_MARK):
        count = _put(units, count, text[place] ^ (entry & CODE_MASK), kind_of(entry), place)
        place += 1
    before = grapheme_of(table[text[place - 1]])
    base, linked, regionals = before, before == _LINKER, int(before == _REGIONAL)
    while place < len(text) and before != _CONTROL:
        entry = table[text[place]]
        after, mark = grapheme_of(entry), text[place] ^ (entry & CODE_MASK)
        if after == _CONTROL or kind_of(entry) == SPACE:
            break
        if not (
            _EXTEND <= after <= _SPACING_MARK
            or before == _PREPEND
            or (after == _PICTOGRAPH and before == _ZWJ and base == _PICTOGRAPH)
            or (after == _CONSONANT and linked)
            or (after == _REGIONAL and before == _REGIONAL and regionals % 2 == 1)
            or _hangul_joins(before, after)
        ):
            break
        kana = units.codes[count - 1] - _FIRST_KANA
        if _VOICED <= mark <= _SEMI_VOICED and 0 <= kana < _KANA_COUNT:
            units.codes[count - 1] = _COMPOSED[kana, mark - _VOICED]
        elif mark == _KEYCAP:
            units.kinds[count - 1] = NUMERAL
        elif mark == _EMOJI_STYLE and base == _PICTOGRAPH:
            units.kinds[count - 1] = EMOJI
        if _EXTEND <= after <= _LINKER:
            linked |= after == _LINKER
        else:
            base, linked = after, False
        before, regionals = after, regionals + (after == _REGIONAL)
        place += 1
    return count, place


@inline
def _hangul_joins(before: int, after: int) -> bool:
    if before == _L:
        return after >= _L and after != _T
    return before > _L and (after == _T or (after == _V and before != _T and before != _LVT))


@jit_in_place
def _read_all(table: Array, text: Array, units: Units) -> int:
    return read_block(table, text, 0, units)[0]


def read_units(text: str) -> Units:
    """All the units of a text, as one block."""
    size = PADDING * (len(text) + 4)
    units = Units(np.empty(size, np.uint32), np.empty(size, np.uint32), np.empty(size, np.int64))
    count = _read_all(character_table(), to_codes(text), units)
    return Units(units.codes[:count], units.kinds[:count], units.starts[: count + 1])


def fold_words(words: list[str]) -> FoldedWords:
    """The units of each word, without any white space."""
    codes, kinds, starts = read_units("\n".join(words))
    solid = kinds != SPACE
    bounds = np.cumsum([0] + [len(word) + 1 for word in words])
    offsets, keys = np.searchsorted(starts[:-1][solid], bounds), np.empty(len(words), np.int64)
    folded = FoldedWords(codes[solid], kinds[solid], offsets, keys)
    _fill_keys(folded)
    return folded


@jit_in_place
def _fill_keys(words: FoldedWords) -> None:
    for word in range(len(words.keys)):
        words.keys[word] = EMPTY
        for code in words.codes[words.offsets[word] : words.offsets[word + 1]]:
            words.keys[word] = extended_key(words.keys[word], i64(code))
