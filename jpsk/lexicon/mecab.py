"""MeCab's own tokens, through fugashi, with its failures kept away from it."""

import os
import re
import shlex
import threading
from collections.abc import Iterator
from functools import cache
from typing import Any

from jpsk.lexicon import unidic
from jpsk.lexicon.mecab_csv import split_row
from jpsk.text.characters import DIGIT, EMOJI, LETTER, SPACE
from jpsk.text.units import read_units
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.batch import Batch
from jpsk.trees.packing import set_tokens, set_words
from jpsk.trees.tags import Tag, tag_from_fields

# MeCab crashes on long input, is quadratic on a run of one kind, and stops at a NUL.
_PIECES = re.compile(r".{1,2000}(?:[。 ]|$)|.{1,2000}", re.DOTALL)
_STAND_IN = "■"  # for an address, an emoji or a control character
_SURROGATES = range(0xD800, 0xE000)  # with a keycap after it, one passes for a numeral
_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_lock = threading.Lock()  # a Tagger is not thread-safe, and each one leaks its dictionary's map


def _renew_lock() -> None:
    global _lock
    _lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


@cache
def _tagger() -> Any:
    import fugashi

    # Left to itself, fugashi prefers the `unidic` package, even an empty one.
    folder = unidic.FOLDER
    node = r"%m\t%H\n"
    options = ["-d", str(folder), "-r", str(folder / "mecabrc"), "-O", "", "-F", node, "-U", node]
    return fugashi.GenericTagger(shlex.join([*options, "-E", r"\n"]))


def add_mecab_tokens(batch: Batch) -> Batch:
    """The stage that stands in for both the segmenter and the tagger."""
    set_tokens(batch, [Annotation(text, tuple(mecab_words(text))) for text in batch.texts()])
    set_words(batch)
    return batch


def mecab_words(text: str) -> Iterator[Word]:
    """The words that MeCab finds in the usual spelling of a text, with offsets in `text`."""
    codes, kinds, starts = (array.tolist() for array in read_units(text))
    # UniDic knows punctuation only in full width, and misreads some full-width numbers.
    spelled = "".join(
        " " if kind == SPACE
        else _STAND_IN if kind >= EMOJI or code in _SURROGATES
        else chr(code if kind in (DIGIT, LETTER) else _WIDE.get(code, code))
        for code, kind in zip(codes, kinds, strict=True)
    )  # fmt: skip
    for piece in _PIECES.finditer(spelled):
        with _lock:
            lines = _tagger().parse(piece[0])
        place = piece.start()
        for line in filter(None, lines.split("\n")):
            surface, _, features = line.partition("\t")
            first = spelled.index(surface, place)
            place = first + len(surface)
            yield Word(starts[first], starts[place], *_analysis(features))


def _analysis(features: str) -> tuple[Tag, str, str]:
    fields = split_row(features)
    if len(fields) <= unidic.READING_FIELD:
        return tag_from_fields(*fields[:6]), "", ""
    return tag_from_fields(*fields[:6]), fields[unidic.BASE_FIELD], fields[unidic.READING_FIELD]
