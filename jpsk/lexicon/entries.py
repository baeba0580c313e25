"""unidic-lite's entries as compact arrays."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, jit_in_place
from jpsk.kernel.sets import Vocabulary, number_of
from jpsk.lexicon import unidic
from jpsk.lexicon.lemmas import SPELLINGS_PATH, lemma_of
from jpsk.lexicon.store import built_arrays
from jpsk.text.characters import TABLE_PATH
from jpsk.text.units import FoldedWords, fold_words
from jpsk.trees.tags import Tag, TagSet

# The base form, the reading and the lemma are at `strings`. A base form of length 0 is the
# surface, and a lemma of length 0 is the base form.
ENTRY = np.dtype(
    [
        ("left", "u2"),
        ("right", "u2"),
        ("cost", "i2"),
        ("base_length", "u1"),
        ("reading_length", "u1"),
        ("lemma_length", "u1"),
        ("strings", "u4"),
    ]
)
_COUNT_BITS = 8


class Entry(NamedTuple):
    """An ENTRY with its strings."""

    left: int
    right: int
    cost: int
    base: str = ""
    reading: str = ""
    lemma: str = ""

    @property
    def tag(self) -> Tag:
        return unidic.context_tags()[self.left]


class Lexicon(NamedTuple):
    words: Array  # the table of a `Vocabulary`, from a word's key to what `find_entries` gives
    entries: Array  # a word's are together, the cheapest first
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
    return Lexicon(
        **built_arrays(_build, TABLE_PATH, SPELLINGS_PATH), connections=unidic.connection_costs()
    )


@inline
def find_entries(words: Array, key: int) -> tuple[int, int]:
    """A word's first entry, and how many it has, given `Lexicon.words`."""
    found = max(number_of(words, key), 0)
    return found >> _COUNT_BITS, found & ((1 << _COUNT_BITS) - 1)


@inline
def strings_length(entry: Any) -> int:
    return i64(entry["base_length"]) + i64(entry["reading_length"]) + i64(entry["lemma_length"])


def entry_ranges(words: FoldedWords) -> Array:
    """`find_entries` for each word, as two rows."""
    ranges = np.empty((2, len(words.keys)), np.int64)
    _fill_ranges(lexicon().words, words.keys, ranges)
    return ranges


@jit_in_place
def _fill_ranges(words: Array, keys: Array, ranges: Array) -> None:
    for index, key in enumerate(keys):
        ranges[0, index], ranges[1, index] = find_entries(words, key)


def entries_of(words: FoldedWords) -> Iterator[list[Entry]]:
    """Each word's entries in the lexicon, the cheapest first."""
    entries, strings = lexicon().entries, lexicon().strings
    for first, count in entry_ranges(words).T.tolist():
        found = []
        for number in range(first, first + count):
            left, right, cost, base, reading, lemma, start = entries.item(number)
            text = "".join(map(chr, strings[start : start + base + reading + lemma].tolist()))
            found.append(
                Entry(left, right, cost, text[:base], text[base:][:reading], text[base + reading :])
            )
        yield found


def pack_entries(entries: Sequence[Entry]) -> tuple[Array, str]:
    """The ENTRY records, and the text that holds their strings."""
    texts = [text for entry in entries for text in (entry.base, entry.reading, entry.lemma)]
    left, right, cost = np.array([entry[:3] for entry in entries]).T
    return _packed({"left": left, "right": right, "cost": cost}, texts), "".join(texts)


def _packed(numbers: Array | dict[str, Array], texts: list[str]) -> Array:
    lengths = np.fromiter(map(len, texts), np.int64).reshape(-1, 3)
    entries = np.zeros(len(lengths), ENTRY)
    for field in ("left", "right", "cost"):
        entries[field] = numbers[field]
    entries["base_length"], entries["reading_length"], entries["lemma_length"] = lengths.T
    entries["strings"] = lengths.sum(axis=1).cumsum() - lengths.sum(axis=1)
    return entries


def _build() -> dict[str, Array]:
    records, surfaces, bases, readings, lexemes = unidic.read_entries()
    folded = fold_words(surfaces)
    lengths = np.diff(folded.offsets)
    # Short words are the common ones. First, they lie together and are the quickest to look up.
    order = np.lexsort((records["cost"], folded.keys, lengths))
    order = order[lengths[order] > 0]
    words = np.cumsum(np.diff(folded.keys[order], prepend=0) != 0)
    # Of a word's entries with the same context ids, only the cheapest can ever win.
    contexts = words << 32 | records["left"][order].astype(np.int64) << 16 | records["right"][order]
    kept = np.sort(np.unique(contexts, return_index=True)[1])
    order, (_, firsts, counts) = order[kept], np.unique(words[kept], True, return_counts=True)
    table = Vocabulary.of(
        folded.keys[order[firsts]], firsts << _COUNT_BITS | counts, room=1.5
    ).table

    texts = []
    for index in order.tolist():
        base, reading = bases[index], readings[index]
        for text, needless in (
            (base, surfaces[index]),
            (reading, "*"),
            (lemma_of(lexemes[index], base), base),
        ):
            texts.append("" if text == needless or max(text, default="") > "\uffff" else text)
    strings = np.frombuffer("".join(texts).encode("utf-16-le"), "<u2").astype(np.uint16)
    return {
        "words": table,
        "entries": _packed(records[order], texts),
        "strings": strings,
        "tags": np.array([_tag_numbers()[tag] for tag in unidic.context_tags()], np.int32),
    }
