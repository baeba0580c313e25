"""A best guess at the reading of a word that the lexicon lacks."""

from jpsk.jit import Array, i64, inline
from jpsk.kernel.sets import UNKNOWN, number_of
from jpsk.lexicon.entries import Lexicon, find_entries
from jpsk.readings.page import Output, Page, begin_reading, end_reading, put, put_pooled, units_of
from jpsk.readings.rules import Rules
from jpsk.text.characters import HIRAGANA, KATAKANA, LETTER, SYMBOL
from jpsk.text.symbols import EMPTY, extended_key

_LAST_HIRAGANA, _TO_KATAKANA = ord("ゖ"), ord("ア") - ord("あ")
_REPEATS = tuple(map(ord, "々ゝゞヽヾ"))
_VOICED_REPEATS = tuple(map(ord, "ゞヾ"))
_VOICEABLE = tuple(map(ord, "カキクケコサシスセソタチツテトハヒフヘホ"))
_MIDDLE_DOT = ord("・")  # readings keep it, as in long words
_LONGEST_PART = 6
_LONGEST_INITIALS = 5


@inline
def _longest_part(lexicon: Lexicon, codes: Array, start: int, stop: int) -> tuple[int, int]:
    """The length of the lexicon's longest word at `start` that has a reading, and its entry."""
    key, length, found = EMPTY, 0, 0
    for unit in range(start, min(stop, start + _LONGEST_PART)):
        key = extended_key(key, i64(codes[unit]))
        first, count = find_entries(lexicon.words, key)
        if count and lexicon.entries[first]["reading_length"]:
            length, found = unit + 1 - start, first
    return length, found


@inline
def guess_reading(
    lexicon: Lexicon, rules: Rules, kanji: Array, kana: Array, page: Page, out: Output, word: int
) -> None:
    """`kanji` gives each kanji's likeliest reading in a compound, as a place in `kana`.

    Half a reading would mislead, so a word with a part that cannot be read gets none.
    """
    (start, stop), codes, kinds = units_of(page, word), page.words.codes, page.words.kinds
    begin_reading(out, word)
    unit, letters, last = start, 0, len(out.strings) - 1
    origin = previous = out.size[0]
    while unit < stop:
        code, kind, begun, length = i64(codes[unit]), kinds[unit], out.size[0], 1
        if code in _REPEATS:
            if previous == begun:
                break
            for at in range(previous, begun):
                again = i64(out.strings[min(at, last)])
                put(out, again + (code in _VOICED_REPEATS and again in _VOICEABLE))
        elif kind in (HIRAGANA, KATAKANA):
            put(out, code + _TO_KATAKANA * (code <= _LAST_HIRAGANA))
        elif kind <= LETTER:
            letters, place = letters + (kind == LETTER), number_of(rules.characters, code)
            if place == UNKNOWN or letters > _LONGEST_INITIALS:
                break
            put_pooled(out, rules.kana, place)
        elif kind < SYMBOL:
            (length, number), place = (
                _longest_part(lexicon, codes, unit, stop),
                number_of(kanji, code),
            )
            if length <= 1 and place != UNKNOWN:
                length = 1
                put_pooled(out, kana, place)
            elif length:
                entry = lexicon.entries[number]
                first = i64(entry["strings"]) + i64(entry["base_length"])
                for at in range(first, first + i64(entry["reading_length"])):
                    put(out, i64(lexicon.strings[at]))
            else:
                break
        elif code == _MIDDLE_DOT:
            put(out, code)
        else:
            break
        unit, previous = unit + length, begun
    if unit < stop and out.size[0] <= last:  # else the size must show that the strings were full
        out.size[0] = origin
    end_reading(out, word)
