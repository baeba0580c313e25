"""JUMAN's tag for each token of a batch. Python sees each distinct case only once."""

from functools import lru_cache

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, styled
from jpsk.grammar.juman import as_unidic, from_unidic, is_only_juman, numbered_fields
from jpsk.grammar.juman_words import I_ROW_ENDING, WORDS, After, what_precedes
from jpsk.jit import Array, i64, inline, jit_in_place
from jpsk.kernel.sets import Vocabulary, number_of
from jpsk.text.symbols import symbol_of, symbol_of_codes
from jpsk.trees.tags import Tag, TagSet

_BASES = "", *WORDS
# A row of codes for each, with a 0 after even the longest.
_BASE_CODES = np.array([_BASES], f"U{max(map(len, WORDS)) + 1}").T.copy().view(np.uint32)
_BASE_NUMBERS = Vocabulary.of(np.array(list(map(symbol_of, _BASES)), np.int64), room=8).table
_ENDING, _ENDING_LENGTH = _BASES.index(I_ROW_ENDING), len(I_ROW_ENDING)
_AS_GIVEN = len(After)  # the context of a word whose sentence came with JUMAN's tags
_CONTEXTS = _AS_GIVEN + 1


def tag_fields(columns: Fields) -> Choice:
    tags = columns.batch.tags
    precedes, shows_juman = _tag_table(tags)
    contexts = np.roll(precedes[columns.tag], 1)
    contexts[columns.begins_sentence] = After.OTHER
    given = columns.sentence_of_token[shows_juman[columns.tag]]
    contexts[np.isin(columns.sentence_of_token, given)] = _AS_GIVEN
    cases, bases = _cases_of(tags), np.empty(len(contexts), np.int64)
    _number_bases(
        _BASE_NUMBERS, _BASE_CODES, columns.codes, *columns.base(Style.KNP_FIELD)[:2], bases
    )
    keys = (columns.tag * len(_BASES) + bases) * _CONTEXTS + contexts
    is_used = np.zeros(keys.max(initial=0) + 1, bool)  # several times as fast as np.unique
    is_used[keys] = True
    distinct, numbers = np.flatnonzero(is_used), np.empty(len(is_used), np.int32)
    numbers[distinct] = np.arange(len(distinct))
    return Choice(Phrases.of(map(cases.__getitem__, distinct.tolist())), numbers.take(keys))


@jit_in_place
def _number_bases(
    numbers: Array, spellings: Array, codes: Array, starts: Array, stops: Array, out: Array
) -> None:
    """Each base form's place in `_BASES`; 0 if no rule names it."""
    for token in range(len(out)):
        base = codes[starts[token] : stops[token]]
        found = max(number_of(numbers, i64(symbol_of_codes(base))), 0)
        if not _is_spelt(spellings[found], base):
            found = _ENDING * _is_spelt(spellings[_ENDING], base[-_ENDING_LENGTH:])
        out[token] = found


@inline
def _is_spelt(spelling: Array, codes: Array) -> bool:
    is_same = len(codes) < len(spelling) and spelling[len(codes)] == 0
    for place in range(len(codes) * is_same):
        is_same &= (spelling[place] == codes[place]) & (codes[place] != 0)
    return is_same


class _Cases(dict[int, str]):
    """By tag, base form and context, what is written."""

    def __init__(self, tags: TagSet) -> None:
        self._tags = tags.tags

    def __missing__(self, key: int) -> str:
        rest, context = divmod(key, _CONTEXTS)
        tag, base = divmod(rest, len(_BASES))
        return self.setdefault(key, _fields(self._tags[tag], base, context))


_cases_of = lru_cache(maxsize=8)(_Cases)


@lru_cache(maxsize=8)
def _tag_table(tags: TagSet) -> tuple[Array, Array]:
    precedes = np.array([what_precedes(as_unidic(tag)) for tag in tags.tags], np.int64)
    return precedes, np.array(list(map(is_only_juman, tags.tags)), bool)


@lru_cache(maxsize=1 << 14)
def _fields(tag: Tag, base: int, context: int) -> str:
    if context != _AS_GIVEN:
        tag = from_unidic(as_unidic(tag), _BASES[base], After(context))
    fields = numbered_fields(tag)
    return "".join(f" {styled(name, Style.KNP_FIELD) or '*'} {number}" for name, number in fields)
