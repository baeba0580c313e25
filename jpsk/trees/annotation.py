"""A sentence as plain values: what readers of corpora and of our own output return."""

from collections.abc import Iterable
from itertools import accumulate, compress, pairwise
from typing import Any, NamedTuple

from jpsk.trees.tags import Tag

LABELS = "DPAI"  # plain, coordination, apposition, incomplete coordination
VOICES = "active", "passive", "causative", "causative-passive"


class WordLink(NamedTuple):
    """A word's place in a tree of Universal Dependencies."""

    head: int | None  # an index in the sentence's words; -1 at the root, and None if unknown
    relation: str = ""
    upos: str = ""


class Word(NamedTuple):
    start: int  # offsets in the annotation's text
    end: int
    tag: Tag = Tag("")
    base: str = ""
    reading: str = ""
    link: WordLink | None = None
    lemma: str = ""  # empty where it is the base form


class Chunk(NamedTuple):
    """A bunsetsu. It runs up to the first word of the next."""

    first_word: int
    head: int = -1  # -1 at the root
    label: str = "D"
    probability: float = 1.0
    score: float = 0.0
    content_word: int = -1  # indices in the sentence's words; -1 where the source has none
    function_word: int = -1


class Entity(NamedTuple):
    start: int  # offsets in the text, since an entity may be a part of a word: 米 in 訪米
    end: int
    label: str


class Argument(NamedTuple):
    case: str
    start: int  # offsets in the text
    end: int
    bunsetsu: int


class Frame(NamedTuple):
    predicate: str
    bunsetsu: int
    negated: bool = False
    voice: str = VOICES[0]
    arguments: tuple[Argument, ...] = ()


class Relation(NamedTuple):
    """One of KNP's <rel> tags: an argument of a predicate, or a link such as coreference."""

    kind: str  # a case such as ガ, or "=" and the like
    target: str  # as the corpus spells it
    sentence: str = ""  # the target's S-ID; empty if it is outside the text, as the author is
    phrase: int = -1  # an index in that sentence's phrases
    mode: str = ""  # AND, OR or ？: how it stands to the one before, if that is of the same kind


class Phrase(NamedTuple):
    """KNP's basic phrase: one content word, with the function words after it."""

    start: int
    end: int
    relations: tuple[Relation, ...] = ()


class Annotation(NamedTuple):
    text: str
    words: tuple[Word, ...]
    chunks: tuple[Chunk, ...] = ()  # empty where the source has no bunsetsu
    comment: str = ""  # the source's header, such as KNP's "S-ID:… 括弧位置:2"
    entities: tuple[Entity, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    has_words: bool = True  # if not, `words` are whole bunsetsu, or the whole of some raw prose
    long_words: tuple[Word, ...] = ()  # where the source has them beside its short units
    frames: tuple[Frame, ...] = ()
    settled: tuple[str, ...] = ()  # the layers that the source gives, even where they are empty

    def layer(self, kind: str) -> tuple[Any, ...] | None:
        """Its entities, frames or words' links ("ud"); None if the source does not say."""
        if kind == "ud":
            has_links = any(word.link for word in self.words) or not self.words
            return tuple(word.link or WordLink(None) for word in self.words) if has_links else None
        given: tuple[Any, ...] = getattr(self, kind)
        return given if given or kind in self.settled else None

    def surfaces(self) -> list[str]:
        return [self.text[word.start : word.end] for word in self.words]

    def without_spaces(self) -> Annotation:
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
            Chunk(
                first,
                min(places[chunk.head], last) if places[index] < last else -1,
                chunk.label,
                chunk.probability,
                chunk.score,
            )
            for index, (chunk, first) in enumerate(zip(self.chunks, firsts, strict=True))
            if kept[index]
        )
        words = (_renumbered(word, numbers, solid) for word in compress(self.words, solid))
        long_words = (word for word in self.long_words if self.text[word.start : word.end].strip())
        return self._replace(words=tuple(words), chunks=chunks, long_words=tuple(long_words))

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


def _renumbered(word: Word, numbers: list[int], is_kept: list[bool]) -> Word:
    if word.link is None or (head := word.link.head) is None or head < 0:
        return word
    return word._replace(link=word.link._replace(head=numbers[head] if is_kept[head] else None))
