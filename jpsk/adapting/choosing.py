"""Choosing, from any amount of parsed text, the sentences that are most worth correcting."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.text.codes import to_codes
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.trees.packing import pack, unpack

_USUAL_LINKS, _USUAL_CHARACTERS = 6, 60  # a longer sentence must repay the longer reading
_SPARE = 2  # times the count are kept, since a newcomer may displace several that are like it
_ALIKE = 0.5  # the share of their pairs of characters that two near-duplicates have in common
_HASHES, _LEAST_MATCHES = 64, 16  # so alike a pair has fewer matches once in 100,000 times
_MIXERS = np.random.default_rng(0).integers(1 << 63, size=(_HASHES, 1), dtype=np.uint64) * 2 + 1
_NUMBER_OR_SPACE = re.compile(r"[\d\s]+")
_EMPTY = -np.inf


class _Candidate(NamedTuple):
    order: int  # in the input
    document: int
    start: int  # its offset there
    sentence: Annotation
    pairs: Array


def least_sure(batches: Iterable[Batch], count: int) -> Batch:
    """The `count` sentences with the most doubtful links, of which no two are near-duplicates.

    They are in the order of the input, with their documents and offsets. Memory grows only with
    `count`, and the choice does not depend on how the text was cut into batches.
    """
    if count < 1:
        raise InputError(f"the number of sentences must be at least 1, not {count}")
    shortlist, seen = _Shortlist(_SPARE * count), 0
    for batch in batches:
        worths = worths_of(batch)
        for number in np.flatnonzero(worths > shortlist.bar).tolist():
            if worths[number] > shortlist.bar:
                shortlist.offer(batch, number, seen + number, float(worths[number]))
        seen += len(worths)
    chosen = sorted(shortlist.best(count), key=lambda candidate: candidate.order)
    batch = pack(candidate.sentence for candidate in chosen)
    if chosen:
        batch.sentences["document"] = [candidate.document for candidate in chosen]
        batch.sentences["origin"] -= [candidate.start for candidate in chosen]
    return batch


def worths_of(batch: Batch) -> Array:
    """For each sentence, how many of its links are expected to be wrong; −∞ for a blank one."""
    sentences, tokens = batch.sentences, batch.tokens
    sizes = sentences["bunsetsu_stop"] - sentences["first_bunsetsu"]
    owners = np.repeat(np.arange(len(sizes)), sizes)
    errors = np.bincount(owners, 1 - batch.bunsetsu["probability"], len(sizes))
    ends, starts = np.append(tokens["end"], 0), np.append(tokens["start"], 0)
    lengths = ends[sentences["token_stop"] - 1] - starts[sentences["first_token"]]
    effort = np.maximum(np.maximum((sizes - 1) / _USUAL_LINKS, lengths / _USUAL_CHARACTERS), 1)
    return np.where(sizes > 0, errors / effort**2, _EMPTY)


class _Shortlist:
    """The best candidates so far, each in a slot with its worth and its MinHash signature."""

    def __init__(self, room: int) -> None:
        self.bar, self._room = _EMPTY, room  # what a newcomer must be worth more than
        self._candidates: dict[int, _Candidate] = {}
        self._worths, self._signatures = np.full(1, _EMPTY), np.zeros((1, _HASHES), np.uint8)

    def offer(self, batch: Batch, number: int, order: int, worth: float) -> None:
        row = batch.sentences[number]
        tokens = batch.tokens[row["first_token"] : row["token_stop"]]
        starts, ends = tokens["start"][:1], tokens["end"][-1:]
        pairs = _pairs_in(batch.text[starts[0] : ends[0]])
        signature = ((_MIXERS * pairs).min(axis=1) >> np.uint64(32)).astype(np.uint8)
        matches = (self._signatures == signature).sum(axis=1, dtype=np.uint8)
        near = np.flatnonzero((matches >= _LEAST_MATCHES) & (self._worths > _EMPTY)).tolist()
        alike = [slot for slot in near if _are_alike(pairs, self._candidates[slot].pairs)]
        if (self._worths[alike] >= worth).any():
            return
        self._worths[alike] = _EMPTY
        slot, start = self._free_slot(), batch.with_breaks(starts, ends)[0][0] - row["origin"]
        sentence = unpack(batch, number)
        self._candidates[slot] = _Candidate(order, int(row["document"]), start, sentence, pairs)
        self._worths[slot], self._signatures[slot] = worth, signature
        self.bar = self._worths.min() if len(self._worths) == self._room else _EMPTY

    def _free_slot(self) -> int:
        size = len(self._worths)
        if size < self._room and self._worths.min() > _EMPTY:
            more = min(size, self._room - size)
            self._worths = np.pad(self._worths, (0, more), constant_values=_EMPTY)
            self._signatures = np.pad(self._signatures, [(0, more), (0, 0)])
        return int(self._worths.argmin())

    def best(self, count: int) -> list[_Candidate]:
        slots = np.argsort(-self._worths, kind="stable")[:count].tolist()
        return [self._candidates[slot] for slot in slots if self._worths[slot] > _EMPTY]


def _pairs_in(text: str) -> Array:
    """The distinct pairs of neighbouring characters, whatever their width and any numbers."""
    plain = _NUMBER_OR_SPACE.sub("0", unicodedata.normalize("NFKC", text).casefold())
    codes = to_codes(f" {plain} ").astype(np.uint64)
    return np.unique(codes[:-1] << np.uint64(21) | codes[1:])


def _are_alike(first: Array, second: Array) -> bool:
    shared = len(np.intersect1d(first, second, assume_unique=True))
    return shared >= _ALIKE * (len(first) + len(second) - shared)
