"""The user's own words, which stay one token."""

import os
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.lexicon.trie import WordTrie, build_trie, empty_trie
from jpsk.lexicon.word_lists import read_user_words
from jpsk.text.characters import ADDRESS
from jpsk.text.units import fold_words

MAX_LENGTH = 256
# Each word is a string or (surface, part of speech, reading); or all come from a file.
UserWordsLike = StrPath | Iterable[str | Sequence[str]]


class UserWord(NamedTuple):
    surface: str
    pos: str = ""
    reading: str = ""


class UserLexicon(NamedTuple):
    words: tuple[UserWord, ...]
    trie: WordTrie
    numbers: Array  # the index in `words` of the word that ends at each cell


def user_lexicon(words: UserWordsLike) -> UserLexicon:
    if isinstance(words, str | os.PathLike):
        words = read_user_words(words)
    checked = tuple(map(_checked, words))
    if not checked:
        return _no_words()
    folded = fold_words([word.surface for word in checked])
    # An address is one token as it is, and in the trie it would stand for every other address.
    wanted = ~np.logical_or.reduceat(folded.kinds == ADDRESS, folded.offsets[:-1])
    for index in np.flatnonzero(~wanted & (np.diff(folded.offsets) > 1)):
        raise InputError(
            f"the user word {checked[index].surface!r} holds a URL or mail address,"
            " which is always a token of its own"
        )
    trie, cells = build_trie(folded.select(wanted))
    numbers = np.zeros(len(trie.cells), np.int32)
    numbers[cells] = np.flatnonzero(wanted)
    return UserLexicon(checked, trie, numbers)


@cache
def _no_words() -> UserLexicon:
    return UserLexicon((), empty_trie(), np.zeros(1, np.int32))


def _checked(word: str | Sequence[str]) -> UserWord:
    fields = (word,) if isinstance(word, str) or not isinstance(word, Sequence) else tuple(word)
    if not (1 <= len(fields) <= 3 and all(isinstance(field, str) for field in fields)):
        raise InputError(f"a user word is a string or (word, part of speech, reading): {word!r}")
    surface, *rest = (field.strip() for field in fields)
    if len(surface.split()) != 1:
        raise InputError(f"the user word {surface!r} is empty or holds white space; no token can")
    if len(surface) > MAX_LENGTH:
        raise InputError(f"the user word {surface[:20]!r}… has more than {MAX_LENGTH} characters")
    return UserWord(surface, *rest)
