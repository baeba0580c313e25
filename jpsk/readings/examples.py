"""Texts with readings as one run of tokens, each with its features and its right reading."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, jit_in_place
from jpsk.pipeline import Pipeline
from jpsk.progress import progress
from jpsk.readings.alignment import Aligner
from jpsk.readings.choices import SOURCE, TEMPLATES, fill_context
from jpsk.readings.corpora import KANA, KANJI, WORD_LIST, ReadText
from jpsk.readings.page import Page
from jpsk.text.units import FoldedWords
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of

UNLABELLED = 0
# `word`, `own` and `right` are numbers of strings. `own` is the reading by the lexicon and rules.
# `group` is how many tokens the source takes for one word, from this one on.
EXAMPLE = np.dtype(
    [("key", "i8"), ("word", "i4"), ("own", "i4"), ("right", "i4"), ("tag", "i2")]
    + [(name, "u1") for name in ("source", "group")]
    + [(name, "?") for name in ("has_kanji", "is_settled", "is_attached")]
)
_TEXTS_AT_ONCE = 5000


class Examples(NamedTuple):
    tokens: Array
    strings: list[str]
    open: Array  # the labelled tokens with kanji that no rule settles
    rows: Array  # their features


def contexts(batch: Batch, chosen: Array) -> Array:
    """The rows of some tokens, less the columns of a rival."""
    rows = np.zeros((len(chosen), len(TEMPLATES)), np.uint32)
    owners = batch.sentences[np.searchsorted(batch.sentences["token_stop"], chosen, side="right")]
    _fill_contexts(batch.words.folded, batch.tokens, owners, chosen, rows)
    return rows


@jit_in_place
def _fill_contexts(
    words: FoldedWords, tokens: Array, sentences: Array, chosen: Array, rows: Array
) -> None:
    for number, sentence in enumerate(sentences):
        first, stop = i64(sentence["first_token"]), i64(sentence["token_stop"])
        fill_context(Page(words, tokens, chosen, first, stop), chosen[number], rows[number])


def examples_of(texts: Sequence[ReadText], pipeline: Pipeline, aligner: Aligner) -> Examples:
    """`pipeline` ends with a tagger that has learned no rivals or compounds."""
    numbers, parts, rows = {"": UNLABELLED}, [], []
    for start in progress(range(0, len(texts), _TEXTS_AT_ONCE), "aligning readings"):
        some = texts[start : start + _TEXTS_AT_ONCE]
        batch = pipeline.tagged([each.text for each in some])
        settled = pipeline.stages["tagger"].add_tokens(batch)  # type: ignore[attr-defined]
        parts.append(tokens := _labelled(some, batch, aligner, numbers))
        tokens["is_settled"] = settled
        chosen = np.flatnonzero(_is_open(tokens))
        rows.append(contexts(batch, chosen))
        rows[-1][:, SOURCE] = tokens["source"][chosen]
    tokens = np.concatenate(parts)
    return Examples(tokens, list(numbers), np.flatnonzero(_is_open(tokens)), np.concatenate(rows))


def _is_open(tokens: Array) -> Array:
    return tokens["has_kanji"] & (tokens["right"] != UNLABELLED) & ~tokens["is_settled"]


def _labelled(
    texts: Sequence[ReadText], batch: Batch, aligner: Aligner, numbers: dict[str, int]
) -> Array:
    found = batch.tokens
    bounds = list(rows_of(found, "start", "end"))
    words = [batch.text[start:end] for start, end in bounds]
    own = [batch.string_pool[a:b] for a, b in rows_of(found, "reading", "lemma")]
    has_kanji = [KANJI.search(word) is not None for word in words]
    right = ["" if is_doubtful else each for each, is_doubtful in zip(own, has_kanji, strict=True)]
    tokens = np.zeros(len(found), EXAMPLE)
    for number, first, stop in rows_of(batch.sentences, "document", "first_token", "token_stop"):
        text, origin = texts[number], int(batch.documents[number])
        tokens["source"][first:stop] = text.source
        # Alone, a kanji or a name is too often another word than the listed one.
        is_alone = text.source == WORD_LIST and stop - first == 1
        if is_alone and (len(text.text) == 1 or "固有" in batch.tags.tags[found["tag"][first]].pos):
            continue
        local = [(start - origin, end - origin) for start, end in bounds[first:stop]]
        for at, shares in aligner.groups(text, local, own[first:stop]):
            for token, share in enumerate(shares, first + at):
                right[token] = share if has_kanji[token] else right[token]
            if len(shares) > 1 and not text.by_sound:
                tokens["group"][first + at] = len(shares)
    right = [each if KANA.fullmatch(each) else "" for each in right]
    for name, strings in ("word", words), ("own", own), ("right", right):
        tokens[name] = [numbers.setdefault(string, len(numbers)) for string in strings]
    tokens["key"], tokens["tag"], tokens["has_kanji"] = (
        batch.words.folded.keys,
        found["tag"],
        has_kanji,
    )
    tokens["is_attached"][1:] = found["start"][1:] == found["end"][:-1]
    return tokens
