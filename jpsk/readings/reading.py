"""The compiled pass that turns the lexicon's readings into those of the context.

The first of these to apply decides: the user's reading, a compound's, a number's, a weekday's, a
guess at an unknown word, or the choice among the word's rivals, after any voicing by rule.
"""

from typing import Any

from jpsk.jit import Array, i64, inline, jit_in_place, specialized, u64
from jpsk.kernel.bits import lowest_bit
from jpsk.kernel.sets import UNKNOWN, number_of
from jpsk.lexicon.entries import Lexicon
from jpsk.readings.choices import best_rival
from jpsk.readings.guessing import guess_reading
from jpsk.readings.model import Learned, Reader
from jpsk.readings.numbers import read_number
from jpsk.readings.page import Output, Page, character_of, is_attached, repeat_reading, set_reading
from jpsk.readings.rules import NOUN, NUMERAL, Rules
from jpsk.readings.tables import MOST_WORDS, is_marked, joined_key
from jpsk.text.characters import DIGIT, SYMBOL
from jpsk.text.symbols import symbol_of_codes
from jpsk.text.units import FoldedWords

_OPENER, _DAY, _WHAT, _REPEAT, _ABOUT = map(ord, "(日何々頃")
_RUN = 64  # words


@inline
def _read_compound(learned: Learned, page: Page, out: Output, word: int) -> None:
    """Settle the longest compound that begins with this word, if there is one."""
    key, place, stop = page.words.keys[u64(word)], 0, word
    for last in range(word + 1, word + MOST_WORDS):
        if not is_attached(page, last) or page.settled[u64(last)]:
            break
        key = joined_key(key, page.words.keys[u64(last)])
        found = number_of(learned.compounds, key)
        if found == UNKNOWN:
            break
        if found:
            place, stop = found, last + 1
    for member in range(word, stop):
        place = set_reading(out, member, learned.kana, place)
        page.settled[u64(member)] = True


@inline
def _apply_rules(rules: Rules, page: Page, out: Output, word: int) -> None:
    if not is_attached(page, word):
        return
    key, place = page.words.keys[u64(word)], UNKNOWN
    if character_of(page, word) == _REPEAT and character_of(page, word - 1):
        repeat_reading(out, word)
        page.settled[u64(word)] = True
    elif character_of(page, word) == _ABOUT and _is_counter(rules, page, word - 1):
        place, page.settled[u64(word)] = number_of(rules.voiced, key), True
    elif rules.classes[u64(page.tokens[u64(word - 1)]["tag"])] == NOUN:
        if rules.classes[u64(page.tokens[u64(word)]["tag"])] != NUMERAL:
            place = number_of(rules.voiced, key)
    elif word - 1 > page.first and character_of(page, word - 1) == _OPENER:
        unit = page.words.offsets[word - 1] - 1
        if page.words.codes[unit] == _DAY or page.words.kinds[unit] == DIGIT:
            place = number_of(rules.weekdays, key)
            page.settled[u64(word)] = place != UNKNOWN
    if place != UNKNOWN:
        set_reading(out, word, rules.kana, place)


@inline
def _is_numeral(rules: Rules, page: Page, word: int) -> bool:
    is_digit = page.words.kinds[u64(page.words.offsets[u64(word)])] == DIGIT
    return is_digit | (rules.classes[u64(page.tokens[u64(word)]["tag"])] == NUMERAL)


@inline
def _is_counter(rules: Rules, page: Page, word: int) -> bool:
    return word > page.first and page.settled[u64(word)] and _is_numeral(rules, page, word - 1)


@inline
def _is_unread(page: Page, word: int) -> bool:
    token, first = page.tokens[u64(word)], page.words.offsets[u64(word)]
    return (token["reading"] == token["lemma"]) & (page.words.kinds[u64(first)] < SYMBOL)


@inline
def _read_word(lexicon: Lexicon, reader: Reader, page: Page, out: Output, word: int) -> None:
    rules, learned, token = reader.rules, reader.learned, page.tokens[u64(word)]
    if _is_numeral(rules, page, word) or character_of(page, word) == _WHAT:
        read_number(rules, page, out, reader.spoken, word)
    if not page.settled[u64(word)]:
        _apply_rules(rules, page, out, word)
    if page.settled[u64(word)]:
        return
    if _is_unread(page, word):
        guess_reading(lexicon, rules, learned.kanji, learned.kana, page, out, word)
    found = number_of(learned.words, page.words.keys[u64(word)])
    if found != UNKNOWN:
        own = symbol_of_codes(out.strings[token["reading"] : token["lemma"]])
        place = best_rival(reader.judge, learned.rivals, found, own, page, word, reader.row)
        if place:
            set_reading(out, word, learned.kana, place)


@inline
def _doubts(reader: Reader, page: Page, first: int) -> tuple[Any, Any]:
    """As bits, which of the next words may begin a compound, and which may change by themselves."""
    begins, changes, keys = u64(0), u64(0), page.words.keys
    for word in range(first, min(first + _RUN, page.stop)):
        key, following = keys[u64(word)], keys[u64(min(word + 1, page.stop - 1))]
        is_numeral = _is_numeral(reader.rules, page, word)
        may_change = is_marked(reader.marks, key) | is_numeral | _is_unread(page, word)
        begins |= u64(is_marked(reader.marks, joined_key(key, following))) << u64(word - first)
        changes |= u64(may_change) << u64(word - first)
    return begins, changes


@specialized
@jit_in_place
def read_tokens(
    lexicon: Lexicon,
    reader: Reader,
    words: FoldedWords,
    sentences: Array,
    tokens: Array,
    settled: Array,
    strings: Array,
    size: int,
) -> int:
    """Return the length of the strings. If that is more than they hold, the tokens are spoilt."""
    out = Output(tokens, strings, reader.size)
    out.size[0] = size
    for sentence in sentences:
        page = Page(
            words, tokens, settled, i64(sentence["first_token"]), i64(sentence["token_stop"])
        )
        for first in range(page.first, page.stop, _RUN):
            begins, changes = _doubts(reader, page, first)
            while begins | changes:
                bit = u64(lowest_bit(begins | changes))
                word, others = first + i64(bit), ~(u64(1) << bit)
                if begins >> bit & u64(1) and not settled[u64(word)]:
                    _read_compound(reader.learned, page, out, word)
                if changes >> bit & u64(1) and not settled[u64(word)]:
                    _read_word(lexicon, reader, page, out, word)
                begins, changes = begins & others, changes & others
    return out.size[0]
