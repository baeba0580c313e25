"""Passing over footnote marks, such as [1] and [注釈 2], which the parser takes for nouns."""

from typing import Any

from jpsk.frames import markers as m
from jpsk.grammar.automata import value_of
from jpsk.grammar.negation import Source, depth_at, source_of
from jpsk.jit import i64, inline, inner, jit_in_place, specialized, u64
from jpsk.trees.batch import Batch

FOOTNOTE = -2  # the head of a bunsetsu that is only a mark
_OPENERS, _CLOSERS = tuple(map(ord, "[［")), tuple(map(ord, "]］"))
_DIGITS = tuple(map(ord, "0123456789０１２３４５６７８９ "))
_LONGEST = 10  # characters


def source_past_footnotes(batch: Batch) -> Source:
    """The same bunsetsu, but none has its content or its head in a mark.

    The bunsetsu before a mark takes over its particles and links: 作品 [2]は becomes 作品[2]は.
    """
    source = source_of(batch)._replace(bunsetsu=batch.bunsetsu.copy())
    _pass_all(m.markers_for(batch.long_words.batch.tags), source)
    return source


@inline
def _opens(source: Source, token: int) -> bool:
    return i64(source.text[u64(source.tokens[u64(token)]["start"])]) in _OPENERS


@inner
def footnotes_stop(markers: m.Markers, source: Source, token: int, limit: int) -> int:
    """The first token after any marks that begin with this one."""
    text, tokens = source.text, source.tokens
    while token < limit and _opens(source, token):
        start = close = i64(tokens[u64(token)]["start"]) + 1
        end = min(start + _LONGEST, i64(tokens[u64(limit - 1)]["end"]))
        while close < end and i64(text[u64(close)]) not in _CLOSERS:
            close += 1
        number = close
        while number > start and i64(text[u64(number - 1)]) in _DIGITS:
            number -= 1
        label = value_of(markers.footnotes, text, start, number)
        if close >= end or not label or (label == m.NEEDS_NUMBER and number == close):
            break
        while token < limit and tokens[u64(token)]["start"] <= close:
            token += 1
    return token


@inline
def _move_content(markers: m.Markers, source: Source, row: Any) -> None:
    """Out of a mark that shares its word's bunsetsu."""
    first, content, depth = i64(row["first_token"]), i64(row["content"]), 0
    word = first
    for token in range(first, content + 1):
        if footnotes_stop(markers, source, token, i64(row["token_stop"])) > content:
            row["content"] = word
            return
        depth = depth_at(source, token, depth)
        if not depth and m.kind_of(markers, source.tokens[u64(token)]) != m.MODIFIER:
            word = token


@inline
def _hand_over(markers: m.Markers, source: Source, origin: int, owner: int, number: int) -> bool:
    """Give a mark's bunsetsu to its `owner`, unless it is a noun after all: キーの [1]を 押す."""
    row = source.bunsetsu[u64(number)]
    first, has_ending = i64(row["first_token"]), row["function"] > row["content"]
    if has_ending and (
        owner < origin
        or m.flags_of(markers, source.tokens[u64(first - 1)]) & (m.IS_PARTICLE | m.IS_COMMA)
    ):
        return False
    if owner >= origin:
        before = source.bunsetsu[u64(owner)]
        before["token_stop"] = row["token_stop"]
        if has_ending:
            before["function"] = row["function"]
        if has_ending or origin + before["head"] == number:
            before["head"], before["label"] = row["head"], row["label"]
    row["content"] = row["function"] = first
    row["token_stop"], row["head"] = first + 1, FOOTNOTE
    return True


@inner
def _pass_sentence(markers: m.Markers, source: Source, origin: int, stop: int) -> None:
    rows, owner = source.bunsetsu, origin - 1
    for number in range(origin, stop):
        row = rows[u64(number)]
        first, limit = i64(row["first_token"]), i64(row["token_stop"])
        if footnotes_stop(markers, source, first, limit) <= row["content"]:
            _move_content(markers, source, row)
            owner = number
        elif not _hand_over(markers, source, origin, owner, number):
            owner = number
    for number in range(origin, stop):
        row = rows[u64(number)]
        while number < origin + row["head"] < stop:
            if rows[u64(origin + row["head"])]["head"] != FOOTNOTE:
                break
            row["head"] -= 1


@specialized
@jit_in_place
def _pass_all(markers: m.Markers, source: Source) -> None:
    for sentence in source.sentences:
        may_have = False
        for token in range(sentence["first_token"], sentence["token_stop"]):
            may_have |= _opens(source, token)
        if may_have:
            origin, stop = i64(sentence["first_bunsetsu"]), i64(sentence["bunsetsu_stop"])
            _pass_sentence(markers, source, origin, stop)
