"""unidic-lite's entries as compact arrays."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon import unidic
from jpsk.lexicon.store import built_arrays
from jpsk.lexicon.trie import (
    CONTENT,
    VALUE_SHIFT,
    WordTrie,
    build_trie,
    find_words,
    set_values,
)
from jpsk.text.characters import TABLE_PATH
from jpsk.text.units import FoldedWords, fold_words
from jpsk.trees.tags import Tag, TagSet

# The base form and then the reading are at `strings`. A base form of length 0 is the surface.
ENTRY = np.dtype(
    [
        ("left", "u2"),
        ("right", "u2"),
        ("cost", "i2"),
        ("base_length", "u1"),
        ("reading_length", "u1"),
        ("strings", "u4"),
    ]
)


class Entry(NamedTuple):
    """An ENTRY with its strings."""

    left: int
    right: int
    cost: int
    base: str = ""
    reading: str = ""

    @property
    def tag(self) -> Tag:
        return unidic.context_tags()[self.left]


class Lexicon(NamedTuple):
    trie: WordTrie  # a word's value is its number of entries
    first_entries: Array  # by cell; the cheapest entry comes first
    entries: Array
    strings: Array  # UTF-16 without surrogates
    tags: Array  # by left id, in `unidic_tags`
    connections: Array


@cache
def _tag_numbers() -> dict[Tag, int]:
    return {tag: number for number, tag in enumerate(dict.fromkeys(unidic.context_tags()))}


@cache
def unidic_tags() -> TagSet:
    return TagSet(_tag_numbers())


@cache
def lexicon() -> Lexicon:
    arrays = built_arrays(_build, TABLE_PATH)
    trie = WordTrie(arrays.pop("labels"), arrays.pop("cells"))
    return Lexicon(trie, **arrays, connections=unidic.connection_costs())


def entries_of(words: FoldedWords) -> Iterator[list[Entry]]:
    """Each word's entries in the lexicon, the cheapest first."""
    trie, first_entries, entries, strings = lexicon()[:4]
    cells = find_words(trie, words)
    counts = np.where(cells, trie.cells[cells, CONTENT] >> VALUE_SHIFT, 0)
    for first, count in zip(first_entries[cells].tolist(), counts.tolist(), strict=True):
        found = []
        for number in range(first, first + count):
            left, right, cost, base, reading, start = entries.item(number)
            text = "".join(map(chr, strings[start : start + base + reading].tolist()))
            found.append(Entry(left, right, cost, text[:base], text[base:]))
        yield found


def pack_entries(entries: Sequence[Entry]) -> tuple[Array, str]:
    """The ENTRY records, and the text that holds their strings."""
    texts = [text for entry in entries for text in (entry.base, entry.reading)]
    left, right, cost = np.array([entry[:3] for entry in entries]).T
    return _packed({"left": left, "right": right, "cost": cost}, texts), "".join(texts)


def _packed(numbers: Array | dict[str, Array], texts: list[str]) -> Array:
    lengths = np.fromiter(map(len, texts), np.int64).reshape(-1, 2)
    entries = np.zeros(len(lengths), ENTRY)
    for field in ("left", "right", "cost"):
        entries[field] = numbers[field]
    entries["base_length"], entries["reading_length"] = lengths.T
    entries["strings"] = lengths.sum(axis=1).cumsum() - lengths.sum(axis=1)
    return entries


def _build() -> dict[str, Array]:
    records, surfaces, bases, readings = unidic.read_entries()
    folded = fold_words(surfaces)
    usable = np.diff(folded.offsets) > 0
    trie, cells = build_trie(folded.select(usable))
    # Of a word's entries with the same context ids, only the cheapest can ever win.
    rows = records[usable]
    order = np.lexsort((rows["cost"], cells))
    contexts = (cells << 32 | rows["left"].astype(np.int64) << 16 | rows["right"])[order]
    order = order[np.sort(np.unique(contexts, return_index=True)[1])]
    words, firsts, counts = np.unique(cells[order], return_index=True, return_counts=True)
    set_values(trie, words, counts)
    first_entries = np.zeros(len(trie.cells), np.uint32)
    first_entries[words] = firsts

    texts = []
    for index in np.flatnonzero(usable)[order].tolist():
        base, reading = bases[index], readings[index]
        texts.append("" if base == surfaces[index] or max(base, default="") > "\uffff" else base)
        texts.append("" if reading == "*" or max(reading, default="") > "\uffff" else reading)
    strings = np.frombuffer("".join(texts).encode("utf-16-le"), "<u2").astype(np.uint16)
    return trie._asdict() | {
        "first_entries": first_entries,
        "entries": _packed(rows[order], texts),
        "strings": strings,
        "tags": np.array([_tag_numbers()[tag] for tag in unidic.context_tags()], np.int32),
    }
