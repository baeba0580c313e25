"""A tagged batch as a table of feature values, with a column for each piece.

Entities are made of pieces. A piece is a token, except that a typed number is one piece, and a
token that entities often divide, such as 訪米 or 都内, is two. A tab or a line break has a margin.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.entities.numbers import NO_FORM, folded, read_number
from jpsk.grammar.juman import as_unidic
from jpsk.grammar.retagging import in_unidic
from jpsk.grammar.unidic import NAMES
from jpsk.jit import Array, i64, inline, inner, jit_in_place, specialized, u64
from jpsk.kernel.sets import number_of
from jpsk.text.characters import ENDS_LINE, FIELD_MASK, KIND_SHIFT, character_table
from jpsk.text.symbols import EMPTY, extended, symbol_of
from jpsk.trees.batch import Batch
from jpsk.trees.tags import Tag, TagSet
from jpsk.trees.tracks import EDGE, MARGIN, put_margin

# The tracks. ENDING is the last two characters. CLUSTER, FAMILY and GROUP are classes of words that
# raw text uses alike, from fine to coarse. QUOTE is the bracket that is open, NAME one of
# NAME_KINDS, and GAP what comes before a piece: JOINED, SPACED or EDGE.
WORD, POS, SHAPE, FIRST_CHAR, LAST_CHAR, ENDING, CLUSTER, FAMILY, GROUP = range(9)
QUOTE, NAME, GAP = range(9, 12)
# Of the run of nouns and affixes around a piece: the kinds of name so far, its last word with that
# word's cluster, and the word after it. TOPIC is the cluster of the sentence's last noun.
RUN_NAMES, HEAD, HEAD_CLUSTER, AFTER_RUN, TOPIC = range(12, 17)
START, END, IN_RUN = range(17, 20)  # these are not features
TRACKS = 20
FIRST_VALUE = 2  # words' classes and the forms of numbers count from here
FIRST_HALF, SECOND_HALF = 2, 3  # the parts of speech of a divided token
JOINED, SPACED, UNQUOTED = 2, 3, 2
LONGEST_SHAPE = 7
NAME_KINDS = (
    *("名詞-固有名詞-一般", "名詞-固有名詞-人名-姓", "名詞-固有名詞-人名-名"),
    *("名詞-固有名詞-人名-一般", "名詞-固有名詞-地名-一般", "名詞-固有名詞-地名-国", "名詞-数詞"),
)
NO_NAME = 1 << len(NAME_KINDS)
# What the model knows of a word is one number: its three classes, and where it divides.
CLUSTER_SHIFT, FAMILY_SHIFT, GROUP_SHIFT, CLASS_MASK, CUT_MASK = 20, 12, 4, 255, 15

_NOMINAL = "名詞", "接頭辞", "接尾辞-名詞的", "記号"
_OPENS, _CLOSES = 1, 2
_HALF_WIDTH_KANA, _AFTER_HALF_WIDTH_KANA = 0xFF66, 0xFFA0
_CAPITAL_A, _CAPITAL_Z, _TAB = b"AZ\t"


class Tagging(NamedTuple):
    """What follows from each tag."""

    pos: Array
    name: Array
    in_run: Array
    bracket: Array
    is_numeral: Array


def pos_name(tag: Tag) -> str:
    """UniDic's part of speech, whatever the tag set, with any inflected form."""
    pos, _, form = tag if tag.pos in NAMES else as_unidic(tag)
    return f"{pos}/{form.partition('-')[0]}" if form else pos


@lru_cache(maxsize=4096)
def _tag_row(tag: Tag) -> tuple[int, ...]:
    pos = pos_name(tag)
    name = 1 << NAME_KINDS.index(pos) if pos in NAME_KINDS else NO_NAME
    bracket = {"補助記号-括弧開": _OPENS, "補助記号-括弧閉": _CLOSES}.get(pos, 0)
    return symbol_of(pos), name, pos.startswith(_NOMINAL), bracket, pos == NAME_KINDS[-1]


@lru_cache(maxsize=8)
def _tagging_of(tags: TagSet) -> Tagging:
    rows = np.array([_tag_row(Tag(*tag)) for tag in tags.tags], np.uint32)
    return Tagging(*rows.reshape(-1, len(Tagging._fields)).T.copy())


def pieces_of(batch: Batch, words: Array) -> tuple[Array, int]:
    """The table, by track and column, and how many columns are filled.

    `words` is the table of the model's `Vocabulary`.
    """
    batch = in_unidic(batch)
    spaces = int(np.count_nonzero(batch.tokens["start"][1:] != batch.tokens["end"][:-1]))
    room = 2 * len(batch.tokens) + MARGIN * (len(batch.sentences) + spaces + 1)
    values = np.empty((TRACKS, room), np.uint32)
    given = batch.codes, batch.strings, batch.sentences, batch.tokens
    return values, _fill_table(character_table(), _tagging_of(batch.tags), words, *given, values)


@inner
def _spell(characters: Array, codes: Array, start: int, end: int, values: Array, at: int) -> None:
    """Fill in what follows from a piece's characters."""
    word, head = EMPTY, folded(characters, codes[u64(start)])
    before = tail = 0
    for place in range(start, end):
        before, tail = tail, folded(characters, codes[u64(place)])
        word = extended(word, tail)
    shape = min(end - start, LONGEST_SHAPE) << 2
    shape |= 2 * (_CAPITAL_A <= head <= _CAPITAL_Z) + (_CAPITAL_A <= tail <= _CAPITAL_Z)
    shape = shape << 4 | i64(characters[u64(head)] >> KIND_SHIFT & FIELD_MASK)
    shape = shape << 4 | i64(characters[u64(tail)] >> KIND_SHIFT & FIELD_MASK)
    column = u64(at)
    values[WORD, column], values[SHAPE, column] = word, shape
    values[FIRST_CHAR, column], values[LAST_CHAR, column] = head, tail
    values[ENDING, column] = extended(extended(EMPTY, before), tail) if before else word


@inner
def _look_up(words: Array, values: Array, at: int) -> int:
    """Fill in the classes of a piece's word, and return where it divides; 0 if it does not."""
    known = max(number_of(words, i64(values[WORD, u64(at)])), 0)
    values[CLUSTER, u64(at)] = FIRST_VALUE + (known >> CLUSTER_SHIFT)
    values[GROUP, u64(at)] = FIRST_VALUE + (known >> GROUP_SHIFT & CLASS_MASK)
    values[FAMILY, u64(at)] = FIRST_VALUE + (known >> FAMILY_SHIFT & CLASS_MASK)
    return known & CUT_MASK


@inline
def _gap(characters: Array, text: Array, start: int, end: int) -> int:
    for place in range(start, end):
        if text[u64(place)] == _TAB or characters[u64(text[u64(place)])] & ENDS_LINE:
            return EDGE
    return SPACED if start < end else JOINED


@inner
def _close_line(values: Array, first: int, stop: int) -> int:
    """Fill in what one line's pieces know of those around them, and return the next's column."""
    following = put_margin(values, stop)
    names, topic = NO_NAME, EDGE
    for column in range(first, stop):
        at = u64(column)
        in_run = values[IN_RUN, at] != 0
        values[RUN_NAMES, at] = names = names | i64(values[NAME, at]) if in_run else NO_NAME
        topic = i64(values[CLUSTER, at]) if in_run else topic
    head = cluster = after = EDGE
    was_in_run = False
    for column in range(stop - 1, first - 1, -1):
        at = u64(column)
        in_run = values[IN_RUN, at] != 0
        if not (in_run and was_in_run):
            head, cluster = i64(values[WORD, at]), i64(values[CLUSTER, at])
            after = i64(values[WORD, u64(column + 1)])
        values[HEAD, at], values[HEAD_CLUSTER, at], values[AFTER_RUN, at] = head, cluster, after
        values[TOPIC, at], was_in_run = topic, in_run
    return following


@specialized
@jit_in_place
def _fill_table(
    characters: Array,
    tagging: Tagging,
    words: Array,
    text: Array,
    strings: Array,
    sentences: Array,
    tokens: Array,
    values: Array,
) -> int:
    column = put_margin(values, 0)
    for sentence in sentences:
        number, own = i64(sentence["first_token"]), tokens[: sentence["token_stop"]]
        first, quote = column, UNQUOTED
        while number < len(own):
            token, gap = own[u64(number)], EDGE
            start = i64(token["start"])
            if column > first:
                gap = _gap(characters, text, i64(values[END, u64(column - 1)]), start)
                if gap == EDGE:
                    first = column = _close_line(values, first, column)
            number, form = read_number(characters, text, own, tagging.is_numeral, number)
            tag, end = u64(token["tag"]), i64(own[u64(number)]["end"])
            number += 1
            base, base_end = i64(token["base"]), i64(token["reading"])
            if _HALF_WIDTH_KANA <= text[u64(start)] < _AFTER_HALF_WIDTH_KANA and base < base_end:
                _spell(characters, strings, base, base_end, values, column)  # ｶﾞ is one letter
            else:
                _spell(characters, text, start, end, values, column)
            if form != NO_FORM:
                for track in WORD, SHAPE, FIRST_CHAR, LAST_CHAR, ENDING:
                    values[track, u64(column)] = FIRST_VALUE + form
            cut = _look_up(words, values, column)
            is_divided = 0 < cut < end - start
            quote = UNQUOTED if tagging.bracket[tag] == _CLOSES else quote
            for half in range(1 + is_divided):
                at, pos = u64(column), i64(tagging.pos[tag])
                left = start + cut * half
                right = start + cut if is_divided and half == 0 else end
                if is_divided:
                    _spell(characters, text, left, right, values, column)
                    _look_up(words, values, column)
                    pos = FIRST_HALF + half
                values[START, at], values[END, at], values[POS, at] = left, right, pos
                values[NAME, at], values[IN_RUN, at] = tagging.name[tag], tagging.in_run[tag]
                values[QUOTE, at], values[GAP, at] = quote, JOINED if half else gap
                column += 1
            if tagging.bracket[tag] == _OPENS:
                quote = i64(values[FIRST_CHAR, u64(column - 1)])
        column = _close_line(values, first, column)
    return column
