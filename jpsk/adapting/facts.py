"""An analysis as separate facts, each of which a file may state, correct or leave open.

Facts are placed by offsets in the text, so they compare across different cuts and bunsetsu.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from jpsk.pipeline import Pipeline
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.packing import unpack_all

CUT, TAG, READING, BUNSETSU, HEAD, LABEL, ENTITY = LAYERS = (
    "cuts", "tags", "readings", "bunsetsu", "heads", "labels", "entities",
)  # fmt: skip
NO_ENTITY = ""


class Key(NamedTuple):
    """What a fact is about, and so what its value is.

    CUT, BUNSETSU   the gap at `start`              whether one begins there
    TAG             the word from `start` to `end`  the fields of `tag_of`
    READING         likewise                        its reading
    HEAD, LABEL     the bunsetsu that ends at `start`   where its head ends, and the link's label
    ENTITY          the span from `start` to `end`  its label, or NO_ENTITY
    """

    layer: str
    start: int
    end: int = 0


Facts = dict[Key, Any]


def analyses(pipeline: Pipeline, texts: Iterable[str], entities: bool = False) -> list[Annotation]:
    """One for each text, none of which begins with white space."""
    layers = [ENTITY] if entities else []
    return [each for batch in pipeline.batches(texts, False) for each in unpack_all(batch, layers)]


def tag_of(word: Word) -> tuple[str, ...]:
    return *word.tag, word.base, word.lemma or word.base


def gap_facts(layer: str, text: str, starts: Iterable[int]) -> Facts:
    """For each gap between two characters other than white space, and at each of the `starts`."""
    solid = [not character.isspace() for character in text]
    gaps = [at for at in range(1, len(text)) if solid[at] and (solid[at - 1] or layer != CUT)]
    begins = set(starts)
    return {Key(layer, at): at in begins for at in gaps}


def links_of(tree: Annotation) -> Iterator[tuple[int, int, str]]:
    """The end of each bunsetsu that has a head to its right, that head's end, and the label."""
    ends = [end for _, end in tree.chunk_spans()]
    for index, chunk in enumerate(tree.chunks):
        if index < chunk.head < len(ends):
            yield ends[index], ends[chunk.head], chunk.label


def tree_facts(tree: Annotation) -> Facts:
    if not tree.chunks:
        return {}
    facts = gap_facts(BUNSETSU, tree.text, (start for start, _ in tree.chunk_spans()))
    for end, head, label in links_of(tree):
        facts[Key(HEAD, end)] = head
        if label:
            facts[Key(LABEL, end)] = label
    return facts


def facts_of(analysis: Annotation) -> Facts:
    """All that one of jpsk's own analyses says."""
    facts = gap_facts(CUT, analysis.text, (word.start for word in analysis.words))
    for word in analysis.words:
        facts[Key(TAG, word.start, word.end)] = tag_of(word)
        facts[Key(READING, word.start, word.end)] = word.reading
    facts |= {Key(ENTITY, start, end): label for start, end, label in analysis.entities}
    return facts | tree_facts(analysis)


def holds(key: Key, value: Any, facts: Facts) -> bool:
    return bool(facts.get(key, NO_ENTITY if key.layer == ENTITY else None) == value)


def described(text: str, key: Key, value: Any) -> str:
    """A fact in a few words, with the text around it."""
    layer, start, end = key
    before, after = text[max(start - 6, 0) : start], text[start : start + 6]
    if layer in (CUT, BUNSETSU):
        name = "cut" if layer == CUT else "bunsetsu boundary"
        return f"{'a' if value else 'no'} {name} at {before}|{after}"
    if layer == HEAD:
        return f"the link …{before} → …{text[max(value - 6, start) : value]}"
    if layer == LABEL:
        return f"the label {value} on …{before}"
    if layer == TAG:
        return f"{text[start:end]} as {','.join(dict.fromkeys(filter(None, value)))}"
    if layer == READING:
        return f"{text[start:end]} read {value}"
    return f"{text[start:end]} as {value or 'no entity'}"
