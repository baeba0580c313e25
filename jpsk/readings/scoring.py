"""Whether a sentence was read right."""

from collections.abc import Iterable, Sequence
from operator import eq

from jpsk.grammar.inflection import to_katakana
from jpsk.grammar.sounds import slurred, sound_of
from jpsk.readings.corpora import KANA, KANJI, ReadText
from jpsk.tagger.api import Tagger


def compared(gold: ReadText, words: Iterable[tuple[str, str]]) -> tuple[str, str]:
    """The right reading and the found one, in a form in which they should be equal.

    `words` are surfaces with their readings. Marks are left out, and kana stand for themselves.
    """
    right, at = "", 0
    for start, end, reading in gold.spans:
        right, at = right + gold.text[at:start] + reading, end
    found = "".join(
        reading or surface if _needs_reading(surface) else surface for surface, reading in words
    )
    right, found = (
        "".join(filter(str.isalnum, to_katakana(text))) for text in (right + gold.text[at:], found)
    )
    if gold.by_sound:
        return sound_of(slurred(right)), sound_of(slurred(found))
    return right, found


def _needs_reading(surface: str) -> bool:
    is_spoken = bool(KANJI.search(surface)) or not KANA.search(to_katakana(surface))
    return is_spoken and (any(map(str.isalnum, surface)) or surface in "%％℃.．")


def are_right(gold: Sequence[ReadText], found: Iterable[Iterable[tuple[str, str]]]) -> list[bool]:
    """For each text, whether these surfaces and readings give all of it right."""
    return [eq(*compared(text, words)) for text, words in zip(gold, found, strict=True)]


def read_by(tagger: Tagger, gold: Sequence[ReadText]) -> list[list[tuple[str, str]]]:
    found = tagger.tag_many(text.text for text in gold)
    return [[(token.text, token.reading) for token in tokens] for tokens in found]
