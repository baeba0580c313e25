"""The stage that cuts a batch's text into words."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from jpsk.jit import Array
from jpsk.lexicon.user_words import UserLexicon
from jpsk.segmenter.cutting import locate_words, write_wakati
from jpsk.segmenter.model import SegmenterModel
from jpsk.text.codes import ShortText, from_codes, to_codes
from jpsk.text.units import Words
from jpsk.threads import PerThread
from jpsk.trees.batch import Batch


class SegmenterStage:
    Model = SegmenterModel

    def __init__(self, model: SegmenterModel, user_words: UserLexicon) -> None:
        self.model, self.user_words = model, user_words
        self._short = PerThread()

    def __call__(self, batch: Batch) -> Batch:
        words = Words.room_for(len(batch.codes))
        batch.words = words.first(self.locator()(batch.codes, words))
        return batch

    def locator(self) -> Callable[[Array, Words], int]:
        """`locate_words` for this thread."""
        return partial(locate_words, self.model.cutter(), self.user_words.trie)

    def wakati(self, lines: str) -> str:
        """The same words written straight out with spaces between, which needs no batch."""
        if len(lines) > ShortText.LONGEST:
            return from_codes(self.wakati_codes(to_codes(lines)))
        cutter, trie, codes, out, written = self._short.value or self._short.get(self._for_short)
        return from_codes(written[: write_wakati(cutter, trie, codes(lines), out)])

    def _for_short(self) -> tuple[Any, ...]:
        out = np.empty(2 * ShortText.LONGEST, np.uint32)
        return self.model.cutter(), self.user_words.trie, ShortText().codes, out, out.data

    def wakati_codes(self, lines: Array) -> Array:
        out = np.empty(2 * len(lines), np.uint32)
        size = write_wakati(self.model.cutter(), self.user_words.trie, lines, out)
        return out[:size]
