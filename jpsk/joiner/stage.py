"""The stage that gives a tagged batch its long words."""

import numpy as np

from jpsk.joiner.classes import tagging_of
from jpsk.joiner.joining import join_tokens
from jpsk.joiner.model import JoinerModel
from jpsk.joiner.tokens import width_for
from jpsk.trees.batch import Batch, LongWords
from jpsk.trees.records import SENTENCE, TOKEN


class JoinerStage:
    Model = JoinerModel

    def __init__(self, model: JoinerModel) -> None:
        self.model = model

    def __call__(self, batch: Batch) -> LongWords:
        text, sentences, tokens, pool = batch.codes, batch.sentences, batch.tokens, batch.strings
        engine, (tags, tagging) = self.model.engine_for(width_for(batch)), tagging_of(batch.tags)
        rows, firsts = np.empty(len(sentences), SENTENCE), np.empty(len(tokens) + 1, np.int64)
        # After the pool, each of a token's strings and its surface are copied at most three times.
        words, strings = np.empty(len(tokens), TOKEN), np.empty(4 * len(pool) + 3 * len(text), "u4")
        out = rows, firsts, words, strings
        count, size = join_tokens(
            engine, tagging, text, sentences, tokens, pool, batch.bunsetsu, out
        )
        long = batch.with_tokens(rows, words[:count], tags, strings[:size])
        return LongWords(long, firsts[: count + 1])
