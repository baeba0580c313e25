"""A corpus's <rel> tags as arguments, and our bunsetsu as places among the corpus's own."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, sentences_in
from jpsk.jit import Array
from jpsk.pipeline import Pipeline
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch

_ID = re.compile(r"S-ID:(\S+)")
# Tags such as ノ, 修飾, 外の関係 and = are not cases of a predicate.
_CASE = re.compile("(?!ノ|トイウ)[ァ-ヶ]+２?|時間")
_PREDICATES = "動詞", "形容詞", "判定詞", "接尾辞-動詞性", "接尾辞-形容詞性"


class Fact(NamedTuple):
    """An argument in another bunsetsu of the same sentence. Both are numbered in the corpus's."""

    predicate: int
    case: str
    argument: int


def with_relations(given: Sentences) -> list[Annotation]:
    """The sentences that have basic phrases, of which some must have an argument."""
    sentences = [each for each in sentences_in(given) if each.phrases and each.chunks]
    if not any(facts_in(each)[0] for each in sentences):
        raise InputError("the corpus marks no arguments; KNP files with <rel> tags have them")
    return sentences


def _chunks_at(sentence: Annotation, offsets: Sequence[int] | Array) -> Array:
    starts = [start for start, _ in sentence.chunk_spans()]
    return np.maximum(np.searchsorted(starts, offsets, "right") - 1, 0)


def facts_in(sentence: Annotation) -> tuple[set[Fact], set[Fact]]:
    """The arguments of its predicates, and those of its other nouns, such as 開発 in 薬の開発.

    A predicate is a basic phrase with a verb, an adjective or a copula, or the sentence's last.
    """
    phrases, name = sentence.phrases, _ID.match(sentence.comment)
    chunks = _chunks_at(sentence, [phrase.start for phrase in phrases]).tolist()
    starts = [word.start for word in sentence.words if word.tag.pos.startswith(_PREDICATES)]
    owners = np.searchsorted([phrase.start for phrase in phrases], starts, "right") - 1
    predicates = {*owners.tolist(), len(phrases) - 1}
    facts: tuple[set[Fact], set[Fact]] = set(), set()
    for number, phrase in enumerate(phrases):
        for kind, _, place, target, _ in phrase.relations:
            case = kind.removeprefix("判")
            is_here = name and place == name[1] and 0 <= target < len(phrases)
            if is_here and _CASE.fullmatch(case) and chunks[target] != chunks[number]:
                facts[number not in predicates].add(Fact(chunks[number], case, chunks[target]))
    return facts


def parsed(
    pipeline: Pipeline, gold: Sequence[Annotation]
) -> Iterator[tuple[Batch, Sequence[Annotation]]]:
    """The sentences' raw text in batches, each with its share of them."""
    for batch in pipeline.batches((each.text for each in gold), split=False):
        first = batch.sentences["document"][0]
        yield batch, gold[first : first + len(batch.sentences)]


def places_in(gold: Sequence[Annotation], batch: Batch, words: Array) -> Array:
    """For each of our bunsetsu, the corpus's that holds the last character of its word."""
    places = np.zeros(len(words), np.int64)
    rows = batch.sentence_rows("origin", "first_bunsetsu", "bunsetsu_stop")
    for sentence, (origin, first, stop) in zip(gold, rows, strict=True):
        places[first:stop] = _chunks_at(sentence, words["end"][first:stop] - 1 - origin)
    return places
