"""Telling a token that is not said, as the , and 000 of 1,000 are not, from one left unread.

Both have an empty reading, but only the second should lend its spelling to a longer reading.
"""

from jpsk.grammar.numerals import LONGEST, NO_ELEMENT, element_of
from jpsk.jit import Array, i64, inline, inner, jit_in_place

_COMMA, _COLON = map(ord, ",:")
_WIDE_FIRST, _WIDE_LAST, _WIDE_SHIFT = 0xFF01, 0xFF5E, 0xFEE0


@inline
def _narrow(code: int) -> int:
    return i64(code) - _WIDE_SHIFT * (_WIDE_FIRST <= code <= _WIDE_LAST)


@inline
def _may_be_silent(text: Array, tokens: Array, word: int) -> bool:
    start, end = tokens[word]["start"], tokens[word]["end"]
    if end - start == 1 and _narrow(text[start]) == _COMMA:
        if word + 1 == len(tokens) or tokens[word + 1]["start"] != end:
            return False
        return tokens[word + 1]["end"] == end + 3 and element_of(_narrow(text[end])) != NO_ELEMENT
    zeros = 0
    for code in text[start:end]:
        zeros += element_of(_narrow(code)) == 0
    return zeros == end - start


@inner
def is_silent(text: Array, tokens: Array, word: int) -> bool:
    """Whether a token is zeros or a comma, within a number whose other tokens say it all."""
    for at in range(word, max(word - LONGEST, -1), -1):
        if tokens[at]["reading"] < tokens[at]["lemma"]:
            last = _narrow(text[tokens[at]["end"] - 1])
            return at < word and (last == _COLON or element_of(last) != NO_ELEMENT)
        is_attached = at > 0 and tokens[at - 1]["end"] == tokens[at]["start"]
        if not (is_attached and _may_be_silent(text, tokens, at)):
            break
    return False


@jit_in_place
def mark_silent(text: Array, tokens: Array, marks: Array) -> None:
    for word in range(len(tokens)):
        is_unread = tokens[word]["reading"] == tokens[word]["lemma"]
        marks[word] = is_unread and is_silent(text, tokens, word)
