"""JSON Lines: one object for each sentence.

It is the longest format and the one that programs read, so it is written out here in compiled
code, which takes a fraction of a template's time.
"""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from jpsk.formats.pieces import (
    FULL,
    Phrases,
    Source,
    encode,
    literal,
    put_literal,
    put_number,
    put_phrase,
    put_probability,
    put_text,
    written,
)
from jpsk.formats.styles import LONGEST_REPLACEMENT, Style
from jpsk.formats.templates import styled
from jpsk.jit import Array, i64, inline, inner, jit_in_place, u64
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.tags import Tag, TagSet

_JSON, _COMMA = int(Style.JSON), ord(",")
_LABELS = np.frombuffer(LABELS.encode(), np.uint8)
_MOST_BESIDES = 512  # bytes of one object, apart from its strings and the objects in it
_BYTES_PER_TOKEN = 256  # a first guess


_LINE, _TEXT, _START, _END = map(literal, ('{"line":', '{"text":"', '","start":', ',"end":'))
_ITS_TEXT, _READING, _LEMMA = map(literal, (',"text":"', '","reading":"', '","lemma":"'))
_HEAD, _NULL, _LABEL = map(literal, (',"head":', "null", ',"label":"'))
_PROBABILITY, _CONTENT = map(literal, ('","probability":', ',"content_word":'))
_FUNCTION, _TOKENS = map(literal, (',"function_word":', ',"tokens":['))
_BUNSETSU, _LONG_WORDS = map(literal, (',"bunsetsu":[', ',"long_words":['))
_TOKEN_END, _LIST_END, _OBJECT_END, _LINE_END = map(literal, ('"}', "]", "}", "}\n"))


class _Words(NamedTuple):
    """Short or long units."""

    sentences: Array
    tokens: Array
    starts: Array  # with any line breaks put back
    ends: Array
    strings: int  # where those of the tokens begin in the codes
    tags: Phrases  # each tag's members


def write_jsonl(batch: Batch, long: Batch | None = None) -> memoryview:
    """`long` has the same text in long units, which are then listed too."""
    codes = np.concatenate([batch.codes, (long or batch).strings])
    words = _words(batch)
    long_words = _words(long) if long else words._replace(sentences=batch.sentences[:0])
    fill = partial(_put_sentences, words, batch.bunsetsu, long_words)
    return written(fill, codes, _BYTES_PER_TOKEN * (len(batch.tokens) + len(batch.sentences) + 4))


def _words(batch: Batch) -> _Words:
    starts, ends = batch.with_breaks(*(batch.tokens[n].astype(np.int64) for n in ("start", "end")))
    tags = _tag_members(batch.tags)
    return _Words(batch.sentences, batch.tokens, starts, ends, len(batch.codes), tags)


@lru_cache(maxsize=8)
def _tag_members(tags: TagSet) -> Phrases:
    def members(tag: Tag) -> str:
        named = zip(Tag._fields, tag, strict=True)
        return "".join(f',"{name}":"{styled(value, Style.JSON)}"' for name, value in named)

    return Phrases.of(members(tag) + ',"base":"' for tag in tags.tags)


@inline
def _lacks_room(out: Array, at: int, codes: int, more: int = 0) -> bool:
    return at == FULL or at + LONGEST_REPLACEMENT * codes + more + _MOST_BESIDES > len(out)


@inline
def _span(words: _Words, first: int, stop: int) -> tuple[int, int]:
    return i64(words.tokens[u64(first)]["start"]), i64(words.tokens[u64(stop - 1)]["end"])


@inline
def _put_span(
    out: Array, at: int, source: Source, words: _Words, first: int, stop: int, origin: int
) -> int:
    """The text of some tokens, and its offsets."""
    start = end = 0
    if first < stop:
        start, end = _span(words, first, stop)
        at = put_text(out, at, source, start, end, _JSON)
        start, end = words.starts[u64(first)] - origin, words.ends[u64(stop - 1)] - origin
    at = put_number(out, put_literal(out, at, _START), start, 0)
    return put_number(out, put_literal(out, at, _END), end, 0)


@inner
def _put_tokens(out: Array, at: int, source: Source, words: _Words, row: Any, origin: int) -> int:
    """Those of a sentence or a bunsetsu, to the end of the list."""
    for number in range(row["first_token"], row["token_stop"]):
        token = words.tokens[u64(number)]
        base, reading = words.strings + token["base"], words.strings + token["reading"]
        lemma, stop = words.strings + token["lemma"], words.strings + token["strings_end"]
        codes = token["end"] - token["start"] + 2 * (stop - base)
        if _lacks_room(out, at, codes, words.tags.longest):
            return FULL
        out[u64(at)] = _COMMA
        at = put_literal(out, at + (number > row["first_token"]), _TEXT)
        at = _put_span(out, at, source, words, number, number + 1, origin)
        at = put_phrase(out, at, words.tags, token["tag"])
        at = put_text(out, at, source, base, reading, _JSON)
        at = put_text(out, put_literal(out, at, _READING), source, reading, lemma, _JSON)
        same = lemma == stop  # as the base form; a branch on that would often be guessed wrong
        lemma, stop = lemma + same * (base - lemma), stop + same * (reading - stop)
        at = put_text(out, put_literal(out, at, _LEMMA), source, lemma, stop, _JSON)
        at = put_literal(out, at, _TOKEN_END)
    return put_literal(out, at, _LIST_END)


@inline
def _put_bunsetsu(out: Array, at: int, source: Source, words: _Words, row: Any, origin: int) -> int:
    first, stop = i64(row["first_token"]), i64(row["token_stop"])
    at = put_literal(
        out, _put_span(out, put_literal(out, at, _TEXT), source, words, first, stop, origin), _HEAD
    )
    at = (
        put_literal(out, at, _NULL) if row["head"] < 0 else put_number(out, at, i64(row["head"]), 0)
    )
    at = put_literal(out, at, _LABEL)
    out[u64(at)] = _LABELS[row["label"]]
    at = put_probability(out, put_literal(out, at + 1, _PROBABILITY), row["probability"])
    at = put_number(out, put_literal(out, at, _CONTENT), row["content"] - first, 0)
    at = put_number(out, put_literal(out, at, _FUNCTION), row["function"] - first, 0)
    at = _put_tokens(out, put_literal(out, at, _TOKENS), source, words, row, origin)
    return FULL if at == FULL else put_literal(out, at, _OBJECT_END)


@jit_in_place
def _put_sentences(words: _Words, bunsetsu: Array, long: _Words, source: Source, out: Array) -> int:
    encode(source)
    at = 0
    for number, sentence in enumerate(words.sentences):
        first, stop = i64(sentence["first_token"]), i64(sentence["token_stop"])
        start, end = _span(words, first, stop) if first < stop else (0, 0)
        if _lacks_room(out, at, end - start):
            return FULL
        at = put_number(out, put_literal(out, at, _LINE), sentence["document"] + 1, 0)
        origin, rows = (
            sentence["origin"],
            bunsetsu[sentence["first_bunsetsu"] : sentence["bunsetsu_stop"]],
        )
        at = _put_span(out, put_literal(out, at, _ITS_TEXT), source, words, first, stop, origin)
        at = put_literal(out, at, _BUNSETSU)
        for index, row in enumerate(rows):
            start, end = _span(words, row["first_token"], row["token_stop"])
            if _lacks_room(out, at, end - start):
                return FULL
            out[u64(at)] = _COMMA
            at = _put_bunsetsu(out, at + (index > 0), source, words, row, origin)
        if at != FULL:
            at = put_literal(out, at, _LIST_END)
            if first < stop and len(rows) == 0:
                at = _put_tokens(
                    out, put_literal(out, at, _TOKENS), source, words, sentence, origin
                )
        if at != FULL and len(long.sentences):
            at = put_literal(out, at, _LONG_WORDS)
            at = _put_tokens(out, at, source, long, long.sentences[number], origin)
        if at == FULL:
            return FULL
        at = put_literal(out, at, _LINE_END)
    return at
