"""The user's words that carry a class, which overrule a model's entities."""

from collections.abc import Callable

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon.trie import find_words
from jpsk.lexicon.user_words import UserLexicon
from jpsk.text.characters import SPACE
from jpsk.text.units import FoldedWords, read_units
from jpsk.trees.batch import Batch, bundled_stage
from jpsk.trees.layers import Entities
from jpsk.trees.records import ENTITY, records_of


class ListedEntities:
    """A stage around another. With None for that, the bundled model is loaded when first needed."""

    def __init__(self, user: UserLexicon, stage: Callable[[Batch], Entities] | None) -> None:
        cells = zip(user.cells.tolist(), user.forms, strict=True)
        classes = {cell: word.entity for cell, (word, _) in cells if word.entity}  # the last wins
        self._stage, self._trie, self._labels = stage, user.trie, sorted(set(classes.values()))
        self._classes = np.full(len(user.trie.cells), -1)
        self._classes[list(classes)] = np.searchsorted(self._labels, list(classes.values()))

    def __call__(self, batch: Batch) -> Entities:
        rows, _, labels = (self._stage or bundled_stage("entities"))(batch)
        labels = tuple(dict.fromkeys([*labels, *self._labels]))
        classes = self._classes[find_words(self._trie, _folded_tokens(batch))]
        tokens, numbers = batch.tokens[classes >= 0], np.array([*map(labels.index, self._labels)])
        spans = {"start": tokens["start"], "end": tokens["end"]}
        listed = records_of(ENTITY, {**spans, "label": numbers[classes[classes >= 0]]})
        before = tokens["end"].searchsorted(rows["start"], "right")
        is_clear = before == tokens["start"].searchsorted(rows["end"])
        return in_sentences(batch, np.insert(listed, before[is_clear], rows[is_clear]), labels)


def in_sentences(batch: Batch, rows: Array, labels: tuple[str, ...]) -> Entities:
    """The layer of some ENTITY records, which are in the order of the text."""
    bounds = np.full(len(batch.sentences) + 1, len(rows))
    last_tokens = batch.tokens["end"].searchsorted(rows["end"])
    bounds[:-1] = last_tokens.searchsorted(batch.sentences["first_token"])
    return Entities(rows, bounds, labels)


def _folded_tokens(batch: Batch) -> FoldedWords:
    """With no keys, which a trie does not read."""
    codes, kinds, starts = read_units(batch.text)
    solid = kinds != SPACE
    offsets = starts[:-1][solid].searchsorted(np.append(batch.tokens["start"], len(batch.text)))
    return FoldedWords(codes[solid], kinds[solid], offsets, offsets[:0])
