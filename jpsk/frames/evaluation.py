"""Scoring frames from raw text against a corpus's <rel> tags. docs/frames.md states the metric."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from jpsk.formats.corpus import Sentences
from jpsk.frames.gold import Fact, facts_in, parsed, places_in, with_relations
from jpsk.grammar.negation import assertions
from jpsk.pipeline import Models, Pipeline
from jpsk.text.codes import from_codes
from jpsk.training.scores import Score, f1
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of

CORE_CASES = "ガ", "ヲ", "ニ"
# For each sentence of a batch, its facts, with bunsetsu numbered through the batch.
Finder = Callable[[Batch], Iterable[Iterable[Fact]]]


def evaluate_frames(
    gold: Sentences, models: Models = None, tokenizer: str | None = None
) -> dict[str, Score]:
    """F1 of ガ, ヲ and ニ where the corpus links them to the predicate, and anywhere in the
    sentence; and of every case, anywhere."""
    sentences, pipeline = with_relations(gold), Pipeline("parser", models, tokenizer=tokenizer)
    return score_facts(sentences, parsed(pipeline, sentences), facts_of_frames)


def facts_of_frames(batch: Batch) -> Iterator[list[Fact]]:
    rows, bounds, arguments, codes = batch.frames
    strings, found = from_codes(codes), list(rows_of(arguments, "case", "case_end", "bunsetsu"))
    frames = list(rows_of(rows, "bunsetsu", "first_argument", "argument_stop"))
    for first, stop in pairwise(bounds.tolist()):
        yield [
            Fact(predicate, strings[start:end], argument)
            for predicate, first_argument, argument_stop in frames[first:stop]
            for start, end, argument in found[first_argument:argument_stop]
        ]


def score_facts(
    gold: Sequence[Annotation], batches: Iterable[tuple[Batch, Sequence[Annotation]]], find: Finder
) -> dict[str, Score]:
    wanted, found = [], []
    for batch, share in batches:
        places = places_in(share, batch, assertions(batch).words).tolist()
        for sentence, facts in zip(share, find(batch), strict=True):
            of_predicates, of_nouns = facts_in(sentence)
            placed = {Fact(places[p], case, places[a]) for p, case, a in facts}
            wanted.append(of_predicates)
            found.append(placed - (of_nouns - of_predicates))

    def score(is_kept: Callable[[Annotation, Fact], bool]) -> Score:
        sides = (
            [[f for f in facts if is_kept(each, f)] for each, facts in zip(gold, side, strict=True)]
            for side in (wanted, found)
        )
        return f1(*sides)

    return {
        "linked_f1": score(lambda each, fact: fact.case in CORE_CASES and is_linked(each, fact)),
        "sentence_f1": score(lambda _, fact: fact.case in CORE_CASES),
        "all_cases_f1": score(lambda *_: True),
    }


def is_linked(sentence: Annotation, fact: Fact) -> bool:
    chunks, (predicate, _, argument) = sentence.chunks, fact
    return chunks[argument].head == predicate or chunks[predicate].head == argument
