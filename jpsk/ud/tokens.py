"""A sentence as a table with a row for each token: the joiner's values, and its bunsetsu's."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.grammar.retagging import Retagged
from jpsk.jit import Array, i64, jit_in_place, u64
from jpsk.joiner import tokens as t
from jpsk.kernel.bits import assume
from jpsk.text.characters import character_table
from jpsk.trees.batch import Batch
from jpsk.trees.tags import TagSet

# The columns after the joiner's tracks, which are 0 in a sentence with no bunsetsu. ENDING is the
# last word of the token's bunsetsu, GOVERNOR the form of the content word of that one's head, and
# INCOMING the ending of the bunsetsu before, if that depends on this.
POSITION, ENDING, GOVERNOR, INCOMING = range(t.TRACKS, t.TRACKS + 4)
COLUMNS = t.TRACKS + 4
MARGIN, EDGE = t.MARGIN, t.EDGE
POSITIONS = tuple(
    f"{side} content word{first}{last}"
    for side in ("before the", "the", "after the")
    for first in ("", ", first")
    for last in ("", ", last")
)
FIRST_SMALL = 2  # the value of the first of a few choices, as those below mean none and EDGE

# A bunsetsu's content word is its last word, or else its first of the next rank that it has.
MARK, FUNCTION, LIGHT, CONTENT = range(4)
_RANKS = {
    MARK: ("補助記号", "空白"),
    FUNCTION: ("助詞", "助動詞", "形状詞-助動詞語幹", "名詞-助動詞語幹"),
    LIGHT: ("動詞-非自立", "形容詞-非自立", "接尾辞-動詞的", "接尾辞-形容詞的", "接尾辞-形状詞的"),
}
# Files may not say which word that is, so the parser's own choice is not read.
# OPENS and CLOSES are its first and last parenthesis after a word, or else -1.
CONTENT_WORD, LAST_WORD, OPENS, CLOSES = range(4)
_OPENERS, _CLOSERS = (ord("("), ord("（")), (ord(")"), ord("）"))


class Source(NamedTuple):
    """A batch as compiled code takes it."""

    sentences: Array
    tokens: Array
    strings: Array
    bunsetsu: Array
    characters: Array
    features: Array  # by tag, as is the next
    ranks: Array

    @classmethod
    def of(cls, batch: Batch, seen: Retagged) -> Source:
        given = batch.sentences, seen.tokens, batch.strings, batch.bunsetsu
        return cls(*given, character_table(), *_tag_tables(seen.tags))


class Described(NamedTuple):
    """One sentence. Its tokens and bunsetsu count from its first."""

    tracks: t.TokenTable
    rows: Array  # with MARGIN more at each end
    owners: Array  # by token, its bunsetsu
    words: Array  # by bunsetsu, its CONTENT_WORD, its LAST_WORD that is no mark, OPENS and CLOSES

    @classmethod
    def room_for(cls, longest: int, tokens: int) -> Described:
        """For sentences of up to `longest` tokens, in a batch of `tokens`."""
        width = t.width_for(1, longest)
        rows, words = np.empty((width, COLUMNS), np.uint32), np.empty((longest, 4), np.int64)
        return cls(t.empty_table(width, tokens), rows, np.empty(longest, np.int64), words)


@lru_cache(maxsize=256)
def rank_of(pos: str) -> int:
    return next((rank for rank, names in _RANKS.items() if pos.startswith(names)), CONTENT)


@lru_cache(maxsize=8)
def _tag_tables(tags: TagSet) -> tuple[Array, Array]:
    return t.tag_features(tags), np.array([rank_of(tag.pos) for tag in tags.tags], np.int64)


@jit_in_place
def describe_tokens(source: Source, number: int, out: Described) -> None:
    """Fill in `out` for the sentence of this number."""
    sentence, rows, tokens = source.sentences[number], out.rows, source.tokens
    assume(rows.shape[1] == COLUMNS)
    first = i64(sentence["first_token"])
    only = source.sentences[number : number + 1]
    t.fill_table(only, tokens, source.strings, source.features, source.characters, out.tracks)
    for place in range(sentence["token_stop"] - first + 2 * MARGIN):
        for track in range(t.TRACKS):
            rows[u64(place), track] = out.tracks.values[track, u64(place)]
        for column in range(t.TRACKS, COLUMNS):
            rows[u64(place), column] = 0

    bunsetsu = source.bunsetsu[sentence["first_bunsetsu"] : sentence["bunsetsu_stop"]]
    for index, row in enumerate(bunsetsu):
        content = last = row["first_token"] - first
        best, opens, closes = MARK, -1, -1
        for token in range(row["first_token"] - first, row["token_stop"] - first):
            rank = source.ranks[u64(tokens[u64(first + token)]["tag"])]
            if rank == CONTENT or rank > best:
                content, best = token, rank
            if rank != MARK:
                last = token
            elif best != MARK:
                mark = i64(rows[u64(MARGIN + token), t.FIRST_CHAR])
                opens = token if opens < 0 and mark in _OPENERS else opens
                closes = token if mark in _CLOSERS else closes
        out.words[index, OPENS], out.words[index, CLOSES] = opens, closes
        out.words[index, CONTENT_WORD], out.words[index, LAST_WORD] = content, last

    incoming = EDGE
    for index, row in enumerate(bunsetsu):
        content, last = out.words[index, CONTENT_WORD], out.words[index, LAST_WORD]
        start, governor = row["first_token"] - first, EDGE
        if index < row["head"] < len(bunsetsu):
            governor = i64(rows[MARGIN + out.words[row["head"], CONTENT_WORD], t.FORM])
        ending = i64(rows[u64(MARGIN + last), t.WORD if last > content else t.FORM])
        for token in range(start, row["token_stop"] - first):
            side, at = (token >= content) + (token > content), u64(MARGIN + token)
            rows[at, POSITION] = FIRST_SMALL + 4 * side + 2 * (token == start) + (token == last)
            rows[at, ENDING], rows[at, GOVERNOR], rows[at, INCOMING] = ending, governor, incoming
            out.owners[u64(token)] = index
        incoming = ending if row["head"] == index + 1 else EDGE
