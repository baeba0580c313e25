"""Reading a number with its counter, or a date or time, and sharing that among its tokens."""

from jpsk.grammar.numerals import (
    ELEMENT,
    HOW_MANY,
    LONGEST,
    NO_ELEMENT,
    POINT,
    TEN,
    TWENTY,
    UNIT,
    digits_from,
    element_of,
    is_separator,
    spell_out,
)
from jpsk.jit import Array, i64, inline, inner
from jpsk.kernel.sets import UNKNOWN, number_of
from jpsk.readings import rules as r
from jpsk.readings.page import (
    Output,
    Page,
    begin_reading,
    character_of,
    end_reading,
    is_attached,
    put,
    put_pooled,
    set_reading,
    units_of,
)
from jpsk.readings.rules import Rules
from jpsk.readings.tables import KANA_ORIGIN
from jpsk.text.characters import DIGIT
from jpsk.text.symbols import EMPTY, extended_key

_COLON, _SLASH, _HYPHEN, _FULL_STOP, _ZERO, _OPENER = map(ord, ":/-.0(")
_COMMA, _ORDINAL, _MONTH, _TENTH, _OF, _PORTION, _PERSON, _DATED = map(ord, "、第月割の前称付")
_LAST_HOUR = 29  # as in broadcasting


@inner
def _is_numeral(rules: Rules, page: Page, word: int) -> bool:
    if not page.first <= word < page.stop:
        return False
    start, stop = units_of(page, word)
    for unit in range(start, stop):
        if element_of(i64(page.words.codes[unit])) == NO_ELEMENT:
            return False
    is_plain = page.words.kinds[start] == DIGIT or element_of(character_of(page, word)) == HOW_MANY
    return is_plain or rules.classes[page.tokens[word]["tag"]] == r.NUMERAL


@inner
def _digits(page: Page, word: int) -> tuple[int, int]:
    """The length and the value of a word of up to four digits; otherwise 0 and −1."""
    if not page.first <= word < page.stop or page.settled[word]:
        return 0, -1
    (start, stop), value = units_of(page, word), 0
    for unit in range(start, stop):
        if page.words.kinds[unit] != DIGIT or stop - start > 4:
            return 0, -1
        value = 10 * value + i64(page.words.codes[unit]) - _ZERO
    return stop - start, value


@inner
def _field(page: Page, word: int, mark: int) -> tuple[int, int]:
    """`_digits` of a word that this mark joins to the word before the mark."""
    is_joined = is_attached(page, word) and is_attached(page, word - 1)
    if is_joined and character_of(page, word - 1) == mark and not page.settled[word - 1]:
        return _digits(page, word)
    return 0, -1


@inline
def _fields(page: Page, word: int) -> tuple[int, int]:
    """For 2024/5/3, 9:30 or 03-1234-5678: how many numbers it has, and the first one's counter."""
    mark = character_of(page, word + 1)
    if mark != _COLON and mark != _SLASH and mark != _HYPHEN and mark != _FULL_STOP:
        return 0, r.NOTHING
    length, value = _digits(page, word)
    second, third = _field(page, word + 2, mark), _field(page, word + 4, mark)
    if mark == _COLON:
        if 0 <= value <= _LAST_HOUR and second[0] == 2 and second[1] < 60:
            return 2 + (third[0] == 2 and third[1] < 60), r.HOUR
    elif length == 4 and value >= 1000 and 1 <= second[1] <= 12 and 1 <= third[1] <= 31:
        return 3, r.YEAR
    elif mark == _HYPHEN and length and second[0]:
        is_padded = length > 1 and page.words.codes[page.words.offsets[word]] == _ZERO
        if is_padded or third[0] == 4 or (length == 3 and second[0] == 4):
            return 2 + (third[0] > 0), r.NOTHING
    return 0, r.NOTHING


@inline
def _number_stop(rules: Rules, page: Page, word: int) -> int:
    codes, offsets = page.words.codes, page.words.offsets
    stop = at = word
    while _is_numeral(rules, page, at) and not page.settled[at]:
        if offsets[at + 1] - offsets[word] > LONGEST or (at > word and not is_attached(page, at)):
            break
        stop = at = at + 1
        if is_attached(page, at) and character_of(page, at) and not page.settled[at]:
            at += is_separator(codes, offsets[word], offsets[at], offsets[page.stop])
    return stop


@inline
def _counter(rules: Rules, page: Page, word: int, stop: int, unit: int) -> int:
    """The counter of the number that begins at `word`. It is the word `stop`, from `unit` on."""
    if stop == page.stop or page.settled[stop]:
        return r.NOTHING
    key = EMPTY
    for at in range(unit, page.words.offsets[stop + 1]):
        key = extended_key(key, i64(page.words.codes[at]))
    counter = number_of(rules.counters, key)
    before = page.words.codes[page.words.offsets[word] - 1] if word > page.first else 0
    after = character_of(page, stop + 1)
    if counter == r.MINUTE and after == _OF and _is_numeral(rules, page, stop + 2):
        return r.PARTS
    if counter == r.MINUTE and before == _TENTH:
        return r.TENTHS
    if before == _OF and word - 1 > page.first:  # 来月の1日
        before = page.words.codes[page.words.offsets[word] - 2]
    if counter == r.DAY and (before == _MONTH or after in (_DATED, _OPENER)):
        return r.DATE
    return r.NOTHING if counter == UNKNOWN else counter


@inline
def _is_a_count(page: Page, word: int, stop: int, counter: int) -> bool:
    """Whether native numerals may be used, as they are not in 第二日, 二、三日 and 二人前."""
    before, after = character_of(page, word - 1), character_of(page, stop + 1)
    lower = element_of(character_of(page, word - 2)) if before == _COMMA else NO_ELEMENT
    is_rough = 0 < lower < 5 and lower + 1 == element_of(character_of(page, word))
    if counter == r.PEOPLE:
        return before != _ORDINAL and after != _PORTION and after != _PERSON
    return before != _ORDINAL and not is_rough


@inner
def _write(
    rules: Rules,
    page: Page,
    out: Output,
    spoken: Array,
    word: int,
    stop: int,
    end: int,
    counter: int,
    is_code: bool,
    is_written: bool,
) -> None:
    """Read a number whose units stop at `end`.

    Its counter is the word at `stop` if it `is_written`, and else part of the number's last word.
    """
    offsets, kana = page.words.offsets, rules.kana
    has_counter = counter != r.NOTHING
    count = spell_out(page.words.codes, offsets[word], end, is_code, has_counter, spoken)
    is_twenty = count == 2 and spoken[0, ELEMENT] == 2 and spoken[1, ELEMENT] == TEN
    if is_twenty and spoken[1, UNIT] < offsets[word + 1]:
        count, spoken[0, ELEMENT] = 1, TWENTY
    is_alone = count == 1 and _is_a_count(page, word, stop - 1 + is_written, counter)
    said, follower = 0, 0
    for at in range(word, stop):
        begin_reading(out, at)
        while said < count and spoken[said, UNIT] < offsets[at + 1]:
            element = spoken[said, ELEMENT]
            after = spoken[said + 1, ELEMENT] if said + 1 < count else counter
            place = i64(rules.forms[after, element, i64(is_alone)])
            # In 三百本, what comes before 百 decides its first kana, and what follows the rest.
            is_changed = said > 0 and TEN < element < POINT
            put(out, KANA_ORIGIN + i64(kana[follower if is_changed else place]))
            follower = put_pooled(out, kana, place + 1)
            said += 1
        if at == stop - 1 and not is_written:
            put_pooled(out, kana, follower)
        end_reading(out, at)
        page.settled[at] = True
    if is_written:
        set_reading(out, stop, kana, follower)
        page.settled[stop] = True


@inline
def read_number(rules: Rules, page: Page, out: Output, spoken: Array, word: int) -> None:
    """Settle the number that begins with this word, if there is one. `spoken` is scratch."""
    stop, offsets = _number_stop(rules, page, word), page.words.offsets
    end, is_digit = offsets[stop], page.words.kinds[offsets[word]] == DIGIT
    if stop == word:  # 9人 may be one word
        if not is_digit or offsets[word + 1] - end > LONGEST:
            return
        end += digits_from(page.words.codes, end, offsets[word + 1])
    fields, counter = _fields(page, word)
    if not fields:
        counter = _counter(rules, page, word, stop, end)
        is_written = stop > word and counter != r.NOTHING
        is_unread = page.tokens[word]["reading"] == page.tokens[word]["lemma"]
        # A lone kanji numeral keeps its choice, as 一 may begin 一握り.
        if counter != r.NOTHING or stop > word + 1 or (stop > word and (is_digit or is_unread)):
            stop = max(stop, word + 1)
            _write(rules, page, out, spoken, word, stop, end, counter, fields > 0, is_written)
    for field in range(fields):
        at, is_code = word + 2 * field, counter == r.NOTHING
        own = r.NOTHING if is_code else r.DATE if counter + field == r.DAY else counter + field
        if counter == r.HOUR and field == fields - 1 and _digits(page, at)[1] == 0:
            set_reading(out, at, rules.kana, i64(0))  # 9:00 is 九時
            page.settled[at] = True
        else:
            end = offsets[at + 1]
            _write(rules, page, out, spoken, at, at + 1, end, own, is_code, field < fields - 1)
