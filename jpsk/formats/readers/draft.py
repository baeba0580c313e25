"""Building an annotation word by word, and checking it."""

from itertools import pairwise

from jpsk.trees.annotation import LABELS, Annotation, Chunk, Entity, Phrase, Word, WordLink
from jpsk.trees.tags import Tag

# What partial annotation has for a link that is not known. Only corrections may have these.
NO_HEAD, UNLABELLED = -1, ""


class MalformedError(ValueError):
    """A sentence that cannot be used. The caller adds the place."""


def head_in(written: str) -> int:
    return NO_HEAD if written == "?" else int(written)


def bad_line(expected: str, line: str) -> MalformedError:
    return MalformedError(f"expected {expected}, found {line[:60]!r}")


class Draft:
    def __init__(self) -> None:
        self.words: list[Word] = []
        self.chunks: list[Chunk] = []
        self.entities: list[Entity] = []
        self.phrases: list[Phrase] = []
        self._long_words: list[tuple[int, Word]] = []  # each with its first word's number
        self._pieces: list[str] = []
        self._length = 0

    def add_word(
        self,
        surface: str,
        tag: Tag,
        base: str = "",
        reading: str = "",
        link: WordLink | None = None,
        lemma: str = "",
    ) -> None:
        if not surface:
            raise MalformedError(f"word {len(self.words) + 1} is empty")
        start, lemma = self._length, "" if lemma == base else lemma
        self.add_gap(surface)
        self.words.append(Word(start, self._length, tag, base, reading, link, lemma))

    def begin_long_word(self, first: int, tag: Tag, base: str, reading: str, lemma: str) -> None:
        """It runs from the word of this number up to the next long word."""
        lemma = "" if lemma == base else lemma
        self._long_words.append((first, Word(0, 0, tag, base, reading, None, lemma)))

    def _placed_long_words(self) -> tuple[Word, ...]:
        if not self._long_words:
            return ()
        bounds = [first for first, _ in self._long_words] + [len(self.words)]
        if bounds[0] or any(first >= stop for first, stop in pairwise(bounds)):
            raise MalformedError("the long words do not hold all the words, in order")
        return tuple(
            word._replace(start=self.words[first].start, end=self.words[stop - 1].end)
            for (first, word), stop in zip(self._long_words, bounds[1:], strict=True)
        )

    def add_gap(self, gap: str) -> None:
        self._pieces.append(gap)
        self._length += len(gap)

    def mark_entity(self, mark: str) -> None:
        """Note the last word's tag in the BIO, BIOES or BILOU scheme, such as B-PERSON or O."""
        place, _, label = mark.partition("-")
        if not label:
            return
        word, entities = self.words[-1], self.entities
        is_next = entities and len(self.words) > 1 and entities[-1].end == self.words[-2].end
        if place in ("I", "L", "E") and is_next and entities[-1].label == label:
            entities[-1] = entities[-1]._replace(end=word.end)
        else:
            entities.append(Entity(word.start, word.end, label))

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def annotation(self, comment: str = "", settled: tuple[str, ...] = ()) -> Annotation:
        """The sentence, up to the end of its last word. Its heads are not checked."""
        words, chunks = self.words, self.chunks
        if chunks and chunks[0].first_word:
            raise MalformedError("words come before the first bunsetsu")
        stops = [chunk.first_word for chunk in chunks[1:]] + [len(words)]
        for index, (chunk, stop) in enumerate(zip(chunks, stops, strict=False)):
            if chunk.first_word >= stop:
                raise MalformedError(f"bunsetsu {index} has no words")
            if max(chunk.content_word, chunk.function_word) >= stop:
                raise MalformedError(f"the head word of bunsetsu {index} is outside it")
            if chunk.label not in (*LABELS, UNLABELLED):
                raise MalformedError(f"bunsetsu {index} has the unknown label {chunk.label!r}")
        text = self.text[: words[-1].end if words else 0]
        return Annotation(
            text,
            tuple(words),
            tuple(chunks),
            comment,
            tuple(self.entities),
            tuple(self.phrases),
            long_words=self._placed_long_words(),
            settled=settled,
        )


def tree_fault(chunks: list[Chunk] | tuple[Chunk, ...]) -> str:
    """Why these heads are not a head-final tree; empty if they are. Arcs may cross."""
    last = len(chunks) - 1
    for index, chunk in enumerate(chunks):
        if not -1 <= chunk.head <= last:
            return f"the head of bunsetsu {index} is {chunk.head}, which is out of range"
        if chunk.head == NO_HEAD and index < last:
            return f"bunsetsu {index} has no head, but is not the last"
        if chunk.label == UNLABELLED:
            return f"bunsetsu {index} has no label"
        if 0 <= chunk.head <= index:
            return f"the head of bunsetsu {index} is {chunk.head}, which is not to its right"
    return ""
