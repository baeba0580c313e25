"""Reading the tokens of a typed number, such as 1,980 or 2024/4/1, as one word of some form."""

from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.text.characters import CODE_MASK

FORMS = (
    "0 to 12", "13 to 31", "32 to 99", "hundreds", "year", "large number", "leading zero",
    "decimal", "kanji number", "clock", "date", "year and month", "month and day",
    "simple fraction", "fraction", "code", "price",
)  # fmt: skip
(
    _MONTH, _DAY, _TENS, _HUNDREDS, _YEAR, _LARGE, _PADDED, _DECIMAL, _KANJI, _CLOCK, _DATE,
    _YEAR_MONTH, _MONTH_DAY, _SIMPLE_FRACTION, _FRACTION, _CODE, PRICE,
) = range(len(FORMS))  # fmt: skip
NO_FORM = -1
_ZERO, _COMMA, _POINT, _SLASH, _HYPHEN, _COLON = b"0,./-:"
_CURRENCIES = tuple(map(ord, "$¥€£"))
_NOT_DIGITS, _HUGE = -1, 10**9


@inline
def folded(characters: Array, code: int) -> int:
    return i64(code) ^ i64(characters[u64(code)] & CODE_MASK)


@inner
def _value(characters: Array, text: Array, start: int, end: int) -> int:
    value = 0
    for place in range(start, end):
        digit = folded(characters, text[u64(place)]) - _ZERO
        if not 0 <= digit <= 9:
            return _NOT_DIGITS
        value = min(10 * value + digit, _HUGE)
    return value


@inline
def _plain_form(value: int, digits: int) -> int:
    if digits == 4 and 1000 <= value < 2200:
        return _YEAR
    if value >= 100:
        return _HUNDREDS if value < 1000 else _LARGE
    if digits > 2:
        return _PADDED
    return _MONTH if value <= 12 else _DAY if value <= 31 else _TENS


@inline
def _marked_form(mark: int, fields: int, first: int, second: int, last: int, digits: int) -> int:
    """`digits` counts those of the last field."""
    has_month = 1000 <= first < 2200 and 1 <= second <= 12
    if mark == _COMMA:
        return _LARGE
    if mark == _COLON:  # timetables run past midnight
        return _CLOCK if fields <= 3 and first < 30 and second < 60 and digits == 2 else _CODE
    if fields == 3 and (has_month or (mark == _SLASH and first < 100)) and 1 <= last <= 31:
        return _DATE
    if fields > 2:
        return _CODE
    if mark == _POINT:
        return _DECIMAL
    if has_month:
        return _YEAR_MONTH
    if mark == _HYPHEN:
        return _CODE
    if first < second <= 4:
        return _SIMPLE_FRACTION
    return _MONTH_DAY if 1 <= first <= 12 and 1 <= second <= 31 else _FRACTION


@inner
def read_number(
    characters: Array, text: Array, tokens: Array, is_numeral: Array, number: int
) -> tuple[int, int]:
    """The last token of the number that begins at one, and its form; NO_FORM for a plain word.

    `tokens` ends with the sentence, and `is_numeral` is by tag.
    """
    token, begun = tokens[u64(number)], number
    start, end = i64(token["start"]), i64(token["end"])
    is_price = folded(characters, text[u64(start)]) in _CURRENCIES
    start += is_price  # the sign may be a token, or a part of the number's
    if start == end and number + 1 < len(tokens) and tokens[u64(number + 1)]["start"] == end:
        number, end = number + 1, i64(tokens[u64(number + 1)]["end"])
    first = second = last = _value(characters, text, start, end) if start < end else _NOT_DIGITS
    if first == _NOT_DIGITS and (is_price or not is_numeral[u64(token["tag"])]):
        return begun, NO_FORM
    has_kanji, mark, fields, digits = first == _NOT_DIGITS, 0, 1, end - start
    is_padded = folded(characters, text[u64(start)]) == _ZERO  # as telephone numbers are
    while number + 1 < len(tokens) and tokens[u64(number + 1)]["start"] == end:
        token = tokens[u64(number + 1)]
        if is_numeral[u64(token["tag"])] and mark in (0, _COMMA, _POINT):
            has_kanji |= _value(characters, text, end, i64(token["end"])) == _NOT_DIGITS
            number, end = number + 1, i64(token["end"])
            continue
        if number + 2 == len(tokens) or tokens[u64(number + 2)]["start"] != end + 1:
            break
        found, stop = folded(characters, text[u64(end)]), i64(tokens[u64(number + 2)]["end"])
        value, size = _value(characters, text, end + 1, stop), stop - end - 1
        if token["end"] != end + 1 or value == _NOT_DIGITS:
            break
        if found == _COMMA:
            goes_on = size == 3 and mark in (0, _COMMA)
        elif found == _POINT and mark == _COMMA:
            goes_on, found = True, _COMMA
        elif found == _HYPHEN and mark == 0:  # 1914-1918 and 3-5 are ranges
            goes_on = (digits == 4 and size <= 2) or (digits > 1 and is_padded)
        else:
            goes_on = found == mark or (mark == 0 and found in (_POINT, _SLASH, _COLON))
        if not goes_on:
            break
        second, last = value if fields == 1 else second, value
        mark, fields, digits, number, end = found, fields + 1, size, number + 2, stop
    if is_price:
        return number, PRICE
    if has_kanji:  # one kanji, as in 一時 and 十分, says more as itself
        return number, NO_FORM if number == begun else _KANJI if first == _NOT_DIGITS else _LARGE
    if fields == 1:
        return number, _plain_form(first, end - start)
    return number, _marked_form(mark, fields, first, second, last, digits)
