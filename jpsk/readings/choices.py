"""Choosing among a word's readings by the words around it.

A word, with the reading that the lexicon and the rules gave it, has a list of rivals. The first is
its usual reading, and scores 0. The kernel scores any others, and the highest wins.
"""

from typing import Any

import numpy as np

from jpsk.jit import Array, i64, inline, u64
from jpsk.kernel.scoring.table import Table, table_score
from jpsk.readings.page import Page, is_attached, units_of
from jpsk.text.characters import DIGIT, HIRAGANA, KANJI, KATAKANA, LETTER, NUMERAL
from jpsk.text.symbols import symbol_of_key

TEMPLATES = (
    "swap",  # the word, its own reading and the rival
    "rival",  # its kanji with their reading, alike for all forms of a verb
    "change",  # how the rival stands to the usual reading, such as by voicing
    "source",  # of an example
    "context",  # the word's own left id
    *(f"{name}[{side}]" for side in ("-1", "+1") for name in ("word", "tag", "char", "shape")),
    "word[-2]",
    "word[+2]",
)
SWAP, NAME, CHANGE, SOURCE, _CONTEXT, _BEFORE = range(6)
_FARTHER = _BEFORE + 8
SUBSETS = (
    ("swap", "context"),
    ("rival", "source"),
    *(("rival", name) for name in TEMPLATES[_BEFORE:]),
    ("rival", "word[-2]", "word[-1]"),
    ("rival", "word[+1]", "word[+2]"),
    ("rival", "word[-1]", "word[+1]"),
    ("rival", "tag[-1]", "tag[+1]"),
    ("change", "shape[-1]", "shape[+1]"),
    ("change", "tag[-1]", "context"),
)
# `own` is the symbol of the reading that the word has. `kana` is 0 if the rival is that reading.
# `settings` has a bit for each `setting_of` in which the rival may win; the usual one has none.
RIVAL = np.dtype([(name, "u4") for name in ("own", "swap", "name", "change", "kana", "settings")])
COUNT_BITS = 8  # a word's rivals are found as their first, and then their number
EDGE = 1
SHAPES = _BEFORE + 3, _BEFORE + 7
_SCRIPTS = sum(
    script << 2 * kind
    for kind, script in {
        HIRAGANA: 1,
        KANJI: 2,
        NUMERAL: 2,
        DIGIT: 3,
        LETTER: 3,
        KATAKANA: 3,
    }.items()
)


@inline
def _word(page: Page, word: int) -> int:
    return symbol_of_key(page.words.keys[u64(word)]) if page.first <= word < page.stop else EDGE


@inline
def _shape(page: Page, word: int, side: int) -> int:
    """Twice the kind of the character before or after a word, plus 1 if it is a word itself."""
    if not is_attached(page, word + side):
        return EDGE
    start, stop = units_of(page, word - 1 + 2 * side)
    return 2 * i64(page.words.kinds[u64(start if side else stop - 1)]) + (stop - start == 1)


@inline
def _script(shape: Any) -> Any:
    """0 for a mark or an edge, 1 for hiragana, 2 for kanji and 3 for the rest."""
    return _SCRIPTS >> 2 * (shape >> 1) & 3


@inline
def setting_of(before: Any, after: Any) -> Any:
    return 4 * _script(before) + _script(after)


@inline
def fill_context(page: Page, word: int, row: Array) -> None:
    """The columns that do not depend on the rival."""
    row[SOURCE], row[_CONTEXT] = 1, 1 + page.tokens[u64(word)]["left"]
    for side in range(2):
        near, column = word - 1 + 2 * side, _BEFORE + 4 * side
        row[column], row[_FARTHER + side] = _word(page, near), _word(page, word - 2 + 4 * side)
        row[column + 1], row[column + 2], row[column + 3] = EDGE, EDGE, _shape(page, word, side)
        if is_attached(page, word + side):
            start, stop = units_of(page, near)
            row[column + 1] = EDGE + 1 + page.tokens[u64(near)]["tag"]
            row[column + 2] = page.words.codes[u64(start if side else stop - 1)]


@inline
def best_rival(
    judge: Table, rivals: Array, found: int, own: int, page: Page, word: int, row: Array
) -> int:
    """The winner's place in the pool of kana; 0 if the word keeps its own reading."""
    first, is_filled, best, winner = found >> COUNT_BITS, False, 0.0, 0
    setting = setting_of(_shape(page, word, 0), _shape(page, word, 1))
    for number in range(first, first + (found & ((1 << COUNT_BITS) - 1))):
        rival = rivals[u64(number)]
        if rival["own"] != own:
            continue
        if not rival["settings"]:
            winner = i64(rival["kana"])
        elif rival["settings"] >> setting & 1:
            if not is_filled:
                is_filled = True
                fill_context(page, word, row)
            row[SWAP], row[NAME], row[CHANGE] = rival["swap"], rival["name"], rival["change"]
            score = table_score(judge, row)
            if score > best:
                best, winner = score, i64(rival["kana"])
    return winner
