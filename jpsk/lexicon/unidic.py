"""Reading unidic-lite's own files. UniDic is the UniDic Consortium's, under BSD terms."""

import mmap
import struct
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import unidic_lite
from numpy.typing import NDArray

from jpsk.lexicon.mecab_csv import split_row
from jpsk.trees.tags import Tag, tag_from_fields

FOLDER = Path(unidic_lite.DICDIR)
# sys.dic is a header, MeCab's double array, the entries, and their feature strings.
_HEADER = struct.Struct("<10I32s")
_ENTRY = np.dtype(
    [
        ("left", "<u2"),
        ("right", "<u2"),
        ("pos", "<u2"),
        ("cost", "<i2"),
        ("feature", "<u4"),
        ("compound", "<u4"),
    ]
)
SURFACE_FIELD, BASE_FIELD, READING_FIELD = 8, 10, 17  # orth, orthBase and kana in dicrc
_LEXEME_READING_FIELD, _LEXEME_FIELD = 6, 7


class Lexeme(NamedTuple):
    """What UniDic takes for one word, whatever its spelling or form."""

    name: str  # a spelling, and after any "-" a note that tells it from others
    reading: str
    is_proper: bool


class Entries(NamedTuple):
    records: NDArray[Any]
    surfaces: list[str]
    bases: list[str]
    readings: list[str]
    lexemes: list[Lexeme]


@cache
def context_tags() -> tuple[Tag, ...]:
    """The tag of each context id. An entry's left id fixes its tag."""
    lines = (FOLDER / "left-id.def").read_text("utf-8").splitlines()
    return tuple(tag_from_fields(*line.partition(" ")[2].split(",", 6)[:6]) for line in lines)


@cache
def connection_costs() -> NDArray[np.int16]:
    """Indexed by the later word's left id, then the earlier word's right id."""
    values = np.asarray(np.memmap(FOLDER / "matrix.bin", "<i2", "r"))
    return values[2:].reshape(values[1], values[0])


def read_entries() -> Entries:
    """All 756,264 entries, which takes a few seconds."""
    surfaces, bases, readings, lexemes = [], [], [], []
    with (
        (FOLDER / "sys.dic").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        trie_bytes, entry_bytes = _HEADER.unpack_from(data)[6:8]
        features = _HEADER.size + trie_bytes + entry_bytes
        records = np.frombuffer(data[features - entry_bytes : features], _ENTRY)
        for start in (records["feature"] + features).tolist():
            line = data[start : data.find(b"\0", start)].decode()
            fields = split_row(line)
            surfaces.append(fields[SURFACE_FIELD])
            bases.append(fields[BASE_FIELD])
            readings.append(fields[READING_FIELD])
            lexemes.append(lexeme_of(fields))
    return Entries(records, surfaces, bases, readings, lexemes)


def lexeme_of(fields: list[str]) -> Lexeme:
    return Lexeme(fields[_LEXEME_FIELD], fields[_LEXEME_READING_FIELD], fields[1] == "固有名詞")
