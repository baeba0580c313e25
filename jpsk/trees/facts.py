"""A sentence's entities and frames as users get them."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from jpsk.trees.results import Bunsetsu, Sentence
    from jpsk.trees.tokens import Token


class Entity(NamedTuple):
    """A name, date, time or amount. `start` and `end` are code points in the caller's string."""

    text: str
    start: int
    end: int
    label: str
    tokens: tuple["Token", ...]


class Argument(NamedTuple):
    """A long word that takes part in a predicate, and its case: ガ, ヲ, ニ and so on."""

    case: str
    text: str
    start: int
    end: int
    bunsetsu: "Bunsetsu"


class Frame(NamedTuple):
    """A predicate in its base form, and its arguments."""

    predicate: str
    bunsetsu: "Bunsetsu"
    negated: bool
    voice: str
    arguments: tuple[Argument, ...]


def _placed(sentence: "Sentence", span: Any) -> tuple[str, int, int]:
    """The text of a span of the batch, and its offsets for the caller."""
    batch, start, end = sentence._batch, span.start, span.end
    if len(batch.breaks):
        start, end = (int(each[0]) for each in batch.with_breaks(*np.array([[start], [end]])))
    return batch.text[span.start : span.end], start - sentence._origin, end - sentence._origin


def entities_of(sentence: "Sentence") -> tuple[Entity, ...]:
    entities, first = [], 0
    for entity in sentence._share("entities"):
        (text, start, end), tokens = _placed(sentence, entity), sentence.tokens
        while first < len(tokens) and tokens[first].end <= start:
            first += 1
        stop = first
        while stop < len(tokens) and tokens[stop].start < end:
            stop += 1
        entities.append(Entity(text, start, end, entity.label, tokens[first:stop]))
    return tuple(entities)


def frames_of(sentence: "Sentence") -> tuple[Frame, ...]:
    bunsetsu = sentence.bunsetsu
    return tuple(
        Frame(
            frame.predicate,
            bunsetsu[frame.bunsetsu],
            frame.negated,
            frame.voice,
            tuple(
                Argument(each.case, *_placed(sentence, each), bunsetsu[each.bunsetsu])
                for each in frame.arguments
            ),
        )
        for frame in sentence._share("frames")
    )
