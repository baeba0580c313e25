"""Making text in kana from text in kanji, whose labels it keeps.

Teachers and dictionaries share our errors on words that are spelt in kana. But they get the same
sentence right as it is usually written, and its readings then give the other spelling for nothing.
"""

import random
import re
from collections.abc import Sequence

from jpsk.grammar.inflection import to_hiragana

_KANJI = re.compile("[一-鿿々]")
LONGEST = 30  # words; nobody writes a longer sentence in kana


def respelt(
    words: Sequence[str], readings: Sequence[str], share: float, chance: random.Random
) -> list[str]:
    """The words, with that share of those that have kanji put into hiragana."""
    return [
        to_hiragana(reading)
        if reading and _KANJI.search(word) and chance.random() < share
        else word
        for word, reading in zip(words, readings, strict=True)
    ]


def any_share(chance: random.Random) -> float:
    """Children's books have no kanji at all, and other writers leave out some."""
    return chance.choice((1.0, 0.6, 0.3))
