"""The stage that cuts a batch's text into words."""

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon.user_words import UserLexicon
from jpsk.segmenter.cutting import locate_words, write_wakati
from jpsk.segmenter.model import SegmenterModel
from jpsk.text.codes import from_codes, to_codes
from jpsk.text.units import FoldedWords, Words
from jpsk.trees.batch import Batch


class SegmenterStage:
    Model = SegmenterModel

    def __init__(self, model: SegmenterModel, user_words: UserLexicon) -> None:
        self.model, self.user_words = model, user_words

    def __call__(self, batch: Batch) -> Batch:
        room = len(batch.codes) + 1
        starts, ends, offsets, keys = map(np.empty, [room] * 4, [np.int64] * 4)
        folded = FoldedWords(np.empty(room, np.uint32), np.empty(room, np.uint32), offsets, keys)
        words = Words(starts, ends, folded)
        count = locate_words(self.model.cutter(), self.user_words.trie, batch.codes, words)
        batch.words = words.first(count)
        return batch

    def wakati(self, lines: str) -> str:
        """The same words written straight out with spaces between, which needs no batch."""
        return from_codes(self.wakati_codes(lines))

    def wakati_codes(self, lines: str) -> Array:
        out = np.empty(2 * len(lines), np.uint32)
        size = write_wakati(self.model.cutter(), self.user_words.trie, to_codes(lines), out)
        return out[:size]
