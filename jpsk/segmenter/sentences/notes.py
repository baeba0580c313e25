"""Bracketed notes that are no part of a sentence: footnote marks, and Aozora Bunko's markup."""

from jpsk.jit import inline, inner
from jpsk.segmenter.sentences.marks import (
    NONE,
    Passage,
    first_kind,
    is_one_of,
    mark_of,
    phrases_of,
    spells,
)
from jpsk.text.characters import DIGIT, HIRAGANA, KANJI, KATAKANA, NUMERAL
from jpsk.text.units import Words

_SQUARE, _RUBY, _HASH = map(ord, "[《#")
# What stands in a footnote's brackets, before any number.
_BEFORE_NUMBERS = phrases_of("* † note Note")
_LABELS = phrases_of("注 註 注釈 註釈 脚注 ※ 要出典 要検証 要説明 いつ? 誰? どこ? 誰によって?")
_PARTICLES = phrases_of("は が を に の も へ と で や から 、 ,")


@inner
def is_note(passage: Passage, word: int, first: int, stop: int) -> bool:
    """Whether a word opens one, in the sentence first:stop or at its end."""
    words, closer = passage.words, passage.partners[word]
    if closer == NONE or closer == word + 1:
        return False
    if mark_of(words, word) == _RUBY:
        return word > first and _is_ruby(words, word, closer)
    if mark_of(words, word) != _SQUARE:
        return False
    if words.folded.codes[words.folded.offsets[word + 1]] == _HASH:
        return True
    stands_alone = word == first or is_one_of(_PARTICLES, words, word - 1)
    if stands_alone and closer + 1 < stop and is_one_of(_PARTICLES, words, closer + 1):
        return False  # a noun, as in キーの[1]を押す
    number = closer - (first_kind(words, closer - 1) == DIGIT)
    if number < closer and (number == word + 1 or spells(_BEFORE_NUMBERS, words, word + 1, number)):
        return True
    return spells(_LABELS, words, word + 1, number)


@inline
def _is_ruby(words: Words, opener: int, closer: int) -> bool:
    """Kana after kanji, as in 吾輩《わがはい》."""
    kinds, offsets = words.folded.kinds, words.folded.offsets
    is_ruby = KANJI <= kinds[offsets[opener] - 1] <= NUMERAL
    for unit in range(offsets[opener + 1], offsets[closer]):
        if not KATAKANA <= kinds[unit] <= HIRAGANA:
            return False
    return bool(is_ruby)
