"""From a number as it is written to the elements that are spoken, in compiled code.

1,203.5  →  千 二 百 三 点 五          007  →  〇 〇 七
"""

from jpsk.grammar.counters import ELEMENTS, OTHER_NUMERALS
from jpsk.jit import Array, i64, inline, inner

TEN, HUNDRED, THOUSAND, MYRIAD, TRILLION, HOW_MANY, POINT, TWENTY = map(
    list(ELEMENTS).index, "十百千万兆何点廿"
)
NO_ELEMENT = -1
LONGEST = 64  # characters; a longer number is read digit by digit
MOST_ELEMENTS = 3 * LONGEST
ELEMENT, UNIT = 0, 1  # the columns of `spoken`: what is said, and for which character
_NUMERALS = tuple(
    (ord(character), list(ELEMENTS).index(OTHER_NUMERALS.get(character, character)))
    for character in [*ELEMENTS, *OTHER_NUMERALS]
    if character != "点"
)
_ZERO, _NINE, _FULL_STOP, _MIDDLE_DOT, _COMMA, _KANJI_COMMA = map(ord, "09.・,、")
_MOST_PLACES = 16  # up to 兆
_PLACES_OF_A_CODE = 10  # so many digits, with no comma and no counter, are no quantity


@inner
def element_of(code: int) -> int:
    if code <= _NINE:
        return code - _ZERO if code >= _ZERO else NO_ELEMENT
    for numeral, element in _NUMERALS:
        if numeral == code:
            return element
    return NO_ELEMENT


@inner
def digits_from(codes: Array, start: int, stop: int) -> int:
    at = start
    while at < stop and 0 <= element_of(i64(codes[at])) < TEN:
        at += 1
    return at - start


@inner
def is_separator(codes: Array, start: int, at: int, stop: int) -> bool:
    """Whether codes[at] is a point or a comma inside the number that begins at `start`."""
    mark, is_kanji = codes[at], codes[at - 1] > _NINE
    after = digits_from(codes, at + 1, min(stop, at + 5))
    if after == 0 or is_kanji != (codes[at + 1] > _NINE):
        return False
    if mark == _FULL_STOP or (is_kanji and mark == _MIDDLE_DOT):
        return True
    before = 0
    while at - before > start and digits_from(codes, at - before - 1, at - before):
        before += 1
    is_comma = mark == _COMMA or (is_kanji and mark == _KANJI_COMMA)
    return is_comma and after == 3 and 1 <= before <= 3


@inline
def _say(spoken: Array, count: int, element: int, unit: int) -> int:
    spoken[count, ELEMENT], spoken[count, UNIT] = element, unit
    return count + 1


@inline
def _is_comma(code: int) -> bool:
    return (code == _COMMA) | (code == _KANJI_COMMA)


@inner
def spell_out(
    codes: Array, start: int, stop: int, is_code: bool, has_counter: bool, spoken: Array
) -> int:
    """Fill `spoken` for the number codes[start:stop], and return how many elements it has."""
    at, count, one_by_one = start, 0, is_code
    while at < stop:
        element = element_of(i64(codes[at]))
        if not 0 <= element < TEN:
            one_by_one = element == NO_ELEMENT
            count = _say(spoken, count, POINT if one_by_one else element, at)
            at += 1
            continue
        end, places = at, 0
        while end < stop and (digits_from(codes, end, end + 1) or _is_comma(i64(codes[end]))):
            places += not _is_comma(i64(codes[end]))
            end += 1
        is_padded = element == 0 and places == 2 and has_counter and not one_by_one  # 09時
        if is_padded:
            at, places = at + 1, 1
        # 二三 is "two or three".
        is_rough = (
            places == 2 and codes[at] > _NINE and element_of(i64(codes[at + 1])) == element + 1
        )
        is_long = places >= _PLACES_OF_A_CODE and places == end - at and not has_counter
        if one_by_one or element == 0 or is_rough or is_long or places > _MOST_PLACES:
            for unit in range(at, end):
                if not _is_comma(i64(codes[unit])):
                    count = _say(spoken, count, element_of(i64(codes[unit])), unit)
        else:
            is_multiplied = end < stop and MYRIAD <= element_of(i64(codes[end])) <= TRILLION
            count = _by_places(codes, at, end, places, is_multiplied, spoken, count)
        at = end
    return count


@inline
def _by_places(
    codes: Array, start: int, stop: int, place: int, is_multiplied: bool, spoken: Array, count: int
) -> int:
    group_start = count
    for unit in range(start, stop):
        digit = element_of(i64(codes[unit]))
        if digit == NO_ELEMENT:
            continue
        place -= 1
        group, power = place >> 2, place & 3
        # One is not said before 十 and 百, nor before 千 unless 万 or more follows.
        if digit > 1 or (digit and (power == 0 or (power == 3 and (group > 0 or is_multiplied)))):
            count = _say(spoken, count, digit, unit)
        if digit and power:
            count = _say(spoken, count, TEN + power - 1, unit)
        if power == 0 and group and count > group_start:
            count = group_start = _say(spoken, count, MYRIAD + group - 1, unit)
    return count
