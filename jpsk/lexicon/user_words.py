"""The user's own words, ready for the stages."""

import logging
import re
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.lexicon.given_words import UserWord, UserWordsLike, given_words
from jpsk.lexicon.trie import WordTrie, build_trie, empty_trie
from jpsk.lexicon.user_forms import Form, forms_of
from jpsk.lexicon.word_rows import ENTITY_CLASSES
from jpsk.text.characters import ADDRESS
from jpsk.text.units import fold_words

__all__ = ["UserLexicon", "UserWord", "UserWordsLike", "user_lexicon"]

MAX_LENGTH = 256
_CLASS = re.compile("([A-Z][A-Z_]*)?")  # so that every format can hold it
_SHOWN = 5
_log = logging.getLogger("jpsk")


class UserLexicon(NamedTuple):
    words: tuple[UserWord, ...]  # from which `user_lexicon` makes the same again
    forms: list[Form]
    trie: WordTrie  # of the forms
    cells: Array  # where each form ends

    @property
    def has_entities(self) -> bool:
        return any(word.entity for word in self.words)


def user_lexicon(given: UserWordsLike) -> UserLexicon:
    words = _usable(given_words(given))
    if not words:
        return _no_words()
    forms = forms_of(words)
    trie, cells = build_trie(fold_words([form.word.surface for form in forms]))
    return UserLexicon(tuple(words), forms, trie, cells)


@cache
def _no_words() -> UserLexicon:
    return UserLexicon((), [], empty_trie(), np.zeros(0, np.int64))


def _usable(words: list[UserWord]) -> list[UserWord]:
    """The words that a token can be. The rest are reported, and spoil no other."""
    for word in words:
        if not word.surface:
            raise InputError(f"a user word is empty, but has {', '.join(filter(None, word))}")
        if len(word.surface) > MAX_LENGTH:
            raise InputError(
                f"the user word {word.surface[:20]!r}… has more than {MAX_LENGTH} characters"
            )
        if not _CLASS.fullmatch(word.entity):
            raise InputError(
                f"the user word {word.surface[:20]!r} needs a class in capitals, such as"
                f" {', '.join(ENTITY_CLASSES[:4])} or one of your own, not {word.entity[:20]!r}"
            )
    _report([word for word in words if len(word.surface.split()) > 1], "white space")
    words = [word for word in words if len(word.surface.split()) == 1]
    if not words:
        return words
    folded = fold_words([word.surface for word in words])
    # An address is one token as it is, and in the trie it would stand for every other address.
    has_address = np.logical_or.reduceat(folded.kinds == ADDRESS, folded.offsets[:-1])
    has_more = has_address & (np.diff(folded.offsets) > 1)
    _report(list(compress(words, has_more)), "a URL or mail address beside other text")
    return list(compress(words, ~has_address))


def _report(words: list[UserWord], what: str) -> None:
    if words:
        shown = ", ".join(repr(word.surface) for word in words[:_SHOWN])
        more = f" and {len(words) - _SHOWN:,} more" if len(words) > _SHOWN else ""
        _log.warning(f"no token holds {what}, so left out of the user words: {shown}{more}")
