"""Casual spellings of formal sentences. The tree stays the same."""

import re
from collections.abc import Iterable
from random import Random

from teacher.gold import Gold, Word
from teacher.settings import Settings

_KANJI = re.compile("[一-鿿々]")
_KANA = re.compile("[ぁ-ゖー]+")
_COMMAS = ("、", "，")
_STOPS = ("。", "．")


def varied(gold: Gold, settings: Settings, random: Random) -> Gold:
    # Before respelling, which would make nouns look like the words that can spare a comma.
    if random.random() < settings.unpunctuated / 2:
        gold = without_commas(gold)
    if random.random() < settings.unpunctuated:
        gold = without_stop(gold)
    if random.random() < settings.respelt:
        gold = respelt(gold, random.choice((0.25, 0.5, 1.0)), random)
    return gold


def respelt(gold: Gold, share: float, random: Random) -> Gold:
    """The sentence with about `share` of its kanji words in hiragana."""

    def spell(word: Word) -> Word:
        reading = word.reading.split("/")[0]  # the corpora list alternatives so
        if _KANJI.search(word.text) and _KANA.fullmatch(reading) and random.random() < share:
            return Word(reading, reading)
        return word

    return _with_words(gold, (tuple(map(spell, words)) for words in gold.words))


def without_commas(gold: Gold) -> Gold:
    """Only commas after hiragana go: without its comma, 東京、大阪 would be one bunsetsu."""

    def can_spare(words: tuple[Word, ...]) -> bool:
        return (
            len(words) > 1 and words[-1].text in _COMMAS and bool(_KANA.match(words[-2].text[-1]))
        )

    return _with_words(gold, (words[:-1] if can_spare(words) else words for words in gold.words))


def without_stop(gold: Gold) -> Gold:
    *others, last = gold.words
    if len(last) > 1 and last[-1].text in _STOPS:
        return _with_words(gold, (*others, last[:-1]))
    return gold


def _with_words(gold: Gold, words: Iterable[tuple[Word, ...]]) -> Gold:
    return gold._replace(words=tuple(words))
