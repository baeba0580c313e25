"""Turning a word list into the segmenter's dictionary, with one cost for each word.

Costs are in half nats, and stand for how unlikely a word is whatever its neighbours.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon import unidic
from jpsk.lexicon.trie import build_trie, set_values
from jpsk.lexicon.word_rows import ListedWord
from jpsk.segmenter.lattice import (
    CLASS_MASK,
    MAX_COST,
    MAX_WORD_LENGTH,
    RARITY_SHIFT,
    VALUE_COST_SHIFT,
    Dictionary,
)
from jpsk.text.characters import FIELD_MASK, KATAKANA
from jpsk.text.units import fold_words

_HALF_NAT = 350  # in MeCab's costs
_TEMPERATURE = 1400.0  # at which MeCab's costs are read as probabilities
_WORD_PENALTY = 1000
_DISCOUNT = 2  # so that a word looks no more familiar in training than it will in new text
_UNSEEN_HEAD_START = 4
_RARITY_BOUNDS = (20, 27, 34)
_UNKNOWN_COST, _RUN_COST = 40, 48
_FIXED_CLASSES = ("", "unknown", "run", "other")
_UNKNOWN, _RUN, _OTHER = 1, 2, 3


class WordList(NamedTuple):
    """Entries, of which several may share a surface."""

    surfaces: list[str]
    classes: list[str]  # what the classifier is told of an entry, such as its part of speech
    costs: Array

    @classmethod
    def from_unidic(cls, corpus_words: Counter[str]) -> WordList:
        """unidic-lite's costs, plus those of connecting to neighbours as the corpus has them."""
        records, surfaces, *_ = unidic.read_entries()
        weights = np.exp(-records["cost"] / _TEMPERATURE)
        uses = _counts(surfaces, corpus_words) * _shares(surfaces, weights) + 1e-12
        affinities = np.exp(unidic.connection_costs() / np.float32(-_TEMPERATURE))
        lefts, rights = (
            np.bincount(records[side], uses / uses.sum(), len(affinities)).astype(np.float32)
            for side in ("left", "right")
        )
        context = (affinities @ rights)[records["left"]] * (lefts @ affinities)[records["right"]]
        costs = records["cost"] - _TEMPERATURE * np.log(context) + _WORD_PENALTY
        classes = _context_classes()
        return cls(surfaces, [classes[left] for left in records["left"]], costs / _HALF_NAT)

    @classmethod
    def from_counts(cls, entries: Counter[tuple[str, str]]) -> WordList:
        """unidic-lite's words and a large text's, which MeCab has cut. See `Taught.entries`."""
        words: Counter[str] = Counter()
        classes: dict[str, str] = {}
        names = _context_classes()
        for (word, context), count in entries.most_common():
            words[word.strip()] += count
            if int(context):  # MeCab only guesses at the ends of a word that it lacks
                classes.setdefault(word.strip(), names[int(context)])
        listed = cls.from_unidic(words)
        seen = [word for word in classes if words[word] > _DISCOUNT]
        costs = -2 * np.log((_counts(seen, words) - _DISCOUNT) / words.total())
        # The rest are about as rare as a word can be and still go unseen, in UniDic's order.
        least = 2 * np.log(words.total()) - _UNSEEN_HEAD_START
        return cls(
            listed.surfaces + seen,
            listed.classes + [classes[word] for word in seen],
            np.concatenate([np.maximum(listed.costs, least + listed.costs / 8), costs]),
        )

    @classmethod
    def from_listed(cls, words: Sequence[ListedWord], corpus_words: Counter[str]) -> WordList:
        """Costs from the corpus's counts, and from the list's own costs where those run out."""
        surfaces = [word.surface for word in words]
        listed = np.array([word.cost or 0 for word in words], float)
        weights = np.exp(-np.clip(listed / _TEMPERATURE, -40, 40))
        repeats = np.maximum(_counts(surfaces, corpus_words) - _DISCOUNT, 0)
        rare = sum(min(count, _DISCOUNT) for count in corpus_words.values())
        uses = repeats * _shares(surfaces, weights) + rare * weights / (weights.sum() or 1)
        costs = -2 * np.log(uses / corpus_words.total())
        return cls(surfaces, [word.pos or "word" for word in words], costs)


def _context_classes() -> list[str]:
    tags = unidic.context_tags()
    return [f"{tag.pos} {tag.inflection_form.partition('-')[0]}".strip() for tag in tags]


def _counts(surfaces: list[str], corpus_words: Counter[str]) -> Array:
    return np.array([corpus_words[surface] for surface in surfaces], float)


def _shares(surfaces: list[str], weights: Array) -> Array:
    """Each entry's share of the weight of its surface."""
    numbers: dict[str, int] = {}
    words = np.array([numbers.setdefault(surface, len(numbers)) for surface in surfaces], int)
    return weights / np.bincount(words, weights)[words]


def build_dictionary(listed: WordList) -> tuple[Dictionary, list[str]]:
    """The dictionary, and the names of its word classes. A word is like its cheapest entry."""
    folded = fold_words(listed.surfaces)
    lengths = np.diff(folded.offsets)
    usable = (lengths > 0) & (lengths <= MAX_WORD_LENGTH)
    trie, cells = build_trie(folded.select(usable))
    order = np.lexsort((listed.costs[usable], cells))
    cheapest = order[np.diff(cells[order], prepend=-1) != 0]
    entries = np.flatnonzero(usable)[cheapest]

    names = [listed.classes[entry] for entry in entries.tolist()]
    masses = dict.fromkeys(names, 0.0)
    for name, cost in zip(names, listed.costs[entries].tolist(), strict=True):
        masses[name] += 0.6**cost
    room = CLASS_MASK + 1 - len(_FIXED_CLASSES)
    common = sorted(masses, key=lambda name: -masses[name])[:room]
    numbers = {name: number for number, name in enumerate(common, len(_FIXED_CLASSES))}
    classes = np.array([numbers.get(name, _OTHER) for name in names], np.int64)

    set_values(trie, cells[cheapest], _values(listed.costs[entries], classes))
    unknown = _values(np.full(FIELD_MASK + 1, _UNKNOWN_COST), _UNKNOWN)
    runs = _values(np.full(KATAKANA + 1, _RUN_COST), _RUN)
    return Dictionary(trie, unknown, runs), [*_FIXED_CLASSES, *common]


def _values(costs: Array, classes: Array | int) -> Array:
    costs = np.clip(np.rint(costs), 1, MAX_COST).astype(np.int64)
    rarities = np.searchsorted(_RARITY_BOUNDS, costs, side="right")
    return (costs << VALUE_COST_SHIFT | rarities << RARITY_SHIFT | classes).astype(np.uint32)
