"""A tagged batch as a table of feature values, with a column for each token.

It reads only the tokens' records and strings, so a sentence that was pickled or read from a file
gets the same long words as it had in its batch.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.grammar.unidic import unidic_pos
from jpsk.jit import Array, i64, jit_in_place, u64
from jpsk.text.characters import EMOJI, FIELD_MASK, KIND_SHIFT, LETTER, character_table
from jpsk.text.symbols import EMPTY, extended, symbol_of
from jpsk.trees.batch import Batch
from jpsk.trees.tags import Tag, TagSet
from jpsk.trees.tracks import EDGE, MARGIN, put_margin

# The tracks. FORM is the part of speech with any inflected form, WORD the base form with that,
# and PAIR the base forms of a token and the next. SHAPE is the length and the kinds at the ends.
MAJOR, POS, FORM, BASE, WORD, PAIR, FIRST_CHAR, LAST_CHAR, SHAPE = range(9)
# The words that bound the run of nouns and affixes around a token.
BEFORE_RUN, AFTER_RUN = 9, 10
TRACKS = 11
LONGEST_SHAPE = 4

_IN_RUN, _STANDS_ALONE = FORM + 1, FORM + 2  # what else follows from a tag
_NOMINAL = "名詞", "接頭辞", "接尾辞-名詞的", "接尾辞-形状詞的", "記号", "形状詞-一般"
_ALONE = "補助記号-括弧", "補助記号-ＡＡ", "空白"
_STOPS = tuple(map(ord, "。!?！？"))
_BULLETS, _LAUGH = tuple(map(ord, "・･●○■□◆◇★☆※*")), ord("w")


class TokenTable(NamedTuple):
    values: Array  # by track and column
    columns: Array  # by token
    must_begin: Array  # by token, whether a rule cuts before it


def tag_strings(tag: Tag) -> tuple[str, str, str]:
    """What MAJOR, POS and FORM stand for."""
    pos, form = unidic_pos(tag.pos), tag.inflection_form.partition("-")[0]
    return pos.partition("-")[0], pos, f"{pos}/{form}" if form else pos


def tag_features(tags: TagSet) -> Array:
    rows = [_tag_row(tag.pos, tag.inflection_form) for tag in tags.tags]
    return np.array(rows, np.uint32).reshape(len(rows), _STANDS_ALONE + 1)


@lru_cache(maxsize=1024)
def _tag_row(pos: str, form: str) -> tuple[int, ...]:
    strings = tag_strings(Tag(pos, "", form))
    is_alone = not strings[POS] or pos.startswith(_ALONE)
    return *map(symbol_of, strings), pos.startswith(_NOMINAL), is_alone


def width_for(sentences: int, tokens: int) -> int:
    return tokens + MARGIN * (sentences + 1)


def empty_table(width: int, tokens: int) -> TokenTable:
    values = np.empty((TRACKS, width), np.uint32)
    return TokenTable(values, np.empty(tokens, np.int64), np.empty(tokens, np.bool_))


def token_table(batch: Batch) -> TokenTable:
    count, tags = len(batch.tokens), tag_features(batch.tags)
    table = empty_table(width_for(len(batch.sentences), count), count)
    fill_table(batch.sentences, batch.tokens, batch.strings, tags, character_table(), table)
    return table


@jit_in_place
def fill_table(
    sentences: Array,
    tokens: Array,
    strings: Array,
    tags: Array,
    characters: Array,
    table: TokenTable,
) -> None:
    values = table.values
    column = put_margin(values, 0)
    for sentence in sentences:
        first, stop = i64(sentence["first_token"]), i64(sentence["token_stop"])
        bound, joinable_at, last_kind = EDGE, -1, 0
        for number in range(first, stop):
            token, at = tokens[u64(number)], u64(column + number - first)
            tag, start, end = u64(token["tag"]), i64(token["base"]), i64(token["reading"])
            base, head, tail = EMPTY, i64(strings[u64(start)]) if start < end else 0, 0
            for place in range(start, end):
                tail = i64(strings[u64(place)])
                base = extended(base, tail)
            is_laughter = (head == _LAUGH) & (tail == _LAUGH) & (last_kind > LETTER)  # 最高www
            first_kind = i64(characters[u64(head)] >> KIND_SHIFT & FIELD_MASK)
            last_kind = i64(characters[u64(tail)] >> KIND_SHIFT & FIELD_MASK)
            for track in range(FORM + 1):
                values[track, at] = tags[tag, track]
            values[BASE, at], values[WORD, at] = base, extended(base, i64(tags[tag, FORM]))
            values[FIRST_CHAR, at], values[LAST_CHAR, at] = head, tail
            values[SHAPE, at] = min(end - start, LONGEST_SHAPE) << 8 | first_kind << 4 | last_kind
            values[BEFORE_RUN, at] = bound = bound if tags[tag, _IN_RUN] else base
            is_alone = (tags[tag, _STANDS_ALONE] != 0) | (first_kind >= EMOJI) | is_laughter
            if number == first and head in _BULLETS:
                is_alone = True
            table.columns[u64(number)] = at
            table.must_begin[u64(number)] = is_alone | (token["start"] != joinable_at)
            joinable_at = -1 if is_alone else i64(token["end"])
        bound = following = EDGE
        after = column + stop - first
        # A last stop reads as the edge, so that a sentence is joined alike without one.
        if first < stop and i64(values[FIRST_CHAR, after - 1]) in _STOPS:
            stop -= 1
            table.must_begin[stop] = True
            put_margin(values, after - 1)
        for number in range(stop - 1, first - 1, -1):
            at = u64(column + number - first)
            base = i64(values[BASE, at])
            in_run = tags[u64(tokens[u64(number)]["tag"]), _IN_RUN]
            values[AFTER_RUN, at] = bound = bound if in_run else base
            values[PAIR, at], following = extended(extended(base, 0), following), base
        column = put_margin(values, after)
