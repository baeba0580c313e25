"""`jpsk parse -I1` and `-I2`: parsing MeCab's or CaboCha's output as it arrives."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from jpsk.cli.streaming import Lines
from jpsk.errors import InputError

if TYPE_CHECKING:
    from jpsk.pipeline import Pipeline
    from jpsk.trees.annotation import Annotation
    from jpsk.trees.batch import Batch

_SENTENCES_AT_ONCE = 500


def layer_batches(pipeline: "Pipeline", pieces: Iterable[Lines], layer: int) -> Iterator["Batch"]:
    """One tree for each EOS. All that precedes a malformed sentence comes before the error."""
    from jpsk.formats.layer_parsing import parse_layer

    done = 0
    for source, pieces_of_file in groupby(pieces, lambda piece: piece.source):
        for sentences in _groups(pieces_of_file, source, layer):
            batch = parse_layer(pipeline, sentences, keep_bunsetsu=layer > 1)
            batch.sentences["document"] += done
            done += len(sentences)
            yield batch


def _groups(pieces: Iterable[Lines], source: str, layer: int) -> Iterator[list["Annotation"]]:
    from jpsk.formats.layers import read_chunked, read_tagged

    unread: deque[str] = deque()

    def lines() -> Iterator[str]:
        for piece in pieces:
            unread.extend(piece.text[:-1].split("\n"))
            while unread:
                yield unread.popleft()

    waiting = []
    try:
        for sentence in (read_chunked if layer > 1 else read_tagged)(lines(), source):
            waiting.append(sentence)
            if len(waiting) == _SENTENCES_AT_ONCE or not unread:  # a pipe may await the answer
                yield waiting
                waiting = []
    except InputError:
        yield from filter(None, [waiting])
        raise
    yield from filter(None, [waiting])
