"""What the rules of the sentence splitter ask about words."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner
from jpsk.text.characters import CODE_MASK, SYMBOL
from jpsk.text.symbols import symbol_of, symbol_of_codes
from jpsk.text.units import Words

NONE = -1
_LONGEST_PHRASE = 8  # units


class Passage(NamedTuple):
    """A batch's words, with the brackets and face marks found among them so far."""

    table: Array
    text: Array
    words: Words
    partners: Array  # for a word that opens a bracket or a face mark, the word that closes it
    faces: Array  # whether what it opens is a face mark


def codes_of(characters: str) -> Array:
    return np.array([ord(character) for character in characters])


def phrases_of(phrases: str) -> Array:
    """Phrases in their usual spelling, parted by spaces, as `spells` takes them."""
    return np.array([symbol_of(phrase) for phrase in phrases.split()])


@inner
def index_in(choices: Array, value: int) -> int:
    for index, choice in enumerate(choices):
        if choice == value:
            return index
    return NONE


@inline
def is_in(choices: Array, value: int) -> bool:
    return index_in(choices, i64(value)) != NONE


@inline
def folded_at(passage: Passage, place: int) -> int:
    """The usual spelling of one character of the text."""
    code = passage.text[place]
    return i64(code ^ (passage.table[code] & CODE_MASK))


@inline
def first_kind(words: Words, word: int) -> int:
    return words.folded.kinds[words.folded.offsets[word]]


@inline
def last_kind(words: Words, word: int) -> int:
    return words.folded.kinds[words.folded.offsets[word + 1] - 1]


@inline
def mark_of(words: Words, word: int) -> int:
    """The last character of a word that begins with a symbol; 0 for any other word."""
    last = words.folded.offsets[word + 1] - 1
    return i64(words.folded.codes[last]) if first_kind(words, word) >= SYMBOL else 0


@inline
def is_spaced(words: Words, word: int) -> bool:
    """Whether white space comes before a word."""
    return words.starts[word] > words.ends[word - 1]


@inner
def spells(phrases: Array, words: Words, first: int, stop: int) -> bool:
    """Whether these words together are one of the phrases, however it was cut."""
    codes = words.folded.codes[words.folded.offsets[first] : words.folded.offsets[stop]]
    return len(codes) <= _LONGEST_PHRASE and is_in(phrases, symbol_of_codes(codes))


@inline
def is_one_of(phrases: Array, words: Words, word: int) -> bool:
    return spells(phrases, words, word, word + 1)


@inner
def phrase_stop(phrases: Array, words: Words, first: int, stop: int) -> int:
    """Where the longest phrase that begins these words stops, or NONE."""
    for after in range(min(first + _LONGEST_PHRASE, stop), first, -1):
        if spells(phrases, words, first, after):
            return after
    return NONE


@inner
def ends_with(phrases: Array, words: Words, first: int, stop: int) -> bool:
    word = max(stop - _LONGEST_PHRASE, first)
    while word < stop and not spells(phrases, words, word, stop):
        word += 1
    return word < stop
