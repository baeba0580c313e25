"""Long words without their tags, as a `Segmenter` gives them."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from jpsk.jit import Array, jit_in_place, specialized
from jpsk.kernel.runs import copy_run
from jpsk.pipeline import Pipeline
from jpsk.segmenter.cutting import ends_line
from jpsk.text.codes import from_codes, to_codes
from jpsk.text.strings import BOM
from jpsk.trees.records import TOKEN, picker, rows_of

_SPACE, _LINE_FEED = b" \n"
_unpack_spans = picker(TOKEN, ("start", "end"))
_LIKE_BOM = "\u2060"  # stands in for one inside the text, which a line's start must not drop


class LongCutter:
    """Stands in for the segmenter's stage. Its pipeline must reach the tagger."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline

    def _words(self, lines: str) -> Iterator[tuple[Array, int]]:
        """Each batch's long words, and its offset. A line is read alike whatever is around it."""
        texts = lines.replace(BOM, _LIKE_BOM).replace("\r", "\n").split("\n")
        starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        pipeline = self.pipeline
        for batch in pipeline.batches(texts) if len(texts) > 1 else pipeline.batches_of(texts[0]):
            ((line, origin),) = rows_of(batch.sentences[:1], "document", "origin")
            yield batch.long_words.batch.tokens, starts[line] - origin

    def words_of_line(self, line: str) -> list[str]:
        if lent := self.pipeline.lent_tokens(line, True):
            return [line[start:end] for start, end in _unpack_spans(lent[1])]
        return self.wakati(line).split()

    def bounds(self, lines: str) -> tuple[Array, Array]:
        """Where the words start, and where they end."""
        starts, ends = [], []
        for words, offset in self._words(lines):
            starts.append(words["start"] + np.int64(offset))
            ends.append(words["end"] + np.int64(offset))
        return np.concatenate(starts), np.concatenate(ends)

    def wakati(self, lines: str) -> str:
        return from_codes(self.wakati_codes(to_codes(lines)))

    def wakati_codes(self, text: Array) -> Array:
        out = np.empty(2 * len(text), np.uint32)
        size = done = 0
        for words, offset in self._words(from_codes(text)):
            size, done = _put_words(text, done, words, offset, out, size)
        return out[: _put_line_ends(text, done, len(text), out, size) if done < len(text) else size]


@jit_in_place
def _put_line_ends(text: Array, place: int, stop: int, out: Array, size: int) -> int:
    for at in range(place, stop):
        if ends_line(text, at):
            out[size] = _LINE_FEED
            size += 1
    return size


@specialized
@jit_in_place
def _put_words(
    text: Array, done: int, words: Array, offset: int, out: Array, size: int
) -> tuple[int, int]:
    """Go on from text[done] and out[size], and return how far each has come."""
    for word in words:
        start, end = word["start"] + offset, word["end"] + offset
        size = _put_line_ends(text, done, start, out, size)
        if size and out[size - 1] != _LINE_FEED:
            out[size] = _SPACE
            size += 1
        size, done = copy_run(out, size, text, start, end - start), end
    return size, done
