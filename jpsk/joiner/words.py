"""Gathering tokens into long words, and choosing each word's part of speech."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, jit_in_place, u64
from jpsk.joiner import tokens as t
from jpsk.joiner.classes import FUNCTION_WORDS, OWN_TAG, Tagging
from jpsk.kernel.scoring.pairs import (
    Pairs,
    PairScratch,
    find_blocks,
    pair_score,
    prefetch_blocks,
    square_sum,
)
from jpsk.text.symbols import EMPTY, extended

_FIRST, _LAST = range(2)
# Each template's track, the token that it counts from, and its distance from that.
_PLACES = {
    "word[before]": (t.WORD, _FIRST, -1),
    "form[before]": (t.FORM, _FIRST, -1),
    "base[first]": (t.BASE, _FIRST, 0),
    "pos[first]": (t.POS, _FIRST, 0),
    "shape[first]": (t.SHAPE, _FIRST, 0),
    "pos[last-1]": (t.POS, _LAST, -1),
    "base[last]": (t.BASE, _LAST, 0),
    "form[last]": (t.FORM, _LAST, 0),
    "last-char[last]": (t.LAST_CHAR, _LAST, 0),
    "word[after]": (t.WORD, _LAST, 1),
    "form[after]": (t.FORM, _LAST, 1),
    "major[after+1]": (t.MAJOR, _LAST, 2),
}
TEMPLATES = *_PLACES, "whole", "tokens"
_PLACE_ROWS = np.array(list(_PLACES.values()), np.int64)
_WHOLE, _COUNT = len(_PLACES), len(_PLACES) + 1
_MOST_COUNTED = 5
_LONGEST_PHRASE = 8  # tokens in a particle or an auxiliary that spans bunsetsu


class Classifier(NamedTuple):
    """The model of CLASSES as compiled code takes it, with scratch space for one thread."""

    pairs: Pairs
    scratch: PairScratch
    row: Array


def classifier_of(pairs: Pairs) -> Classifier:
    return Classifier(pairs, PairScratch.of(pairs), np.zeros(len(TEMPLATES), np.uint32))


@inline
def _fill_row(values: Array, first: int, last: int, row: Array) -> None:
    """The features of the word in columns `first` to `last`."""
    for template in range(_WHOLE):
        anchor = last if _PLACE_ROWS[template, 1] == _LAST else first
        row[template] = values[_PLACE_ROWS[template, 0], u64(anchor + _PLACE_ROWS[template, 2])]
    whole = EMPTY
    for column in range(first, last + 1):
        whole = extended(whole, i64(values[t.BASE, u64(column)]))
    row[_WHOLE], row[_COUNT] = whole, min(last - first + 1, _MOST_COUNTED)


def word_rows(table: t.TokenTable, firsts: Array, lasts: Array) -> Array:
    """The features of the words from each first token to each last."""
    rows = np.empty((len(firsts), len(TEMPLATES)), np.uint32)
    _fill_rows(table.values, table.columns[firsts], table.columns[lasts], rows)
    return rows


@jit_in_place
def _fill_rows(values: Array, firsts: Array, lasts: Array, rows: Array) -> None:
    for word in range(len(rows)):
        _fill_row(values, firsts[word], lasts[word], rows[word])


@inner
def _best_class(model: Classifier, values: Array, first: int, last: int, allowed: int) -> int:
    _fill_row(values, first, last, model.row)
    pairs, scratch = model.pairs, model.scratch
    prefetch_blocks(pairs.vocabulary, scratch.lookups, model.row)
    find_blocks(pairs.vocabulary, scratch.lookups, model.row, scratch.blocks)
    square_sum(pairs, scratch.blocks, scratch.picks, scratch)
    best, best_score = -1, np.float32(0)
    for number in range(OWN_TAG):
        if allowed >> number & 1:
            score = pair_score(pairs, scratch, number)
            if best < 0 or score > best_score:
                best, best_score = number, score
    return best


@inline
def _class_of(
    model: Classifier, tagging: Tagging, table: t.TokenTable, tokens: Array, first: int, stop: int
) -> int:
    allowed = tagging.allowed[u64(tokens[u64(stop - 1)]["tag"]), u64(stop - first > 1)]
    if allowed == 1 << OWN_TAG:
        return OWN_TAG
    if allowed & (allowed - 1):
        column = table.columns[u64(first)]
        return _best_class(model, table.values, column, column + stop - first - 1, allowed)
    only = 0
    while allowed >> only > 1:
        only += 1
    return only


@inner
def gather_words(
    model: Classifier,
    tagging: Tagging,
    table: t.TokenTable,
    tokens: Array,
    begins: Array,
    begins_bunsetsu: Array,
    firsts: Array,
    classes: Array,
) -> int:
    """Fill in each word's first token and class, and return how many words there are.

    Only a particle or an auxiliary goes on past the end of a bunsetsu.
    """
    count = first = 0
    while first < len(tokens):
        stop = first + 1
        while stop < len(tokens) and not (begins[u64(stop)] | begins_bunsetsu[u64(stop)]):
            stop += 1
        end, limit = stop, min(len(tokens), first + _LONGEST_PHRASE)
        while end < limit and not begins[u64(end)]:
            end += 1
        while True:
            found = _class_of(model, tagging, table, tokens, first, end)
            if end == stop or FUNCTION_WORDS >> found & 1:
                break
            end = stop
        firsts[u64(count)], classes[u64(count)] = first, found
        count, first = count + 1, end
    firsts[count] = first
    return count
