"""The analysis of a batch of text, as flat arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jpsk.trees.annotation import LABELS, Annotation, Chunk, Word
from jpsk.trees.codes import from_codes, to_codes
from jpsk.trees.tags import Tag, TagSet

# `start` and `end` index Forest.text. The base form is strings[base:reading], and the reading
# is strings[reading:strings_end].
TOKEN = np.dtype(
    [(name, "i4") for name in ("start", "end", "tag", "base", "reading", "strings_end")]
)
# Tokens are numbered through the forest; `head` counts from the sentence's first bunsetsu, and
# is -1 at the root. `label` indexes LABELS. `score` is the margin of the decision to attach.
BUNSETSU = np.dtype(
    [(name, "i4") for name in ("first_token", "token_stop", "content", "function", "head", "label")]
    + [("probability", "f4"), ("score", "f4")]
)
# An offset in Forest.text, less `origin`, is the offset in the caller's own string, which is
# number `document` of those given. A blank text is a sentence with no tokens.
SENTENCE = np.dtype(
    [(name, "i4") for name in ("first_token", "token_stop", "first_bunsetsu", "bunsetsu_stop")]
    + [("origin", "i8"), ("document", "i8")]
)


@dataclass(frozen=True, eq=False)
class Forest:
    """Sentences, their bunsetsu and their tokens. Text that is only tagged has no bunsetsu."""

    text: str
    tags: TagSet
    strings: NDArray[np.uint32]
    tokens: NDArray[Any]
    bunsetsu: NDArray[Any]
    sentences: NDArray[Any]

    @cached_property
    def string_pool(self) -> str:
        return from_codes(self.strings)

    @cached_property
    def token_bounds(self) -> tuple[list[int], list[int]]:
        """The tokens' starts and ends as lists, which Python indexes fastest."""
        return self.tokens["start"].tolist(), self.tokens["end"].tolist()

    @cached_property
    def texts_and_heads(self) -> tuple[list[str], list[int]]:
        """What nearly every user reads of a bunsetsu."""
        text, tokens, bunsetsu = self.text, self.tokens, self.bunsetsu
        starts = tokens["start"][bunsetsu["first_token"]].tolist()
        ends = tokens["end"][bunsetsu["token_stop"] - 1].tolist()
        return [text[a:b] for a, b in zip(starts, ends, strict=True)], bunsetsu["head"].tolist()

    @cached_property
    def bunsetsu_columns(self) -> dict[str, list[Any]]:
        return {name: self.bunsetsu[name].tolist() for name in BUNSETSU.names or ()}

    @classmethod
    def from_annotations(cls, annotations: Iterable[Annotation]) -> "Forest":
        """One sentence, and one document, for each annotation."""
        texts: list[str] = []
        strings: list[str] = []
        tags: dict[Tag, int] = {}
        tokens: list[tuple[int, ...]] = []
        bunsetsu: list[tuple[float, ...]] = []
        sentences = []
        origin = pool_size = 0
        for document, (text, words, chunks, _) in enumerate(annotations):
            first, first_bunsetsu = len(tokens), len(bunsetsu)
            for start, end, tag, base, reading in words:
                base = base or text[start:end]
                strings += base, reading
                bounds = pool_size, pool_size + len(base), pool_size + len(base) + len(reading)
                pool_size = bounds[-1]
                number = tags.setdefault(tag, len(tags))
                tokens.append((origin + start, origin + end, number, *bounds))
            stops = [chunk.first_word for chunk in chunks[1:]] + [len(words)]
            for chunk, stop in zip(chunks, stops, strict=False):
                content = max(chunk.content_word, chunk.first_word)
                places = chunk.first_word, stop, content, max(chunk.function_word, content)
                link = chunk.head, LABELS.index(chunk.label), chunk.probability, chunk.score
                bunsetsu.append((*(first + place for place in places), *link))
            sentences.append((first, len(tokens), first_bunsetsu, len(bunsetsu), origin, document))
            texts.append(text)
            origin += len(text) + 1
        return cls(
            "\n".join(texts),
            TagSet(tags),
            to_codes("".join(strings)).copy(),
            np.array(tokens, TOKEN),
            np.array(bunsetsu, BUNSETSU),
            np.array(sentences, SENTENCE),
        )

    def annotation(self, sentence: int) -> Annotation:
        """One sentence as plain values, with offsets from its own first token."""
        first, stop, first_bunsetsu, bunsetsu_stop, _, _ = self.sentences[sentence].item()
        rows = self.tokens[first:stop].tolist()
        if not rows:
            return Annotation("", ())
        origin, pool, tags = rows[0][0], self.string_pool, self.tags.tags
        words = tuple(
            Word(start - origin, end - origin, tags[tag], pool[base:reading], pool[reading:after])
            for start, end, tag, base, reading, after in rows
        )
        chunks = tuple(
            Chunk(token - first, head, LABELS[label], p, score, content - first, function - first)
            for token, _, content, function, head, label, p, score in self.bunsetsu[
                first_bunsetsu:bunsetsu_stop
            ].tolist()
        )
        return Annotation(self.text[origin : rows[-1][1]], words, chunks)
