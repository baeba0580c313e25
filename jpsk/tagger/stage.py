"""The stage that gives each word of a batch its tag, base form and reading."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon.entries import lexicon, unidic_tags
from jpsk.lexicon.user_words import UserLexicon
from jpsk.readings.reading import read_tokens
from jpsk.tagger.amending import amend_tokens
from jpsk.tagger.choosing import BEAM, choose_entries
from jpsk.tagger.extras import new_extras
from jpsk.tagger.filling import fill_tokens
from jpsk.tagger.model import TaggerModel
from jpsk.text.units import Words
from jpsk.trees.batch import Batch
from jpsk.trees.records import TOKEN

STRINGS_PER_CHARACTER = 8  # enough for all but tables of numbers and long user words


class Tagged(NamedTuple):
    """A row for each word."""

    tokens: Array
    beams: Array
    settled: Array  # whether its reading was settled with no choice among rivals

    @classmethod
    def room_for(cls, count: int) -> Tagged:
        beams = np.empty((count, BEAM), np.int64)
        return cls(np.empty(count, TOKEN), beams, np.empty(count, np.bool_))


class TaggerStage:
    Model = TaggerModel

    def __init__(self, model: TaggerModel, user_words: UserLexicon) -> None:
        self.model, self._extras = model, new_extras(model, user_words)

    def __call__(self, batch: Batch) -> Batch:
        self.add_tokens(batch)
        return batch

    def add_tokens(self, batch: Batch) -> Array:
        """Return `Tagged.settled`."""
        fill, out = self.filler(), Tagged.room_for(len(batch.words.starts))
        given = batch.codes, batch.words, batch.sentences, batch.order, out
        strings = np.empty(STRINGS_PER_CHARACTER * (len(batch.codes) + 8), np.uint32)
        while (size := fill(*given, strings)) > len(strings):
            strings = np.empty(2 * size, np.uint32)
        batch.tokens, batch.tags, batch.strings = out.tokens, unidic_tags(), strings[:size]
        return out.settled

    def filler(self) -> Callable[..., int]:
        """This thread's tagger. It returns the strings' length; if they lack room, it failed."""
        known, extras = lexicon(), self._extras
        guesser, chooser, reader, amender = self.model.compiled()

        def fill(
            text: Array, words: Words, sentences: Array, order: Array, out: Tagged, strings: Array
        ) -> int:
            tokens, beams, settled = out
            room = choose_entries(
                known, extras, guesser, chooser, words, sentences, order, beams, tokens
            )
            if room > len(strings):
                return room
            size = fill_tokens(known, extras, text, words, tokens, settled, strings)
            size = read_tokens(
                known, reader, words.folded, sentences, tokens, settled, strings, size
            )
            if amender is None:
                return size
            return amend_tokens(amender, words.folded, sentences, tokens, strings, size)

        return fill
