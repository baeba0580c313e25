"""Casual spellings of formal sentences. The tree stays the same."""

import re
from collections.abc import Iterable
from random import Random

from jpsk.training import respelling
from teacher.gold import Gold, Word
from teacher.settings import Settings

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

    def spell(words: tuple[Word, ...]) -> tuple[Word, ...]:
        firsts = (word.reading.split("/")[0] for word in words)  # the corpora list alternatives so
        readings = [reading if _KANA.fullmatch(reading) else "" for reading in firsts]
        texts = respelling.respelt([word.text for word in words], readings, share, random)
        return tuple(
            word if text == word.text else Word(text, text)
            for word, text in zip(words, texts, strict=True)
        )

    return _with_words(gold, map(spell, gold.words))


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
