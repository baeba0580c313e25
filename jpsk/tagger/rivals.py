"""Choosing again among a word's entries, where UniDic's costs are known to mislead.

Those costs see only the tags on either side, so they take あの for a filler, and
行った for 行う even after 京都へ. Training notes each choice that gold text overrules, with the
rival that was right. A model of the words around then says whether the rival should win.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.kernel.scoring.row_models import RowModel, read_row_model
from jpsk.kernel.scoring.rows import RowScorer, score_exactly
from jpsk.kernel.sets import UNKNOWN, Vocabulary, number_of
from jpsk.kernel.storage import Contents, Stored, require
from jpsk.lexicon import unidic
from jpsk.lexicon.entries import Lexicon, find_entries
from jpsk.text.symbols import EMPTY, extended, symbol_of, symbol_of_key
from jpsk.text.units import FoldedWords

TEMPLATES = (
    "swap",  # the word, its chosen entry and the rival
    "change",  # the two parts of speech
    "margin",  # by how much UniDic's costs prefer the chosen entry, between the same neighbours
    "standard",  # of the corpus that an example comes from
    "case-before",  # the nearest case particle to the left
    "topic-before",  # whether は has been said in this clause
    *(f"{name}[{offset:+}]" for offset in (-2, -1, 1, 2) for name in ("word", "context", "pos")),
)
_SWAP, _CHANGE, _MARGIN, STANDARD, _CASE, _TOPIC, _NEIGHBOURS = range(7)
UNIDIC_STANDARD, OTHER_STANDARD = 1, 2
SUBSETS = (
    *((what,) for what in ("swap", "change", "margin")),
    *((what, name) for what in ("swap", "change") for name in TEMPLATES[_MARGIN:]),
    ("swap", "pos[-1]", "context[+1]"),
    ("swap", "context[+1]", "topic-before"),
    ("swap", "word[+1]", "word[+2]"),
    ("swap", "word[-2]", "word[-1]"),
)
MOST_RIVALS = 4
# A rival's context ids, and by how much it costs more than the choice. A left id of 0 is no rival.
RIVAL = np.dtype([("left", "u2"), ("right", "u2"), ("cost", "i4")])
_MARGIN_STEP, _MARGIN_STEPS = 1000, 12
LEAST_SCORE = 0.5  # the gold is formal prose, so in other text a close call is left to UniDic
_CONTEXT_BITS = 16
_MARKS = 1 << 13
_REACH = 8  # words
_EDGE = 1
_CASE_PARTICLE, _TOPIC_MARKER = symbol_of("助詞-格助詞"), ord("は")
_GENITIVE = ord("の")


class Chooser(NamedTuple):
    """`Rivals` as compiled code takes it, with scratch space for one thread."""

    may_have_rivals: Array  # by `_mark`; it spares nearly every word a look-up
    choices: Array
    rivals: Array
    scorer: RowScorer
    parts_of_speech: Array
    row: Array


@dataclass(frozen=True, eq=False)
class Rivals:
    choices: Vocabulary  # of `choice_key`s
    rivals: Array  # MOST_RIVALS records for each choice
    judge: RowModel

    def compiled(self) -> Chooser:
        row = np.zeros(len(TEMPLATES), np.uint32)
        marks = np.zeros(_MARKS, np.bool_)
        marks[_mark(self.choices.features())] = True
        judge = self.judge.compiled()
        return Chooser(marks, self.choices.table, self.rivals, judge, parts_of_speech(), row)

    def contents(self) -> Contents:
        judge = self.judge.contents()
        return {"vocabulary": self.choices.table, "rivals": self.rivals, "judge": judge}

    @classmethod
    def read(cls, stored: Stored) -> Rivals:
        choices, rivals = Vocabulary.read(stored), stored.array("rivals", RIVAL, 2)
        require(rivals.shape == (choices.size, MOST_RIVALS), "the rivals")
        highest = max(rivals[side].max(initial=0) for side in ("left", "right"))
        require(highest < len(unidic.context_tags()), "the rivals' context ids")
        return cls(choices, rivals, read_row_model(stored.part("judge"), TEMPLATES))


def no_rivals(any_model: RowModel) -> Rivals:
    """For a tagger that keeps all its choices. The model is never asked."""
    return Rivals(Vocabulary.empty(), np.zeros((0, MOST_RIVALS), RIVAL), any_model)


@cache
def parts_of_speech() -> Array:
    """By left id."""
    return np.array([symbol_of(tag.pos) for tag in unidic.context_tags()], np.uint32)


@inline
def choice_key(word: int, context: int) -> int:
    return word << _CONTEXT_BITS | context


@inline
def _mark(key: Any) -> Any:
    return (key >> _CONTEXT_BITS ^ key) & (_MARKS - 1)


class Place(NamedTuple):
    """A word among those that are searched together."""

    words: FoldedWords
    tokens: Array
    sequence: Array
    number: int  # in the sequence


@inner
def fill_row(pos: Array, connections: Array, at: Place, rival: Any, row: Array) -> None:
    """The features of one rival. `pos` is `parts_of_speech()`."""
    words, tokens, sequence, place = at
    token = tokens[sequence[place]]
    chosen, other = i64(token["left"]), i64(rival["left"])
    row[_SWAP] = extended(extended(_symbol(words, sequence[place]), chosen), other)
    row[_CHANGE] = extended(extended(EMPTY, i64(pos[chosen])), i64(pos[other]))
    before = tokens[sequence[place - 1]]["right"] if place else 0
    after = tokens[sequence[place + 1]]["left"] if place + 1 < len(sequence) else 0
    margin = i64(rival["cost"]) + connections[other, before] + connections[after, rival["right"]]
    margin -= i64(connections[chosen, before]) + connections[after, token["right"]]
    row[_MARGIN] = 1 + min(max(margin, 0) // _MARGIN_STEP, _MARGIN_STEPS)

    row[STANDARD], row[_CASE], row[_TOPIC] = UNIDIC_STANDARD, _EDGE, _EDGE
    for word in sequence[max(place - _REACH, 0) : place]:
        first = words.codes[words.offsets[word]]
        if pos[tokens[word]["left"]] == _CASE_PARTICLE and first != _GENITIVE:
            row[_CASE] = first
        if first == _TOPIC_MARKER and words.offsets[word + 1] == words.offsets[word] + 1:
            row[_TOPIC] = first
    column = _NEIGHBOURS
    for near in (place - 2, place - 1, place + 1, place + 2):
        row[column] = row[column + 1] = row[column + 2] = _EDGE
        if 0 <= near < len(sequence):
            context = tokens[sequence[near]]["left"]
            row[column] = _symbol(words, sequence[near])
            row[column + 1], row[column + 2] = _EDGE + context, pos[context]
        column += 3


@inline
def _symbol(words: FoldedWords, word: int) -> int:
    return symbol_of_key(words.keys[word])


@inline
def choose_again(
    chooser: Chooser, lexicon: Lexicon, words: FoldedWords, sequence: Array, tokens: Array
) -> None:
    """Replace entries by their rivals. A token's `tag` is still the number of its entry."""
    for place in range(len(sequence)):
        word = u64(sequence[place])
        token = tokens[word]
        key = choice_key(_symbol(words, word), i64(token["left"]))
        if not chooser.may_have_rivals[_mark(key)] or token["tag"] < 0:  # users' entries stay
            continue
        choice = number_of(chooser.choices, key)
        if choice == UNKNOWN:
            continue
        best, winner, at = LEAST_SCORE, 0, Place(words, tokens, sequence, place)
        for rival in chooser.rivals[choice]:
            if rival["left"]:
                fill_row(chooser.parts_of_speech, lexicon.connections, at, rival, chooser.row)
                score = score_exactly(chooser.scorer, chooser.row)
                best, winner = (score, i64(rival["left"])) if score > best else (best, winner)
        if winner:
            _adopt(lexicon, words.keys[word], winner, token)


@inline
def _adopt(lexicon: Lexicon, key: int, left: int, token: Any) -> None:
    """Give a token the cheapest of its word's entries that have this left id."""
    first, count = find_entries(lexicon.words, key)
    for number in range(first, first + count):
        entry = lexicon.entries[number]
        if entry["left"] == left:
            token["tag"], token["left"], token["right"] = number, left, entry["right"]
            return
