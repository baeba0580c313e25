"""The stage that gives each word of a batch its tag, base form and reading."""

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon.entries import lexicon, unidic_tags
from jpsk.lexicon.user_words import UserLexicon
from jpsk.readings.reading import read_tokens
from jpsk.tagger.choosing import BEAM, choose_entries
from jpsk.tagger.extras import new_extras
from jpsk.tagger.filling import fill_tokens
from jpsk.tagger.model import TaggerModel
from jpsk.trees.batch import Batch
from jpsk.trees.records import TOKEN

_SPARE = 3  # for each character, which is enough for all but tables of numbers


class TaggerStage:
    Model = TaggerModel

    def __init__(self, model: TaggerModel, user_words: UserLexicon) -> None:
        self.model, self._extras = model, new_extras(model, user_words)

    def __call__(self, batch: Batch) -> Batch:
        self.add_tokens(batch, _SPARE * (len(batch.codes) + 16))
        return batch

    def add_tokens(self, batch: Batch, spare: int = 0) -> Array:
        """Return whether each token's reading was settled with no choice among rivals.

        `spare` is the room for the strings of tokens whose readings change.
        """
        words, known, extras = batch.words, lexicon(), self._extras
        guesser, chooser, reader = self.model.compiled()
        sentences, count = batch.sentences, len(words.starts)
        tokens, beams = np.empty(count, TOKEN), np.empty((count, BEAM), np.int64)
        room = choose_entries(
            known, extras, guesser, chooser, words, sentences, batch.order, beams, tokens
        )
        strings, settled = np.empty(room + spare, np.uint32), np.empty(count, np.bool_)
        size = fill_tokens(known, extras, batch.codes, words, tokens, settled, strings)
        size = read_tokens(known, reader, words.folded, sentences, tokens, settled, strings, size)
        if size > room + spare:
            return self.add_tokens(batch, 2 * size)
        batch.tokens, batch.tags, batch.strings = tokens, unidic_tags(), strings[:size]
        return settled
