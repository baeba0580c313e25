"""Weighing the user's words against the model's cuts.

A match has a worth, and a price: the log-odds of the model's decisions that it would overturn.
Both are in nats, and nothing else is known here of how the model scores.
"""

import numpy as np

from jpsk.jit import Array, i64, inline, inner
from jpsk.lexicon.trie import NOT_A_WORD, WordTrie, child, find_word, value_at
from jpsk.segmenter.cutter import Cutter, log_odds
from jpsk.segmenter.features import CHARACTER, KIND, MUST_JOIN, RULE
from jpsk.segmenter.lattice import MAX_WORD_LENGTH, rarity_of
from jpsk.text.characters import HIRAGANA, KANJI
from jpsk.text.units import PADDING

SURE = 7.0  # odds of 1,000 to 1, which no match outweighs
# Endings in kana often overlap by right, as バズっ and って do, but kanji words seldom.
_KANJI_PRICE = 1.5
# A match is worth this for each unit, since a longer one is less likely to be chance.
_NEW_WORTH = 2.0
# The model has already weighed a word of its dictionary, so listing a common one is no news.
_WORTH_BY_RARITY = np.array([0.0, 0.0, 0.5, 1.0])
_PARTICLES_LENGTH = 3  # up to this, hiragana words are often spelt by chance: と|も, か|に


@inner
def weigh_user_words(cutter: Cutter, user_words: WordTrie, count: int) -> None:
    """Make a word of each match that is worth its price.

    Of those that overlap, the set with the greatest sum of squared lengths is kept: the longer
    word wins, and then the earlier.
    """
    codes, stop = cutter.featurizer.tracks[CHARACTER], count - PADDING
    best, ends = cutter.user_choices[0], cutter.user_choices[1]
    best[stop] = 0
    for start in range(stop - 1, PADDING - 1, -1):
        best[start], ends[start] = best[start + 1], 0
        end, cell = start + 1, child(user_words, 0, codes[start])
        while cell:
            if value_at(user_words, cell) != NOT_A_WORD:
                total = (end - start) ** 2 + best[end]
                if total >= best[start] and _is_worth_it(cutter, start, end):
                    best[start], ends[start] = total, end
            end, cell = end + 1, child(user_words, cell, codes[end])
    start = PADDING
    while start < stop:
        end = i64(ends[start])
        for gap in range(start, end + 1):
            cutter.cuts[gap] = gap in (start, end)
        start = max(start + 1, end)


@inner
def _is_worth_it(cutter: Cutter, start: int, end: int) -> bool:
    cuts, dictionary = cutter.cuts, cutter.featurizer.dictionary.trie
    codes, kinds = cutter.featurizer.tracks[CHARACTER], cutter.featurizer.tracks[KIND]
    rules = cutter.featurizer.tracks[RULE]
    if rules[start] == MUST_JOIN or rules[end] == MUST_JOIN:
        return False
    known = find_word(dictionary, codes[start:end])
    rate = _WORTH_BY_RARITY[rarity_of(value_at(dictionary, known))] if known else _NEW_WORTH
    worth = min(rate * (end - start), SURE)
    # Joining whole words harms no neighbour, so as a rule it is free.
    pays_to_join = known != 0 and _may_be_particles(kinds[start:end])
    for gap in range(start, end + 1):
        is_edge = gap in (start, end)
        if is_edge != bool(cuts[gap]) and (is_edge or pays_to_join):
            if worth > 0:
                parts_kanji = is_edge and kinds[gap - 1] == kinds[gap] == KANJI
                worth -= abs(log_odds(cutter, gap)) * (_KANJI_PRICE if parts_kanji else 1.0)
            if worth <= 0:
                return False
    return not _is_piece(dictionary, codes, cuts, start, end)


@inline
def _may_be_particles(kinds: Array) -> bool:
    hiragana = 0
    for kind in kinds:
        hiragana += kind == HIRAGANA
    return hiragana == len(kinds) <= _PARTICLES_LENGTH


@inline
def _is_piece(dictionary: WordTrie, codes: Array, cuts: Array, start: int, end: int) -> bool:
    """Whether a match lies within a longer dictionary word that the model has found."""
    first, last = start, start + 1
    while not cuts[first] and last - first <= MAX_WORD_LENGTH:
        first -= 1
    while not cuts[last] and last - first <= MAX_WORD_LENGTH:
        last += 1
    is_within = end <= last and end - start < last - first
    return is_within and find_word(dictionary, codes[first:last]) != 0
