"""What `jpsk.grammar` says of readings, as arrays."""

from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from jpsk.grammar.counters import (
    DAY_OF_MONTH,
    ELEMENTS,
    FRACTION,
    TENTH,
    WEEKDAYS,
    Counter,
    counters,
    element_as_counter,
    pairs,
    together,
)
from jpsk.grammar.voicing import voiced_after_a_noun
from jpsk.jit import Array
from jpsk.kernel.sets import Vocabulary
from jpsk.lexicon.entries import unidic_tags
from jpsk.lexicon.store import built_arrays
from jpsk.readings.tables import Pool, marks_of
from jpsk.text.units import fold_words

# The rows of `Rules.forms`: each element, nothing, these counters, and then the others.
_NAMED = DAY_OF_MONTH, FRACTION, TENTH, "年", "月", "日", "時", "分", "秒", "人"
NOTHING = len(ELEMENTS)
DATE, PARTS, TENTHS, YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PEOPLE = range(
    NOTHING + 1, NOTHING + 1 + len(_NAMED)
)
OTHER, NUMERAL, NOUN = range(3)
_LETTERS = """
    エー ビー シー ディー イー エフ ジー エイチ アイ ジェー ケー エル エム エヌ オー ピー キュー
    アール エス ティー ユー ブイ ダブリュー エックス ワイ ゼット
"""


class Rules(NamedTuple):
    """The tables are those of a `Vocabulary`, and all but `counters` give places in `kana`."""

    kana: Array
    # By what follows an element, the element, and whether it is the whole number: the place of
    # their two readings.
    forms: Array
    counters: Array  # by word, a row of `forms`
    voiced: Array  # by word
    weekdays: Array  # by word
    characters: Array  # by code point: letters and digits
    classes: Array  # by tag
    marks: Array


@cache
def rules() -> Rules:
    return Rules(**built_arrays(_build))


def _build() -> dict[str, Array]:
    pool, known = Pool(), counters()
    known = {word: known[word] for word in _NAMED} | known
    followers = [*map(element_as_counter, ELEMENTS), Counter("nothing", "", "")]
    forms = [
        [[pool.add(*together(each, after, alone)) for alone in (False, True)] for each in ELEMENTS]
        for after in [*followers, *known.values()]
    ]
    characters = dict(zip(ascii_uppercase, _LETTERS.split(), strict=True))
    characters |= dict(zip("0123456789", ELEMENTS.values(), strict=False))

    def keys(words: list[str]) -> Array:
        return fold_words(words).keys

    def table(keys: Array, readings: dict[str, str]) -> Array:
        return Vocabulary.of(keys, np.array([*map(pool.add, readings.values())])).table

    voiced, weekdays = voiced_after_a_noun(), pairs(WEEKDAYS)
    return {
        "forms": np.array(forms, np.int32),
        "counters": Vocabulary.of(keys([*known]), len(followers) + np.arange(len(known))).table,
        "voiced": table(keys([*voiced]), voiced),
        "weekdays": table(keys([*weekdays]), weekdays),
        "characters": table(np.array([*map(ord, characters)]), characters),
        "classes": np.array([_class_of(tag.pos) for tag in unidic_tags().tags], np.uint8),
        "marks": marks_of(keys([*voiced, *weekdays, "何", "々"])),
        "kana": pool.array(),
    }


def _class_of(pos: str) -> int:
    if pos == "名詞-数詞":
        return NUMERAL
    # A noun such as 今日 may be an adverb, and then makes no compound.
    return NOUN if pos.startswith(("名詞", "接尾辞-名詞的")) and "副詞" not in pos else OTHER
