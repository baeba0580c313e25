"""Bringing a file's records into the shape of jpsk's own sentences, to compare with those."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from jpsk.formats.readers.draft import NO_HEAD, tree_fault
from jpsk.formats.readers.edited import Edited
from jpsk.pipeline import Pipeline
from jpsk.trees.annotation import Chunk, Entity, Word


def trimmed(edited: Edited) -> Edited | None:
    """Without white space before its first word or after its last, as jpsk's own sentences are."""
    sentence = edited.sentence
    headless = tuple(chunk._replace(head=NO_HEAD) for chunk in sentence.chunks)
    solid = sentence._replace(chunks=headless).without_spaces()
    if len(solid.chunks) == len(headless):  # heads that are unknown or out of range stay so
        pairs = zip(solid.chunks, sentence.chunks, strict=True)
        solid = solid._replace(chunks=tuple(new._replace(head=old.head) for new, old in pairs))
    elif tree_fault(sentence.chunks):
        solid = solid._replace(chunks=tuple(it._replace(head=NO_HEAD) for it in solid.chunks))
    else:
        solid = sentence.without_spaces()
    if not solid.words:
        return None
    return _part(edited._replace(sentence=solid), 0, len(solid.words))


def by_sentence(pipeline: Pipeline, lines: Sequence[Edited]) -> Iterator[Edited]:
    """Some formats have a record for each line, whose sentences were analysed one by one."""
    starts: list[set[int]] = [set() for _ in lines]
    for batch in pipeline.batches(line.sentence.text for line in lines):
        for document, origin, first in batch.sentence_rows("document", "origin", "first_token"):
            starts[document].add(int(batch.tokens["start"][first]) - origin)
    for line, offsets in zip(lines, starts, strict=True):
        words, chunks = line.sentence.words, line.sentence.chunks
        firsts = [number for number, word in enumerate(words) if word.start in offsets]
        if chunks:
            firsts = _closing(chunks, set(firsts))
        for first, stop in pairwise([0, *filter(None, firsts), len(words)]):
            yield _part(line, first, stop)


def _closing(chunks: Sequence[Chunk], firsts: set[int]) -> list[int]:
    """Those of the first words that begin a bunsetsu which no arc passes, but the roots' own."""
    closing, reach = [], NO_HEAD
    for index, (chunk, following) in enumerate(pairwise(chunks), 1):
        if following.first_word in firsts and reach < index:
            closing.append(following.first_word)
        else:
            reach = max(reach, chunk.head)
    return closing


def _part(edited: Edited, first: int, stop: int) -> Edited:
    """From word `first` up to `stop`, which begin bunsetsu if there are any."""
    sentence = edited.sentence
    whole = sentence.text[sentence.words[first].start : sentence.words[stop - 1].end]
    text = whole.strip()
    if text == sentence.text:
        return edited
    shift = sentence.words[first].start + len(whole) - len(whole.lstrip())

    def moved[Span: (Word, Entity)](span: Span) -> Span:
        return span._replace(start=max(span.start - shift, 0), end=min(span.end - shift, len(text)))

    before = sum(chunk.first_word < first for chunk in sentence.chunks)
    chunks = [
        it._replace(first_word=it.first_word - first, head=max(it.head - before, NO_HEAD))
        for it in sentence.chunks
        if first <= it.first_word < stop
    ]
    if chunks and stop < len(sentence.words):
        chunks[-1] = chunks[-1]._replace(head=NO_HEAD)
    part = sentence._replace(
        text=text,
        words=tuple(map(moved, sentence.words[first:stop])),
        chunks=tuple(chunks),
        entities=tuple(it for it in map(moved, sentence.entities) if it.start < it.end),
    )
    return Edited(part, edited.place, frozenset(gap - shift for gap in edited.open_gaps))
