"""Deciding where each bunsetsu begins: one decision for each gap between tokens."""

import numpy as np

from jpsk.jit import Array, inline, view
from jpsk.parser import tokens as t
from jpsk.text.characters import DIGIT, EMOJI, NUMERAL


def _at(name: str, column: int, *distances: int) -> dict[str, tuple[int, int]]:
    """Tokens are named by their distance from the gap: −1 just before it, +1 just after."""
    return {f"{name}[{d:+}]": (d - (d > 0), column) for d in distances}


_TEMPLATES = {
    **_at("word", t.WORD, -3, -2, -1, 1, 2, 3),
    **_at("lemma", t.LEMMA, 1),
    **_at("pos", t.POS, -3, -2, -1, 1, 2, 3),
    **_at("form", t.FORM, -1, 1),
    **_at("major", t.MAJOR, -1, 1),
    **_at("script", t.SCRIPT, -2, -1, 1, 2),
    **_at("last-char", t.LAST_CHAR, -1, 1),
    **_at("space-before", t.SPACED, 1),
    **_at("run-before", t.RUN_BEFORE, -2, -1),
    **_at("before-run", t.WORD_BEFORE_RUN, -2),
    **_at("run-after", t.RUN_AFTER, 1),
    **_at("after-run", t.WORD_AFTER_RUN, 1),
    **_at("length", t.LENGTH, -1, 1),
    **_at("style", t.STYLE, 1),
}
_WIDE = {
    **_TEMPLATES,
    **_at("lemma", t.LEMMA, -2, -1, 2),
    **_at("form", t.FORM, -2, 2),
    **_at("inflection", t.INFLECTION, -1, 1),
    **_at("first-char", t.FIRST_CHAR, 1),
}
_FEATURE_SETS = {"wide": _WIDE, "tuned": _TEMPLATES, "paper": _TEMPLATES}
SCREEN_SUBSETS = (
    "pos[-1] pos[+1]",
    "pos[+1] script[-1] script[+1]",
    "pos[-1] major[+1] after-run[+1]",
    "pos[-2] pos[-1] major[+1]",
    "word[-1] major[+1]",
    "word[-1] lemma[+1]",
    "word[-2] pos[-1] script[+1]",
    "lemma[+1] major[-1] form[-1]",
    "word[+1] word[+2]",
    "pos[+1] pos[+2] run-after[+1]",
    "space-before[+1] major[-1] major[+1]",
)
_DOT, _COMMA, _COLON, _SLASH, _HYPHEN = b".,:/-"


def chunk_names_in(feature_set: str) -> tuple[str, ...]:
    return tuple(_FEATURE_SETS[feature_set])


def chunk_families_in(feature_set: str) -> list[str]:
    return [name.partition("[")[0] for name in _FEATURE_SETS[feature_set]]


def chunk_places_in(feature_set: str) -> Array:
    """Where each template's value is in a gap's `surroundings`."""
    places = _FEATURE_SETS[feature_set].values()
    return np.array([(t.MARGIN + at) * t.TOKEN_COLUMNS + column for at, column in places], "u4")


@view
def surroundings(cells: Array, token: int) -> Array:
    """Of the gap before a row of the token table, given that table flattened."""
    return cells[(token - t.MARGIN) * t.TOKEN_COLUMNS :]


@inline
def fill_chunk_row(around: Array, places: Array, row: Array) -> None:
    for column in range(len(places)):
        row[column] = around[places[column]]


@inline
def must_join(table: Array, token: int) -> bool:
    """No bunsetsu begins inside a number with separators, or at an emoji."""
    is_emoji = table[token, t.SCRIPT] >> 4 == EMOJI
    return is_emoji or _is_separator(table, token) or _is_separator(table, token - 1)


@inline
def _is_separator(table: Array, token: int) -> bool:
    return (
        table[token, t.FIRST_CHAR] in (_DOT, _COMMA, _COLON, _SLASH, _HYPHEN)
        and table[token - 1, t.SCRIPT] & 15 in (DIGIT, NUMERAL)
        and table[token + 1, t.SCRIPT] >> 4 == DIGIT
        and not (table[token, t.SPACED] or table[token + 1, t.SPACED])
    )
