"""The words that users get, made from a batch's records."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np

from jpsk.text.codes import from_codes
from jpsk.trees.batch import Batch, Lent
from jpsk.trees.records import TOKEN, TOKEN_FIELDS, picker
from jpsk.trees.slices import slices_of
from jpsk.trees.tags import Tag, TagSet


def normalize(text: str) -> str:
    """The form for search: one width, composed kana and no letter case."""
    return unicodedata.normalize("NFKC", text).casefold()


class Token(NamedTuple):
    """A word. `start` and `end` are code points in the caller's own string."""

    text: str
    start: int
    end: int
    pos: str
    inflection_type: str
    inflection_form: str
    base: str
    reading: str
    lemma: str = ""  # one spelling for all of a word's variants

    @property
    def normalized(self) -> str:
        return normalize(self.text)

    @property
    def is_punctuation(self) -> bool:
        """Whether it is a stop, a comma, a bracket or a like mark, by its UniDic tag."""
        return self.pos.startswith("補助記号")


_FEW_CHARACTERS = 500


_unpack_tokens = picker(TOKEN, TOKEN_FIELDS)


def _from_rows(text: str, pool: str, tag_set: TagSet, rows: Any, origin: int) -> list[Token]:
    tags, new, tokens = tag_set.fields, tuple.__new__, []
    for start, end, tag, base, reading, lemma, after in rows:
        pos, kind, form = tags[tag]
        word, plain = text[start:end], pool[base:reading]
        if plain == word:  # as it mostly is, and one string is quicker to keep than two
            plain = word
        fields = (
            word, start - origin, end - origin, pos, kind, form, plain,
            pool[reading:lemma], pool[lemma:after] if lemma < after else plain,
        )  # fmt: skip
        tokens.append(new(Token, fields))  # in half the time that the class itself takes
    return tokens


def lent_tokens(text: str, lent: Lent) -> list[Token]:
    tags, tokens, strings = lent
    return _from_rows(text, from_codes(strings), tags, _unpack_tokens(tokens), 0)


def tokens_in(batch: Batch, first: int, stop: int, origin: int) -> list[Token]:
    """Some of a batch's tokens, which are of one document."""
    rows = batch.token_rows(first, stop, *TOKEN_FIELDS)
    tokens = _from_rows(batch.text, batch.string_pool, batch.tags, rows, origin)
    if not len(batch.breaks):
        return tokens
    starts, ends = batch.token_bounds_with_breaks
    return [
        token._replace(start=starts[number] - origin, end=ends[number] - origin)
        for number, token in enumerate(tokens, first)
    ]


def _all_tokens(batch: Batch) -> list[Token]:
    """`tokens_in` for a whole batch, a column at a time."""
    tokens, sentences, pool = batch.tokens, batch.sentences, batch.strings
    origins = np.repeat(sentences["origin"], sentences["token_stop"] - sentences["first_token"])
    starts, ends = batch.with_breaks(tokens["start"], tokens["end"])
    bases, readings, lemmas = (
        slices_of(pool, tokens[first], tokens[stop]) for first, stop in pairwise(TOKEN_FIELDS[3:])
    )
    rows = zip(
        slices_of(batch.codes, tokens["start"], tokens["end"]),
        (starts - origins).tolist(),
        (ends - origins).tolist(),
        *_tag_columns(batch.tags)[:, tokens["tag"]].tolist(),
        bases,
        readings,
        [lemma or base for lemma, base in zip(lemmas, bases, strict=True)],
        strict=True,
    )
    return list(map(tuple.__new__, repeat(Token), rows))


@lru_cache(maxsize=8)
def _tag_columns(tags: TagSet) -> Any:
    return np.array(list(map(list, tags.tags)), object).reshape(-1, len(Tag._fields)).T


def tokens_by_document(batches: Iterable[Batch]) -> list[list[Token]]:
    """The tokens of each text, from batches in which every text has at least a blank sentence."""
    documents: list[list[Token]] = []
    for batch in batches:
        rows = batch.sentence_rows("origin", "document", "first_token", "token_stop")
        made = _all_tokens(batch) if len(batch.text) > _FEW_CHARACTERS else None
        for origin, document, first, stop in rows:
            if document == len(documents):
                documents.append([])
            documents[document] += (
                made[first:stop] if made else tokens_in(batch, first, stop, origin)
            )
    return documents
