"""A sentence as plain values: what readers of corpora and of our own output return."""

from collections.abc import Iterable
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

from jpsk.trees.tags import Tag

LABELS = "DPAI"  # plain, coordination, apposition, incomplete coordination


class Word(NamedTuple):
    start: int  # offsets in the annotation's text
    end: int
    tag: Tag = Tag("")
    base: str = ""
    reading: str = ""


class Chunk(NamedTuple):
    """A bunsetsu. It runs up to the first word of the next."""

    first_word: int
    head: int = -1  # -1 at the root
    label: str = "D"
    probability: float = 1.0
    score: float = 0.0
    content_word: int = -1  # indices in the sentence's words; -1 where the source has none
    function_word: int = -1


class Annotation(NamedTuple):
    text: str
    words: tuple[Word, ...]
    chunks: tuple[Chunk, ...] = ()  # empty where the source has no bunsetsu
    comment: str = ""  # the source's header, such as KNP's "S-ID:… 括弧位置:2"

    def surfaces(self) -> list[str]:
        return [self.text[word.start : word.end] for word in self.words]

    def without_spaces(self) -> "Annotation":
        """The same without words that are only white space, which some corpora have."""
        solid = [not surface.isspace() and surface != "" for surface in self.surfaces()]
        if all(solid):
            return self
        numbers = list(accumulate(solid, initial=0))
        firsts = [numbers[chunk.first_word] for chunk in self.chunks]
        kept = [first < stop for first, stop in pairwise([*firsts, numbers[-1]])]
        places = list(accumulate(kept, initial=0))
        last = places[-1] - 1
        chunks = tuple(
            Chunk(first, min(places[chunk.head], last) if places[index] < last else -1, chunk.label)
            for index, (chunk, first) in enumerate(zip(self.chunks, firsts, strict=True))
            if kept[index]
        )
        return self._replace(words=tuple(compress(self.words, solid)), chunks=chunks)

    def solid_spans(self, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """Spans counted in characters other than white space, as the metrics compare them."""
        solid = list(accumulate((not character.isspace() for character in self.text), initial=0))
        return [(solid[start], solid[end]) for start, end in spans]

    def chunk_spans(self) -> list[tuple[int, int]]:
        """The start and end of each bunsetsu in `text`."""
        stops = [chunk.first_word for chunk in self.chunks[1:]] + [len(self.words)]
        return [
            (self.words[chunk.first_word].start, self.words[stop - 1].end)
            for chunk, stop in zip(self.chunks, stops, strict=False)
        ]
