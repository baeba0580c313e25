"""Laying each token's reading over its kanji, and not over its kana.

取り扱い, read トリアツカイ, has two rubies: ト over 取, and アツカ over 扱.
"""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, jit_in_place, specialized
from jpsk.text.characters import (
    CODE_MASK,
    DIGIT,
    HIRAGANA,
    KANJI,
    KATAKANA,
    NUMERAL,
    character_table,
)
from jpsk.text.units import kind_of
from jpsk.trees.batch import Batch

_FIRST_KATAKANA, _LAST_KATAKANA, _KANA_DISTANCE = ord("ァ"), ord("ヶ"), ord("ア") - ord("あ")
_FIRST_KANJI = ord("々")  # lower numerals, such as ①, need no reading
_SMALL_KA, _SMALL_KE, _NO, _TSU = map(ord, "ゕゖのつ")
_DAY, _KA, _TA = map(ord, "日かた")
_VOICED, _SEMI_VOICED = 0x3099, 0x309A
_MIDDLE_DOT, _NOWHERE = ord("・"), -1


class Rubies(NamedTuple):
    """A row has a ruby's start and end in Batch.text, and its reading's in `kana`."""

    rows: Array
    kana: Array  # Batch.strings with katakana as hiragana


def rubies_of(batch: Batch) -> Rubies:
    found, kana = np.empty((len(batch.text), 4), np.int64), np.empty_like(batch.strings)
    count = _find_rubies(character_table(), batch.codes, batch.tokens, batch.strings, kana, found)
    return Rubies(found[:count], kana)


@inline
def as_hiragana(code: int) -> int:
    return code - _KANA_DISTANCE * ((code >= _FIRST_KATAKANA) & (code <= _LAST_KATAKANA))


@inline
def _sound(table: Array, code: int) -> int:
    return as_hiragana(i64(code ^ (table[code] & CODE_MASK)))


@inline
def _is_mark(table: Array, code: int) -> bool:
    """A voicing mark that is written apart from its kana."""
    return _VOICED <= _sound(table, code) <= _SEMI_VOICED


@inline
def _is_kana(table: Array, code: int) -> bool:
    """ヶ, as in 3ヶ月, is read like a kanji."""
    is_kana = KATAKANA <= kind_of(table[code]) <= HIRAGANA or _is_mark(table, code)
    is_kana |= _sound(table, code) == _MIDDLE_DOT  # a long word's reading keeps it
    return is_kana and not _SMALL_KA <= _sound(table, code) <= _SMALL_KE


@inline
def _has_kanji(table: Array, codes: Array) -> bool:
    found = False
    for code in codes:
        found |= (KANJI <= kind_of(table[code]) <= NUMERAL) & (code >= _FIRST_KANJI)
    return found


@inline
def _is_said_with_its_day(text: Array, tokens: Array, kana: Array, word: int) -> bool:
    """The 1 of 1日 and the 20 of 20日 are no plain numbers, and たち or か alone would mislead."""
    if word + 1 == len(tokens):
        return False
    day = tokens[word + 1]
    if day["start"] != tokens[word]["end"] or text[day["start"]] != _DAY:
        return False
    return day["reading"] < day["lemma"] and kana[day["reading"]] in (_KA, _TA)


@inline
def _place_of(table: Array, written: Array, reading: Array, likeliest: float) -> int:
    """Where some kana from inside a word are in its reading, with a sound left on each side."""
    sound = _sound(table, written[0])
    # These two tend to follow a whole word, as in 物の怪 and 五つ子.
    likeliest += 0.1 if sound in (_NO, _TSU) else -0.1
    best = _NOWHERE
    for place in range(1, len(reading) - len(written)):
        matches = best == _NOWHERE or abs(place - likeliest) < abs(best - likeliest)
        for index, code in enumerate(written):
            matches &= reading[place + index] == _sound(table, code)
        best = place if matches else best
    return best


@specialized
@jit_in_place
def _find_rubies(
    table: Array, text: Array, tokens: Array, strings: Array, kana: Array, found: Array
) -> int:
    for place in range(len(strings)):
        kana[place] = as_hiragana(i64(strings[place]))
    count = 0
    for word in range(len(tokens)):
        token = tokens[word]
        start, end = i64(token["start"]), i64(token["end"])
        first, stop = i64(token["reading"]), i64(token["lemma"])
        is_digits = kind_of(table[text[start]]) == DIGIT
        is_date = is_digits and _is_said_with_its_day(text, tokens, kana, word)
        if not (is_date or _has_kanji(table, text[start:end])):
            continue
        # The kana at either end are read as they are written.
        while _is_kana(table, text[start]):
            start, first = start + 1, first + (not _is_mark(table, text[start]))
        while _is_kana(table, text[end - 1]):
            end, stop = end - 1, stop - (not _is_mark(table, text[end - 1]))
        if first >= stop:  # no reading, or one that its own kana use up
            continue
        left = start
        while start < end:
            while left < end and not _is_kana(table, text[left]):
                left += 1
            right = left
            while right < end and _is_kana(table, text[right]):
                right += 1
            size, inside = stop - first, right - left
            if inside:
                share = (size - inside) * (left - start) / (end - start - inside)
                size = _place_of(table, text[left:right], kana[first:stop], share)
            if size != _NOWHERE:
                found[count, 0], found[count, 1] = start, left
                found[count, 2], found[count, 3] = first, first + size
                start, first, count = right, first + size + inside, count + 1
            left = right
    return count
