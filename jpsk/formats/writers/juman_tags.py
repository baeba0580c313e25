"""JUMAN's tag for each token of a batch. Python sees each distinct case only once."""

from functools import lru_cache

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Phrases, styled
from jpsk.grammar.juman import as_unidic, from_unidic, is_only_juman, numbered_fields
from jpsk.grammar.juman_words import I_ROW_ENDING, WORDS, After, what_precedes
from jpsk.jit import Array
from jpsk.trees.tags import Tag, TagSet

_BASES = np.array(["", *WORDS])
_LONGEST = max(map(len, WORDS))
_ENDING = WORDS.index(I_ROW_ENDING) + 1
_AS_GIVEN = len(After)  # the context of a word whose sentence came with JUMAN's tags


def tag_fields(columns: Fields) -> Choice:
    tags = columns.batch.tags
    precedes, shows_juman = _tag_table(tags)
    contexts = np.roll(precedes[columns.tag], 1)
    contexts[columns.begins_sentence] = After.OTHER
    given = columns.sentence_of_token[shows_juman[columns.tag]]
    contexts[np.isin(columns.sentence_of_token, given)] = _AS_GIVEN
    shape = max(len(tags.tags), 1), len(_BASES), _AS_GIVEN + 1
    keys = np.ravel_multi_index((columns.tag, _listed_bases(columns), contexts), shape)
    distinct, numbers = np.unique(keys, return_inverse=True)
    cases = np.column_stack(np.unravel_index(distinct, shape)).tolist()
    return Choice(Phrases(_fields(tags.tags[tag], *rest) for tag, *rest in cases), numbers)


def _listed_bases(columns: Fields) -> Array:
    """Each base form's place in `_BASES`; 0 if no rule names it."""
    starts, stops, _ = columns.base(Style.KNP_FIELD)
    places = starts[:, None] + np.arange(_LONGEST)
    codes = columns.codes.take(places, mode="clip") * (places < stops[:, None])
    spellings = codes.view(_BASES.dtype).ravel()
    found = np.searchsorted(_BASES, spellings) % len(_BASES)
    is_listed = (_BASES[found] == spellings) & (stops - starts <= _LONGEST)
    has_ending = columns.spells(np.maximum(starts, stops - len(I_ROW_ENDING)), stops, I_ROW_ENDING)
    return np.where(is_listed, found, has_ending * _ENDING)


@lru_cache(maxsize=8)
def _tag_table(tags: TagSet) -> tuple[Array, Array]:
    precedes = np.array([what_precedes(as_unidic(tag)) for tag in tags.tags], np.int64)
    return precedes, np.array(list(map(is_only_juman, tags.tags)), bool)


@lru_cache(maxsize=1 << 14)
def _fields(tag: Tag, base: int, context: int) -> str:
    if context != _AS_GIVEN:
        tag = from_unidic(as_unidic(tag), str(_BASES[base]), After(context))
    fields = numbered_fields(tag)
    return "".join(f" {styled(name, Style.KNP_FIELD) or '*'} {number}" for name, number in fields)
