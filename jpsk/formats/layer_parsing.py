"""Parsing the sentences that CaboCha's input layers hold."""

from bisect import bisect_right

from jpsk.formats.ipadic import with_unidic_tags
from jpsk.pipeline import Pipeline
from jpsk.trees.annotation import Annotation, Chunk
from jpsk.trees.batch import Batch
from jpsk.trees.packing import pack, unpack_all


def parse_layer(pipeline: Pipeline, sentences: list[Annotation], keep_bunsetsu: bool) -> Batch:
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
