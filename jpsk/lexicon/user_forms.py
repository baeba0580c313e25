"""The spellings in which a listed word can appear: every form of a verb or an adjective."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple

from jpsk.grammar.inflection import (
    ADJECTIVE,
    PLAIN_FORM,
    inflect,
    likely_type,
    named_type,
    potential,
    to_hiragana,
    to_katakana,
)
from jpsk.lexicon.given_words import UserWord

_VERB = "動詞"
_COINAGE = re.compile("[ァ-ヺー]{2,}[るい]")  # バズる and エモい need no part of speech


class Form(NamedTuple):
    word: UserWord  # with this form's surface, reading, base form and inflection
    is_listed: bool = True  # as against derived from the spelling that was listed


def forms_of(words: Sequence[UserWord]) -> list[Form]:
    """The forms of each word in turn."""
    inflecting = {word: found for word in words if (found := _inflecting(word))}
    known = _known_types(list(inflecting.values())) if inflecting else {}
    forms = []
    for word in words:
        found = inflecting.get(word)
        inflected = list(_inflected(found, known[found])) if found else []
        is_inflected = inflected and any(form.is_listed for form in inflected)
        forms += inflected if is_inflected else [Form(word)]
    return forms


class _Lexeme(NamedTuple):
    word: UserWord
    part: str  # _VERB or ADJECTIVE
    plain: str  # the spelling and the reading of the plain form
    reading: str


def _inflecting(word: UserWord) -> _Lexeme | None:
    if word.pos and not word.pos.startswith((_VERB, ADJECTIVE)):
        return None
    if not (word.pos or word.inflection_type or _COINAGE.fullmatch(_usual(word.surface))):
        return None
    word = word._replace(surface=unicodedata.normalize("NFC", word.surface))
    # A base form that is spelt quite otherwise, as in lists that merge variants, is only a label.
    is_stem_shared = word.base and word.base[:-2] == word.surface[: len(word.base[:-2])]
    plain = word.base if is_stem_shared and word.base[0] == word.surface[0] else word.surface
    part = ADJECTIVE if plain.endswith("い") and not word.pos.startswith(_VERB) else _VERB
    if word.pos and not word.pos.startswith(part):
        return None
    stem = len(commonprefix([plain, word.surface]))  # noqa: RUF071
    reading, ending = to_hiragana(word.reading), word.surface[stem:]
    reading = (
        reading.removesuffix(ending) + plain[stem:] if reading and reading.endswith(ending) else ""
    )
    return _Lexeme(word._replace(pos=word.pos or part), part, plain, reading)


def _usual(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _known_types(lexemes: list[_Lexeme]) -> dict[_Lexeme, list[str]]:
    """The types that the dictionary gives each, of those with its reading if there are any."""
    # Only now, as the segmenter has no other use for the dictionary's entries.
    from jpsk.lexicon.entries import entries_of
    from jpsk.text.units import fold_words

    known = {}
    for lexeme, entries in zip(
        lexemes, entries_of(fold_words([each.plain for each in lexemes])), strict=True
    ):
        plain = [
            entry
            for entry in entries
            if entry.tag.pos.startswith(lexeme.part)
            and entry.tag.inflection_form == PLAIN_FORM
            and inflect(lexeme.plain, entry.tag.inflection_type)
        ]
        alike = [entry for entry in plain if to_hiragana(entry.reading) == lexeme.reading]
        known[lexeme] = list(dict.fromkeys(entry.tag.inflection_type for entry in alike or plain))
    return known


def _inflected(lexeme: _Lexeme, known: list[str]) -> Iterator[Form]:
    word, part, plain, reading = lexeme
    spelling = reading if reading[-2:-1] and "一" <= plain[-2:-1] <= "鿿" else _usual(plain)
    named = (
        ADJECTIVE if part == ADJECTIVE else named_type(spelling, word.inflection_type or word.pos)
    )
    if named:  # a list that says only 一段 leaves the row to the dictionary
        kinds = [
            kind for kind in known if kind == named or ("一段" in kind and "一段" in named)
        ] or [named]
    else:
        kinds = known or [likely_type(_usual(plain))]
    for kind in kinds:
        yield from _forms(word, plain, reading, kind, word.base or _usual(plain))
        if not known and (can := potential(plain, kind)):
            can_reading = reading and reading[:-1] + can[0][-2:]
            yield from _forms(word, can[0], can_reading, can[1], _usual(can[0]))


def _forms(word: UserWord, plain: str, reading: str, kind: str, base: str) -> Iterator[Form]:
    spellings, readings = inflect(plain, kind), inflect(reading, kind)
    if len(readings) != len(spellings):
        readings = [(name, "") for name, _ in spellings]
    for (name, surface), (_, kana) in zip(spellings, readings, strict=True):
        is_listed = surface == word.surface
        kana = word.reading if is_listed else to_katakana(kana)
        yield Form(UserWord(surface, word.pos, kana, base, kind, name, word.entity), is_listed)
