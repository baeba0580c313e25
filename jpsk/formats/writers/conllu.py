"""CoNLL-U, with the bunsetsu and any long words marked in MISC as in the Japanese treebanks.

Like JSON Lines, it has too many fields for a template to be quick.
"""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from jpsk.formats.entity_marks import token_marks
from jpsk.formats.fields import Fields
from jpsk.formats.normal_form import in_normal_form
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
from jpsk.text.utf8 import put_ascii
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.layers import NO_LINK
from jpsk.trees.tags import Tag, TagSet
from jpsk.ud.spellings import LISTED_LEMMAS, listed_lemma

_FIELD, _NOTE, _SPACES = map(int, (Style.CONLLU_FIELD, Style.NOTE, Style.CONLLU_SPACES))
_CONT, _FUNC, _SYN_HEAD, _SEM_HEAD, _ROOT = range(5)
_POSITIONS = Phrases.of(
    f"BunsetuBILabel={label}|BunsetuPositionType={role}|"
    for role in ("CONT", "FUNC", "SYN_HEAD", "SEM_HEAD", "ROOT")
    for label in "IB"
)
_LINKS = Phrases.of(f"BunsetuLabel={label}|BunsetuProbability=" for label in LABELS)
_LONG_LABELS = Phrases.of(f"LUWBILabel={label}|" for label in "IB")
_LISTED_LEMMAS = Phrases.of(LISTED_LEMMAS)
_SENTENCE_ID, _TEXT, _NO_DEPS = map(literal, ("# sent_id = ", "\n# text = ", "\t_\t"))
_BASE, _HEAD, _ENTITY, _READING = map(literal, ("Base=", "BunsetuHead=", "NE=", "Reading="))
_LONG_BASE, _LONG_READING, _LONG_NORM = map(literal, ("LUWBase=", "LUWReading=", "LUWNorm="))
_NORM, _SPACES_AFTER, _NO_SPACE = map(literal, ("Norm=", "SpacesAfter=", "SpaceAfter=No"))
_TAB, _LINE_FEED, _SPACE, _HYPHEN, _BAR, _UNDERSCORE = b"\t\n -|_"
_MOST_BESIDES = 512  # bytes of one line, apart from its strings and the names in it
_BYTES_PER_TOKEN = 256  # a first guess


class _Words(NamedTuple):
    """Short or long units."""

    tokens: Array
    strings: int  # where those of the tokens begin in the codes
    parts_of_speech: Phrases  # by tag, as are the inflections
    inflections: Phrases


class _Analysis(NamedTuple):
    """By token, but for the last three."""

    heads: Array
    relations: Array
    upos: Array
    entities: Array
    names: Phrases
    marks: Phrases
    auxiliary: int  # the number of that UPOS


def write_conllu(batch: Batch, long: Batch | None = None) -> memoryview:
    """`long` has the same text in long units, which are then marked too."""
    columns, trees = Fields(batch), batch.word_trees
    codes, pool = (Fields(long) if long else columns).codes, columns.pool_start
    marks, entities = token_marks(columns, batch.entities, Style.NOTE)
    auxiliary = trees.names.index("AUX") if "AUX" in trees.names else -1
    analysis = _Analysis(
        trees.heads, trees.relations, trees.upos, entities, _names(trees.names), marks, auxiliary
    )
    words = _Words(batch.tokens, pool, *_short_tags(batch.tags))
    long_words = words._replace(tokens=batch.tokens[:0])
    if long:
        long_words = _Words(long.tokens, pool, *_long_tags(long.tags))
    tables = *words[2:], *long_words[2:], analysis.names, analysis.names, marks
    reserve = _MOST_BESIDES + sum(table.longest for table in tables)
    rows = batch.sentences, columns.sentence_offsets[0], batch.bunsetsu
    fill = partial(_put_sentences, *rows, words, long_words, analysis, reserve)
    room = 2 * reserve + _BYTES_PER_TOKEN * len(batch.tokens)
    return in_normal_form(written(fill, codes, room), codes)


def _field(name: str) -> str:
    return f"\t{styled(name, Style.CONLLU_FIELD) or '_'}"


def _inflection(key: str, tag: Tag) -> str:
    kind, form = styled(tag.inflection_type, Style.NOTE), styled(tag.inflection_form, Style.NOTE)
    return f"{key}={kind},{form}|" if kind or form else ""


@lru_cache(maxsize=8)
def _names(names: tuple[str, ...]) -> Phrases:
    return Phrases.of(map(_field, names))


@lru_cache(maxsize=8)
def _short_tags(tags: TagSet) -> tuple[Phrases, Phrases]:
    """XPOS and FEATS; and the inflection for MISC."""
    parts_of_speech = Phrases.of(f"{_field(tag.pos)}\t_\t" for tag in tags.tags)
    return parts_of_speech, Phrases.of(_inflection("Inflection", tag) for tag in tags.tags)


@lru_cache(maxsize=8)
def _long_tags(tags: TagSet) -> tuple[Phrases, Phrases]:
    names = (styled(tag.pos, Style.NOTE) for tag in tags.tags)
    parts_of_speech = Phrases.of(f"LUWPOS={name}|" if name else "" for name in names)
    return parts_of_speech, Phrases.of(_inflection("LUWInflection", tag) for tag in tags.tags)


@inline
def _put_note(out: Array, at: int, key: Array, source: Source, start: int, stop: int) -> int:
    """Nothing if the value is empty. It is written even so, as no processor could predict that."""
    end = put_ascii(out, put_text(out, put_literal(out, at, key), source, start, stop, _NOTE), _BAR)
    return end if start < stop else at


@inline
def _base(words: _Words, token: Any) -> tuple[int, int]:
    if token["base"] == token["reading"]:
        return i64(token["start"]), i64(token["end"])
    return words.strings + token["base"], words.strings + token["reading"]


@inline
def _size(token: Any) -> int:
    return i64(token["end"] - token["start"] + token["strings_end"] - token["base"])


@inline
def _put_readings(
    out: Array, at: int, source: Source, words: _Words, token: Any, keys: tuple[Array, Array]
) -> int:
    reading, lemma = words.strings + token["reading"], words.strings + token["lemma"]
    at = _put_note(out, at, keys[0], source, reading, lemma)
    return _put_note(out, at, keys[1], source, lemma, words.strings + token["strings_end"])


@inline
def _put_columns(
    out: Array, at: int, source: Source, words: _Words, analysis: _Analysis, number: int
) -> int:
    """From FORM on, with the note that keeps a base form which LEMMA spells otherwise."""
    token, head = words.tokens[u64(number)], i64(analysis.heads[u64(number)])
    at = put_text(out, put_ascii(out, at, _TAB), source, token["start"], token["end"], _FIELD)
    at, (start, stop), listed = put_ascii(out, at, _TAB), _base(words, token), 0
    if analysis.upos[u64(number)] == analysis.auxiliary and token["base"] < token["reading"]:
        listed = listed_lemma(source.codes[start:stop])
    if listed:
        at = put_phrase(out, at, _LISTED_LEMMAS, listed)
    else:
        at = put_text(out, at, source, start, stop, _FIELD)
    at = put_phrase(out, at, analysis.names, analysis.upos[u64(number)])
    at = put_phrase(out, at, words.parts_of_speech, token["tag"])
    at = put_ascii(out, at, _UNDERSCORE) if head == NO_LINK else put_number(out, at, head + 1, 0)
    at = put_phrase(out, at, analysis.names, analysis.relations[u64(number)])
    at = put_literal(out, at, _NO_DEPS)
    return _put_note(out, at, _BASE, source, start, stop) if listed else at


@inline
def _put_bunsetsu(
    out: Array, at: int, rows: Array, index: int, heads: Array, first: int, number: int
) -> int:
    """For a token of one of a sentence's bunsetsu. `first` is the sentence's first token."""
    row = rows[u64(index)]
    begins = number == row["first_token"]
    if number != row["content"]:
        is_function = (row["content"] < number) & (number < row["function"])
        role = _SYN_HEAD if number == row["function"] else _FUNC if is_function else _CONT
        return put_phrase(out, at, _POSITIONS, 2 * role + begins)
    if row["head"] < 0:
        at = put_phrase(out, at, _POSITIONS, 2 * _ROOT + begins)
        return _put_head(out, at, 0) if heads[u64(number)] != -1 else at
    at, head = put_phrase(out, at, _POSITIONS, 2 * _SEM_HEAD + begins), rows[u64(row["head"])]
    if (
        not head["first_token"] <= first + heads[u64(number)] < head["token_stop"]
        or heads[u64(number)] < 0
    ):
        at = _put_head(out, at, head["content"] - first + 1)
    at = put_probability(out, put_phrase(out, at, _LINKS, row["label"]), row["probability"])
    return put_ascii(out, at, _BAR)


@inner
def _put_head(out: Array, at: int, head: int) -> int:
    """The HEAD that a content word would need for its bunsetsu's link, where it has another.

    The treebank's phrases are not ours: in 病気に対して, 対し depends on に.
    """
    return put_ascii(out, put_number(out, put_literal(out, at, _HEAD), head, 0), _BAR)


@inner
def _put_long_word(
    out: Array, at: int, source: Source, long: _Words, word: Any, begins: bool
) -> int:
    """GSD's two keys on every token, and the rest of the analysis on a word's first."""
    at = put_phrase(
        out, put_phrase(out, at, _LONG_LABELS, begins), long.parts_of_speech, word["tag"]
    )
    if not begins:
        return at
    start, stop = _base(long, word)
    at = put_phrase(out, at, long.inflections, word["tag"])
    at = _put_note(out, at, _LONG_BASE, source, start, stop)
    return _put_readings(out, at, source, long, word, (_LONG_READING, _LONG_NORM))


@inline
def _put_text(out: Array, at: int, source: Source, tokens: Array) -> int:
    """With one space for any white space."""
    for number in range(len(tokens)):
        token = tokens[number]
        at = put_ascii(
            out, at, _SPACE, number > 0 and token["start"] > tokens[u64(number - 1)]["end"]
        )
        at = put_text(out, at, source, token["start"], token["end"], _FIELD)
    return put_ascii(out, at, _LINE_FEED)


@jit_in_place
def _put_sentences(
    sentences: Array,
    offsets: Array,
    bunsetsu: Array,
    words: _Words,
    long: _Words,
    analysis: _Analysis,
    reserve: int,
    source: Source,
    out: Array,
) -> int:
    encode(source)
    at, long_number, limit, tokens = 0, 0, len(out) - reserve, words.tokens
    for place, sentence in enumerate(sentences):
        first, stop = i64(sentence["first_token"]), i64(sentence["token_stop"])
        if first == stop:  # the format has no empty sentence
            continue
        if at + LONGEST_REPLACEMENT * (tokens[stop - 1]["end"] - tokens[first]["start"]) > limit:
            return FULL
        at = put_number(out, put_literal(out, at, _SENTENCE_ID), sentence["document"] + 1, 0)
        at = put_number(out, put_ascii(out, at, _HYPHEN), offsets[place], 0)
        at = _put_text(out, put_literal(out, at, _TEXT), source, tokens[first:stop])
        rows, index = bunsetsu[sentence["first_bunsetsu"] : sentence["bunsetsu_stop"]], 0
        for number in range(first, stop):
            token = tokens[u64(number)]
            gap_end = tokens[u64(number + 1)]["start"] if number + 1 < stop else token["end"]
            size = 2 * _size(token) + gap_end - token["end"]
            if len(long.tokens):
                following = min(long_number + 1, len(long.tokens) - 1)
                if long.tokens[u64(following)]["start"] <= token["start"]:
                    long_number = following
                size += _size(long.tokens[u64(long_number)])
            if at + LONGEST_REPLACEMENT * size > limit:
                return FULL
            at = put_number(out, at, number - first + 1, 0)
            at = _put_columns(out, at, source, words, analysis, number)
            if len(rows):
                index = min(index + (number == rows[u64(index)]["token_stop"]), len(rows) - 1)
                at = _put_bunsetsu(out, at, rows, index, analysis.heads, first, number)
            at = put_phrase(out, at, words.inflections, token["tag"])
            if len(long.tokens):
                word = long.tokens[u64(long_number)]
                at = _put_long_word(out, at, source, long, word, word["start"] == token["start"])
            mark = analysis.entities[u64(number)]
            if mark:
                at = put_phrase(out, put_literal(out, at, _ENTITY), analysis.marks, mark)
                at = put_ascii(out, at, _BAR)
            at = _put_readings(out, at, source, words, token, (_READING, _NORM))
            if gap_end > token["end"]:
                at = put_literal(out, at, _SPACES_AFTER)
                at = put_text(out, at, source, token["end"], gap_end, _SPACES)
            else:
                at = put_literal(out, at, _NO_SPACE)
            at = put_ascii(out, at, _LINE_FEED)
        at = put_ascii(out, at, _LINE_FEED)
    return at
