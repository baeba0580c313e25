"""The tagger's last pass in an adapted model: the tags and readings that a user corrected.

Each corrected word has a few amendments. The kernel scores each from the words around, and of those
above 0 the best tag and the best reading are taken.
"""

from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, jit_in_place, specialized, u64
from jpsk.kernel.scoring.table import Table, table_score
from jpsk.kernel.sets import UNKNOWN, number_of
from jpsk.readings.page import Output, put
from jpsk.readings.tables import is_marked
from jpsk.text.characters import HIRAGANA, SYMBOL
from jpsk.text.symbols import symbol_of_key
from jpsk.text.units import FoldedWords

DISTANCES = -2, -1, 1, 2
TEMPLATES = "amendment", *(f"word[{distance:+}]" for distance in DISTANCES), "compound"
SUBSETS = (0,), (0, 2, 5), (0, 3, 5), (0, 2, 3), (0, 1, 2), (0, 3, 4)  # of those
COMPOUNDS = "no", "ends one", "begins one", "inside one"  # the last template's values, from 1
BIAS = -0.25
EDGE = 1
COUNT_BITS = 31  # a word's amendments are found as their first, and then their number
# As in a token, but for the pool of strings. One whose `tag` is −1 gives only the reading, and any
# other all but the reading.
AMENDMENT = np.dtype(
    [(name, "i4") for name in ("tag", "left", "right", "base", "reading", "lemma", "strings_end")]
    + [("name", "u4")]
)


class Amender(NamedTuple):
    """`Amendments` as compiled code takes it, with scratch space for one thread."""

    marks: Array
    words: Array
    amendments: Array
    strings: Array
    judge: Table
    row: Array
    size: Array


@inline
def _fill_context(words: FoldedWords, sentence: Any, word: int, row: Array) -> None:
    row[-1] = 1
    for column, distance in enumerate(DISTANCES):
        near, row[1 + column] = word + distance, EDGE
        if sentence["first_token"] <= near < sentence["token_stop"]:
            row[1 + column] = symbol_of_key(words.keys[near])
            kind = words.kinds[words.offsets[near + 1] - 1 if distance < 0 else words.offsets[near]]
            if abs(distance) == 1 and kind != HIRAGANA and kind < SYMBOL:
                row[-1] += 1 if distance < 0 else 2


def contexts(words: FoldedWords, sentences: Array) -> Array:
    """A row for each word, which lacks only the amendment."""
    rows = np.zeros((len(words.keys), len(TEMPLATES)), np.uint32)
    _fill_contexts(words, sentences, rows)
    return rows


@jit_in_place
def _fill_contexts(words: FoldedWords, sentences: Array, rows: Array) -> None:
    for sentence in sentences:
        for word in range(sentence["first_token"], sentence["token_stop"]):
            _fill_context(words, sentence, word, rows[word])


@inner
def _copy(out: Output, strings: Array, start: int, stop: int) -> int:
    moved = out.size[0]
    for code in strings[start:stop]:
        put(out, i64(code))
    return moved


@inline
def _amend(out: Output, token: Any, amendment: Any, strings: Array) -> None:
    """A token's strings lie together, so all three move to the end."""
    is_tag = amendment["tag"] >= 0
    new, old = strings, out.strings
    if is_tag:
        token["tag"], token["left"] = amendment["tag"], amendment["left"]
        token["right"] = amendment["right"]
        base = _copy(out, new, i64(amendment["base"]), i64(amendment["reading"]))
        reading = _copy(out, old, i64(token["reading"]), i64(token["lemma"]))
        lemma = _copy(out, new, i64(amendment["lemma"]), i64(amendment["strings_end"]))
    else:
        base = _copy(out, old, i64(token["base"]), i64(token["reading"]))
        reading = _copy(out, new, i64(amendment["reading"]), i64(amendment["lemma"]))
        lemma = _copy(out, old, i64(token["lemma"]), i64(token["strings_end"]))
    token["base"], token["reading"], token["lemma"] = base, reading, lemma
    token["strings_end"] = out.size[0]


@specialized
@jit_in_place
def amend_tokens(
    amender: Amender, words: FoldedWords, sentences: Array, tokens: Array, strings: Array, size: int
) -> int:
    """Return the length of the strings. If that is more than they hold, the tokens are spoilt."""
    out, row = Output(tokens, strings, amender.size), amender.row
    out.size[0] = size
    for sentence in sentences:
        for word in range(sentence["first_token"], sentence["token_stop"]):
            if not is_marked(amender.marks, words.keys[u64(word)]):
                continue
            found = number_of(amender.words, words.keys[word])
            if found == UNKNOWN:
                continue
            _fill_context(words, sentence, word, row)
            first, count = found >> COUNT_BITS, found & ((1 << COUNT_BITS) - 1)
            for is_tag in range(2):
                best, winner = 0.0, -1
                for number in range(first, first + count):
                    row[0] = amender.amendments[number]["name"]
                    score = table_score(amender.judge, row) + BIAS
                    if (amender.amendments[number]["tag"] >= 0) == is_tag and score > best:
                        best, winner = score, number
                if winner >= 0:
                    _amend(out, tokens[word], amender.amendments[winner], amender.strings)
    return out.size[0]
