"""Long words without their tags, as a `Segmenter` gives them."""

from collections.abc import Iterable

import numpy as np

from jpsk.jit import Array, jit_in_place, specialized
from jpsk.kernel.runs import copy_run
from jpsk.pipeline import Pipeline
from jpsk.text.codes import from_codes, to_codes
from jpsk.trees.batch import Batch

_SPACE, _LINE_FEED, _RETURN = b" \n\r"


class LongCutter:
    """Stands in for the segmenter's stage. Its pipeline must reach the tagger."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline

    def _batches(self, lines: str) -> Iterable[Batch]:
        # Past the very start, U+FEFF is a character like any other; the space keeps it so.
        return self.pipeline.batches_of(f" {lines}")

    def bounds(self, lines: str) -> tuple[Array, Array]:
        """Where the words start, and where they end."""
        starts, ends = [], []
        for batch in self._batches(lines):
            words, origin = batch.long_words.batch.tokens, batch.sentences["origin"][0] + 1
            starts.append(words["start"] - origin)
            ends.append(words["end"] - origin)
        return np.concatenate(starts), np.concatenate(ends)

    def wakati(self, lines: str) -> str:
        return from_codes(self.wakati_codes(lines))

    def wakati_codes(self, lines: str) -> Array:
        text, out = to_codes(lines), np.empty(2 * len(lines), np.uint32)
        size = done = 0
        for batch in self._batches(lines):
            words = batch.long_words.batch.tokens
            size, done = _put_words(text, done, batch.sentences, words, out, size)
        return out[: _put_line_ends(text, done, len(text), out, size) if done < len(text) else size]


@jit_in_place
def _put_line_ends(text: Array, place: int, stop: int, out: Array, size: int) -> int:
    for at in range(place, stop):
        follows_return = at > 0 and text[at - 1] == _RETURN
        if text[at] == _RETURN or (text[at] == _LINE_FEED and not follows_return):
            out[size] = _LINE_FEED
            size += 1
    return size


@specialized
@jit_in_place
def _put_words(
    text: Array, done: int, sentences: Array, words: Array, out: Array, size: int
) -> tuple[int, int]:
    """Go on from text[done] and out[size], and return how far each has come."""
    origin = sentences[0]["origin"] + 1
    for word in words:
        start, end = word["start"] - origin, word["end"] - origin
        size = _put_line_ends(text, done, start, out, size)
        if size and out[size - 1] != _LINE_FEED:
            out[size] = _SPACE
            size += 1
        size, done = copy_run(out, size, text, start, end - start), end
    return size, done
