"""JUMAN's tag for each token of a batch. Python sees each distinct case only once."""

from functools import lru_cache
from threading import Lock

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, styled
from jpsk.grammar.juman import as_unidic, from_unidic, is_only_juman, numbered_fields
from jpsk.grammar.juman_words import I_ROW_ENDING, WORDS, After, what_precedes
from jpsk.jit import Array, i64, jit_in_place
from jpsk.kernel.sets import Vocabulary, number_of
from jpsk.text.codes import to_codes
from jpsk.text.symbols import symbol_of, symbol_of_codes
from jpsk.trees.tags import Tag, TagSet

_BASES = "", *WORDS
_BASE_NUMBERS = Vocabulary.of(np.array(list(map(symbol_of, _BASES)), np.int64), room=8).table
_ENDING, _ENDING_CODES = _BASES.index(I_ROW_ENDING), to_codes(I_ROW_ENDING)
_AS_GIVEN = len(After)  # the context of a word whose sentence came with JUMAN's tags
_CONTEXTS = _AS_GIVEN + 1


def tag_fields(columns: Fields) -> Choice:
    tags = columns.batch.tags
    precedes, shows_juman = _tag_table(tags)
    contexts = np.roll(precedes[columns.tag], 1)
    contexts[columns.begins_sentence] = After.OTHER
    if len(given := columns.sentence_of_token[shows_juman[columns.tag]]):
        contexts[np.isin(columns.sentence_of_token, given)] = _AS_GIVEN
    keys, base = np.empty(len(contexts), np.int64), columns.base(Style.KNP_FIELD)
    _number_bases(_BASE_NUMBERS, _ENDING_CODES, columns.codes, base.starts, base.stops, keys)
    return _cases_of(tags).choice((keys * _CONTEXTS + contexts) * len(tags.tags) + columns.tag)


@jit_in_place
def _number_bases(
    numbers: Array, ending: Array, codes: Array, starts: Array, stops: Array, out: Array
) -> None:
    """Each base form's place in `_BASES`; 0 if no rule names it."""
    for token in range(len(out)):
        base = codes[starts[token] : stops[token]]
        has_ending = len(base) >= len(ending)
        for back in range(1, len(ending) + 1):
            has_ending &= codes[max(stops[token] - back, 0)] == ending[len(ending) - back]
        found = number_of(numbers, i64(symbol_of_codes(base)))
        out[token] = found if found > 0 else _ENDING * has_ending


class _Cases:
    """What is written for each base form, context and tag that has been met."""

    def __init__(self, tags: TagSet) -> None:
        self._tags, self._phrases, self._lock = tags.tags, Phrases.of([""]), Lock()
        self._numbers = np.zeros(len(_BASES) * _CONTEXTS * len(tags.tags), np.int32)

    def choice(self, keys: Array) -> Choice:
        with self._lock:
            new = np.unique(keys[self._numbers.take(keys) == 0])
            self._numbers[new] = len(self._phrases.bounds) - 1 + np.arange(len(new))
            self._phrases = self._phrases.extended(map(self._written, new.tolist()))
            return Choice(self._phrases, self._numbers.take(keys))

    def _written(self, key: int) -> str:
        rest, tag = divmod(key, len(self._tags))
        return _fields(self._tags[tag], *divmod(rest, _CONTEXTS))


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
