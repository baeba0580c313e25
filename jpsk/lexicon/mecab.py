"""MeCab's own tokens, through fugashi, with its failures kept away from it."""

import os
import re
import shlex
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from jpsk.errors import import_extra
from jpsk.jit import Array
from jpsk.lexicon import unidic
from jpsk.lexicon.lemmas import lemma_of
from jpsk.lexicon.mecab_csv import split_row
from jpsk.text.characters import EMOJI, LETTER, SPACE
from jpsk.text.codes import from_codes
from jpsk.text.units import read_units
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.batch import Batch
from jpsk.trees.packing import set_tokens, set_words
from jpsk.trees.tags import tag_from_fields

# MeCab crashes on long input, is quadratic on a run of one kind, and stops at a NUL.
_PIECES = re.compile(r".{1,2000}(?:[。 ]|$)|.{1,2000}", re.DOTALL)
_STAND_IN = "■"  # for an address, an emoji or a control character
_SURROGATES = 0xD800 >> 11  # with a keycap after it, one passes for a numeral
_WIDE_SHIFT = 0xFEE0
_NODE = r"%m\t%H\n"
# The surface with any space before it, the reading, and the context id.
_BRIEF_NODE, _BRIEF_UNKNOWN = rf"%M\t%f[{unidic.READING_FIELD}]\t%phl\t", r"%M\t\t0\t"
_lock = threading.Lock()  # a Tagger is not thread-safe, and each one leaks its dictionary's map


def _renew_lock() -> None:
    global _lock
    _lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


@cache
def _tagger(known: str, unknown: str) -> Any:
    fugashi = import_extra("fugashi", "fugashi")
    # Left to itself, fugashi prefers the `unidic` package, even an empty one.
    folder = unidic.FOLDER
    options = ["-d", str(folder), "-r", str(folder / "mecabrc"), "-O", "", "-F", known]
    return fugashi.GenericTagger(shlex.join([*options, "-U", unknown, "-E", r"\n"]))


def add_mecab_tokens(batch: Batch) -> Batch:
    """The stage that stands in for both the segmenter and the tagger."""
    set_tokens(batch, [Annotation(text, tuple(mecab_words(text))) for text in batch.texts()])
    set_words(batch)
    return batch


def mecab_words(text: str) -> Iterator[Word]:
    """The words that MeCab finds in the usual spelling of a text, with offsets in `text`."""
    spelled, offsets = _usual_spelling(text)
    starts = offsets.tolist()
    for piece in _PIECES.finditer(spelled):
        with _lock:
            lines = _tagger(_NODE, _NODE).parse(piece[0])
        place = piece.start()
        for line in filter(None, lines.split("\n")):
            surface, _, features = line.partition("\t")
            first = spelled.index(surface, place)
            place = first + len(surface)
            yield _word(starts[first], starts[place], features)


def mecab_fields(lines: Sequence[str]) -> Iterator[list[str]]:
    """For each line or long line's piece, each word's surface, reading and context id in turn.

    Surfaces are in the usual spelling. This is for training, at ten times `mecab_words`' speed.
    """
    spelled, offsets = _usual_spelling("\n".join(lines))
    bounds = np.searchsorted(offsets, np.cumsum([0, *(len(line) + 1 for line in lines)]))
    for start, stop in pairwise(bounds.tolist()):
        for piece in _PIECES.findall(spelled[start:stop].strip()):
            with _lock:
                fields = _tagger(_BRIEF_NODE, _BRIEF_UNKNOWN).parse(piece).split("\t")
            yield fields[: len(fields) // 3 * 3]


def _usual_spelling(text: str) -> tuple[str, Array]:
    """One character for each unit, and the units' offsets."""
    codes, kinds, starts = read_units(text)
    # UniDic knows punctuation only in full width, and misreads some full-width numbers.
    codes[(codes < 0x7F) & (kinds > LETTER) & (kinds != SPACE)] += _WIDE_SHIFT
    codes[((kinds >= EMOJI) & (kinds != SPACE)) | (codes >> 11 == _SURROGATES)] = ord(_STAND_IN)
    return from_codes(codes), starts


def _word(start: int, end: int, features: str) -> Word:
    fields = split_row(features)
    tag = tag_from_fields(*fields[:6])
    if len(fields) <= unidic.READING_FIELD:
        return Word(start, end, tag)
    base, reading = fields[unidic.BASE_FIELD], fields[unidic.READING_FIELD]
    lemma = lemma_of(unidic.lexeme_of(fields), base)
    return Word(start, end, tag, base, reading, lemma="" if lemma == base else lemma)
