"""Splitting words into sentences, and setting their asides apart."""

import numpy as np

from jpsk.jit import Array, i64, inline, inner, jit_in_place, specialized
from jpsk.text.characters import (
    CLOSERS,
    DIGIT,
    ENDS_LINE,
    HIRAGANA,
    KATAKANA,
    LETTER,
    NUMERAL,
    OPENERS,
    SYMBOL,
    Grapheme,
    character_table,
)
from jpsk.text.units import Words, grapheme_of
from jpsk.trees.batch import Batch
from jpsk.trees.records import SENTENCE

MAX_BRACKETED = 1000  # words; a bracket that stays open longer is taken for a stray one
_MAX_DEPTH = 16
_NONE = -1
_PICTOGRAPH, _FIRST_EMOJI = int(Grapheme.PICTOGRAPH), 0x2600
_PARENTHESIS, _QUOTE, _DOT, _FULL_STOP, _EXCLAMATION = map(ord, '(".。!')
_CODE_BITS = 21


def _codes(characters: str) -> Array:
    return np.array([ord(character) for character in characters])


def _keys(words: str) -> Array:
    return np.array([ord(w[0]) | (ord(w[1:] or "\0") << _CODE_BITS) for w in words.split()])


_OPENERS, _CLOSERS = _codes(OPENERS + '"'), _codes(CLOSERS + '"')
_STOPS, _ORNAMENTS, _TRAILERS = _codes("。!?‼⁉"), _codes("♪♫♬☆★♡"), _codes("…‥.~")
# Words that carry a sentence on after a quotation or an exclamation mark.
_QUOTATIVES = _keys("と って など は が を に の も へ 、 ,")
_PARTICLES = _keys("と って など は が を に の も へ 、 , で や から")


def add_sentences(batch: Batch) -> Batch:
    """The stage that finds the sentences among a batch's words, and the order to read them in."""
    count = len(batch.words.starts)
    order, partners = np.empty(count, np.int64), np.empty(count, np.int64)
    sentences = np.zeros(len(batch.documents) + (count if batch.split else 0), SENTENCE)
    given = character_table(), batch.codes, batch.words, batch.documents, bool(batch.split)
    found = _lay_out(*given, partners, order, sentences)
    batch.sentences, batch.order = sentences[:found], order
    return batch


@inline
def _index_in(choices: Array, value: int) -> int:
    for index, choice in enumerate(choices):
        if choice == value:
            return index
    return _NONE


@inline
def _first_kind(words: Words, word: int) -> int:
    return words.folded.kinds[words.folded.offsets[word]]


@inline
def _mark(words: Words, word: int) -> int:
    """The last character of a word that begins with a symbol; 0 for any other word."""
    last = words.folded.offsets[word + 1] - 1
    return i64(words.folded.codes[last]) if _first_kind(words, word) >= SYMBOL else 0


@inline
def _is_one_of(keys: Array, words: Words, word: int) -> bool:
    codes = words.folded.codes[words.folded.offsets[word] : words.folded.offsets[word + 1]]
    second = i64(codes[1]) if len(codes) > 1 else 0
    return len(codes) <= 2 and _index_in(keys, i64(codes[0]) | second << _CODE_BITS) != _NONE


@inline
def _is_ornament(table: Array, mark: int) -> bool:
    is_emoji = mark >= _FIRST_EMOJI and grapheme_of(table[mark]) == _PICTOGRAPH
    return is_emoji or _index_in(_ORNAMENTS, mark) != _NONE


@inner
def _pair_brackets(words: Words, first: int, stop: int, partners: Array, stack: Array) -> None:
    """Give each opening bracket the word that closes it. Stray ones get none."""
    depth = 0
    for word in range(first, stop):
        partners[word] = _NONE
        mark = _mark(words, word)
        if mark == 0:
            continue
        closes, level = _index_in(_CLOSERS, mark), _NONE
        for below in range(depth - 1, max(depth - _MAX_DEPTH, 0) - 1, -1):
            if closes != _NONE and _mark(words, stack[below]) == _OPENERS[closes]:
                level = below
                break
        if level != _NONE and word - stack[level] <= MAX_BRACKETED:
            partners[stack[level]], depth = word, level
        elif _index_in(_OPENERS, mark) != _NONE:
            stack[depth] = word
            depth += 1


@inner
def _sentence_stop(table: Array, words: Words, first: int, stop: int, partners: Array) -> int:
    """Where the sentence that begins at `first` ends, in a line that ends at `stop`."""
    word = first
    while word < stop - 1:
        mark, last = _mark(words, word), max(word, partners[word])
        if last > word:  # only a quotation that is a whole sentence can end one
            ends = word == first and _index_in(_STOPS, _mark(words, last - 1)) != _NONE
        elif mark == 0 or word == first or _is_inside_name(words, word):
            ends = False
        else:
            ends = _index_in(_STOPS, mark) != _NONE or _is_period(words, word)
            ends |= _is_ornament(table, mark) and not _is_one_of(_PARTICLES, words, word - 1)
        after = last + 1
        if ends:
            is_stopped = last > word or not _is_ornament(table, mark)
            while after < stop and partners[after] == _NONE and _trails(table, _mark(words, after)):
                is_stopped |= _index_in(_STOPS, _mark(words, after)) != _NONE
                after += 1
            if after == stop or _mark(words, after - 1) == _FULL_STOP or mark == _FULL_STOP:
                return after
            if is_stopped and not _is_one_of(_QUOTATIVES, words, after):
                return after
            # An emoji between two nouns illustrates them.
            is_spaced = words.starts[after] > words.ends[after - 1]
            has_kana = HIRAGANA in (_first_kind(words, after), _last_kind(words, word - 1))
            if (
                not is_stopped
                and (is_spaced or has_kana)
                and not _is_one_of(_PARTICLES, words, after)
            ):
                return after
        word = after
    return stop


@inline
def _last_kind(words: Words, word: int) -> int:
    return words.folded.kinds[words.folded.offsets[word + 1] - 1]


@inline
def _is_period(words: Words, word: int) -> bool:
    """A single dot after Japanese, as in technical writing; not one of 3.14, U.S.A. or ..."""
    is_dot = _mark(words, word) == _DOT and words.ends[word] - words.starts[word] == 1
    before, after = _last_kind(words, word - 1), _first_kind(words, word + 1)
    if not is_dot or _DOT in (_mark(words, word - 1), _mark(words, word + 1)):
        return False
    return before == HIRAGANA or (LETTER < before != NUMERAL and after not in (DIGIT, LETTER))


@inline
def _is_inside_name(words: Words, word: int) -> bool:
    """Whether a mark ties Latin letters to more letters or to katakana, as in Yahoo!ニュース."""
    is_tight = words.starts[word + 1] - words.ends[word - 1] == 1
    return (
        is_tight
        and _mark(words, word) == _EXCLAMATION
        and _last_kind(words, word - 1) == LETTER
        and _first_kind(words, word + 1) in (LETTER, KATAKANA)
    )


@inline
def _trails(table: Array, mark: int) -> bool:
    """Whether a mark after a sentence's end still belongs to it."""
    if mark in (0, _QUOTE):
        return False
    listed = max(_index_in(_STOPS, mark), _index_in(_CLOSERS, mark), _index_in(_TRAILERS, mark))
    return listed != _NONE or _is_ornament(table, mark)


@inner
def _order_words(words: Words, first: int, stop: int, partners: Array, order: Array) -> int:
    """Put the sentence's core before its asides, and return where the core stops."""
    place, core_stop, has_text = first, stop, False
    for asides in (False, True):
        word = first
        while word < stop:
            is_aside = partners[word] != _NONE and _mark(words, word) == _PARENTHESIS
            after = partners[word] + 1 if is_aside else word + 1
            if is_aside == asides:
                has_text |= not asides and _first_kind(words, word) < SYMBOL
                for member in range(word, after):
                    order[place] = member
                    place += 1
            word = after
        core_stop = core_stop if asides else place
        if place == stop:
            break
    if has_text:
        return core_stop
    for word in range(first, stop):  # a sentence that is all in parentheses is no aside
        order[word] = word
    return stop


@inline
def _line_stop(table: Array, text: Array, words: Words, first: int, stop: int) -> int:
    for word in range(first + 1, stop):
        for place in range(words.ends[word - 1], words.starts[word]):
            if table[text[place]] & ENDS_LINE:
                return word
    return stop


@specialized
@jit_in_place
def _lay_out(
    table: Array,
    text: Array,
    words: Words,
    documents: Array,
    split: bool,
    partners: Array,
    order: Array,
    sentences: Array,
) -> int:
    found = first = 0
    for document in range(len(documents) - 1):
        document_stop = line_stop = first
        while (
            document_stop < len(partners) and words.starts[document_stop] < documents[document + 1]
        ):
            document_stop += 1
        while True:  # at least once, so that a blank text has its empty sentence
            if first == line_stop:
                line_stop = (
                    _line_stop(table, text, words, first, document_stop) if split else document_stop
                )
                _pair_brackets(words, first, line_stop, partners, order[first:])
            stop = _sentence_stop(table, words, first, line_stop, partners) if split else line_stop
            sentence = sentences[found]
            sentence["core_stop"] = _order_words(words, first, stop, partners, order)
            sentence["first_token"], sentence["token_stop"] = first, stop
            sentence["origin"], sentence["document"] = documents[document], document
            found, first = found + 1, stop
            if first == document_stop:
                break
    return found
