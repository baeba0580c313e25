"""How rare words and characters are, in bits. What is rare can be corrected without harm."""

from collections.abc import Sequence

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon.trie import CONTENT, VALUE_SHIFT, find_words
from jpsk.pipeline import bundled_model
from jpsk.segmenter import features as g
from jpsk.segmenter.lattice import MAX_COST, VALUE_COST_SHIFT
from jpsk.text.characters import FIELD_MASK, HIRAGANA, KANJI, KATAKANA, KIND_SHIFT, character_table
from jpsk.text.units import FoldedWords

# A corrected stretch of text this rare is also taught in these places, to be alike anywhere.
RARE_BITS = 20
PLACES = (
    "〇は", "の〇を", "、〇が", "は〇の", "に〇で", "と〇に", "〇", "した〇と", "を〇し", "が〇だ",
    "で〇も", "「〇」", "この〇から", "も〇へ", "ある〇です", "や〇、", "また〇。", "〇等",
)  # fmt: skip
MOST_SPREAD = 300  # with more such stretches, the sentences themselves show enough places
_HALF_NAT = 0.5 / np.log(2)
_UNLISTED, _MARK = 24.0, 6.0
_CHARACTER_BITS = np.full(FIELD_MASK + 1, 5.0)
_CHARACTER_BITS[[HIRAGANA, KATAKANA, KANJI]] = 5.0, 6.0, 9.0
_OF_CLASS = 2.5  # a kind of character or of word, or the dictionary's lead


def word_bits(words: FoldedWords) -> Array:
    """By the costs in the bundled segmenter's dictionary, which come from counts."""
    trie = bundled_model("segmenter").dictionary.trie
    cells = find_words(trie, words)
    costs = trie.cells[cells, CONTENT] >> VALUE_SHIFT >> VALUE_COST_SHIFT & MAX_COST
    kinds = words.kinds[words.offsets[:-1]]
    is_mark = ~np.isin(kinds, (HIRAGANA, KATAKANA, KANJI)) & (np.diff(words.offsets) < 3)
    return np.where(cells != 0, costs * _HALF_NAT, np.where(is_mark, _MARK, _UNLISTED))


def gap_bits(templates: Sequence[g.Template], rows: Array) -> Array:
    """For each value of the segmenter's rows."""
    bits = np.full(rows.shape, _OF_CLASS, np.float32)
    for column, template in enumerate(templates):
        values = rows[:, column]
        if template.track in (g.CHARACTER, g.FAR_CHARACTER):
            bits[:, column] = _character_bits(values)
        elif template.track in (g.TWO_CHARACTERS, g.FAR_CHARACTERS):
            bits[:, column] = _character_bits(values >> 16) + _character_bits(values & 0xFFFF)
    return bits


def _character_bits(codes: Array) -> Array:
    return _CHARACTER_BITS[character_table().take(codes, mode="clip") >> KIND_SHIFT & FIELD_MASK]
