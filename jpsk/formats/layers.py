"""CaboCha's input layers, read as a stream. Each word's tag keeps the fields that it came with."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from jpsk.formats.ipadic import with_unidic_tags
from jpsk.formats.readers.blocks import up_to_eos
from jpsk.formats.readers.cabocha import read_sentence
from jpsk.formats.readers.draft import MalformedError
from jpsk.formats.readers.registry import Reader
from jpsk.trees.annotation import Annotation, Chunk
from jpsk.trees.batch import Batch
from jpsk.trees.packing import pack, unpack_all

if TYPE_CHECKING:
    from jpsk.pipeline import Pipeline


def read_tagged(lines: Iterable[str], source: str = "input") -> Iterator[Annotation]:
    """-I1: MeCab's output. A lone EOS is a sentence with no words; bunsetsu lines are ignored."""
    return Reader(up_to_eos, _tagged).read_all(lines, source)


def read_chunked(lines: Iterable[str], source: str = "input") -> Iterator[Annotation]:
    """-I2: the lattice format, whose heads are ignored."""
    return Reader(up_to_eos, _chunked, has_heads=False).read_all(lines, source)


def _tagged(lines: list[str]) -> Annotation:
    return read_sentence(lines, keep_fields=True)._replace(chunks=())


def _chunked(lines: list[str]) -> Annotation:
    annotation = read_sentence(lines, keep_fields=True)
    if annotation.words and not annotation.chunks:
        raise MalformedError("no bunsetsu lines such as '* 0 -1D'; for MeCab's output use -I1")
    return annotation._replace(chunks=tuple(Chunk(chunk.first_word) for chunk in annotation.chunks))


def parse_layer(pipeline: "Pipeline", sentences: list[Annotation], keep_bunsetsu: bool) -> Batch:
    """One tree for each sentence, with exactly the words that it came with."""
    known = list(map(with_unidic_tags, sentences)) if pipeline.reads_raw_text else sentences
    batch = pipeline.parse_given(known, keep_bunsetsu, shown=sentences)
    if len(batch.tokens) == sum(len(sentence.words) for sentence in sentences):
        return batch
    return pack(map(_with_spaces, sentences, unpack_all(batch)))


def _with_spaces(given: Annotation, parsed: Annotation) -> Annotation:
    """The given sentence with the tree that was found without its words of white space."""
    solid = [number for number, word in enumerate(given.surfaces()) if not word.isspace()]
    starts = [solid[chunk.first_word] for chunk in parsed.chunks]
    firsts = [chunk.first_word for chunk in given.chunks] or [0, *starts[1:]][: len(given.words)]
    places = [bisect_right(firsts, start) - 1 for start in starts]
    # A given bunsetsu of white space depends on the next, and so does the root before one.
    heads = [*range(1, len(firsts)), -1]
    chunks = list(map(Chunk, firsts, heads))
    for chunk, place in zip(parsed.chunks, places, strict=True):
        chunks[place] = chunk._replace(
            first_word=firsts[place],
            head=places[chunk.head] if chunk.head >= 0 else heads[place],
            content_word=solid[chunk.content_word],
            function_word=solid[chunk.function_word],
        )
    return given._replace(chunks=tuple(chunks))
