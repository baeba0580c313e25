"""The stage that gives each word of a batch its tag, base form and reading."""

import numpy as np

from jpsk.lexicon.entries import lexicon, unidic_tags
from jpsk.lexicon.user_words import UserLexicon
from jpsk.tagger.choosing import BEAM, choose_entries
from jpsk.tagger.extras import new_extras
from jpsk.tagger.filling import fill_tokens
from jpsk.tagger.model import TaggerModel
from jpsk.trees.batch import Batch
from jpsk.trees.records import TOKEN


class TaggerStage:
    Model = TaggerModel

    def __init__(self, model: TaggerModel, user_words: UserLexicon) -> None:
        self.model, self._extras = model, new_extras(model, user_words)

    def __call__(self, batch: Batch) -> Batch:
        words, entries = batch.words, (lexicon(), self._extras)
        tokens = np.empty(len(words.starts), TOKEN)
        beams = np.empty((len(tokens), BEAM), np.int64)
        room = choose_entries(
            *entries, *self.model.compiled(), words, batch.sentences, batch.order, beams, tokens
        )
        strings = np.empty(room, np.uint32)
        size = fill_tokens(*entries, batch.codes, words, tokens, strings)
        batch.tokens, batch.tags, batch.strings = tokens, unidic_tags(), strings[:size]
        return batch
