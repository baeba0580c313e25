"""A sentence's tokens as compiled code sees them, and giving one of them another reading.

A token's base form, reading and lemma lie together, so all three move to the end of the strings.
"""

from typing import NamedTuple

from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.readings.tables import KANA_ORIGIN
from jpsk.text.units import FoldedWords


class Output(NamedTuple):
    tokens: Array
    strings: Array
    size: Array  # of the strings, as one number. It goes on counting when they are full.


class Page(NamedTuple):
    words: FoldedWords
    tokens: Array
    settled: Array  # by token, whether its reading is final
    first: int
    stop: int


@inline
def put(out: Output, code: int) -> None:
    out.strings[u64(min(out.size[0], len(out.strings) - 1))] = code
    out.size[0] += 1


@inline
def put_pooled(out: Output, pool: Array, place: int) -> int:
    """Write a reading, and return the place of the next."""
    while pool[u64(place)]:
        put(out, KANA_ORIGIN + i64(pool[u64(place)]))
        place += 1
    return place + 1


@inner
def _repeat(out: Output, start: int, stop: int) -> int:
    moved = out.size[0]
    for at in range(start, min(stop, len(out.strings))):
        put(out, i64(out.strings[u64(at)]))
    return moved


@inline
def begin_reading(out: Output, word: int) -> None:
    token = out.tokens[u64(word)]
    token["base"] = _repeat(out, i64(token["base"]), i64(token["reading"]))
    token["reading"] = out.size[0]


@inline
def end_reading(out: Output, word: int) -> None:
    token = out.tokens[u64(word)]
    token["lemma"] = _repeat(out, i64(token["lemma"]), i64(token["strings_end"]))
    token["strings_end"] = out.size[0]


@inner
def set_reading(out: Output, word: int, pool: Array, place: int) -> int:
    """Return the place of the pool's next reading."""
    begin_reading(out, word)
    place = put_pooled(out, pool, place)
    end_reading(out, word)
    return place


@inline
def repeat_reading(out: Output, word: int) -> None:
    """Give a word the reading of the one before it."""
    before = out.tokens[u64(word - 1)]
    begin_reading(out, word)
    _repeat(out, i64(before["reading"]), i64(before["lemma"]))
    end_reading(out, word)


@inline
def is_attached(page: Page, word: int) -> bool:
    """Whether a word and the one before it are in the sentence, with no space between."""
    if not page.first < word < page.stop:
        return False
    return page.tokens[u64(word - 1)]["end"] == page.tokens[u64(word)]["start"]


@inline
def units_of(page: Page, word: int) -> tuple[int, int]:
    return page.words.offsets[u64(word)], page.words.offsets[u64(word + 1)]


@inner
def character_of(page: Page, word: int) -> int:
    """A word's only character; 0 if it has more, or is outside the sentence."""
    if not page.first <= word < page.stop:
        return 0
    start, stop = units_of(page, word)
    return i64(page.words.codes[u64(start)]) if stop - start == 1 else 0
