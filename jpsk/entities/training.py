"""Training an entity model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from jpsk.entities import spans
from jpsk.entities.evaluation import entities_in, with_entities
from jpsk.entities.examples import Examples, placed_entities
from jpsk.entities.hints import reconciled
from jpsk.entities.model import LABEL, EntityModel
from jpsk.entities.names import value_name
from jpsk.entities.pieces import pieces_of
from jpsk.entities.teaching import taught_examples
from jpsk.entities.typed import typed_sentences
from jpsk.entities.words import divisions, word_classes, word_table
from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences, Unlabelled, lines_in, sentences_in
from jpsk.jit import Array
from jpsk.kernel.learning.distilling import joined, repeating
from jpsk.kernel.learning.schedules import Schedule
from jpsk.kernel.scoring.pairs import VALUE_BITS
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.sets import UNKNOWN
from jpsk.lexicon.word_rows import ENTITY_CLASSES
from jpsk.pipeline import Models, Pipeline, grouped
from jpsk.trees.annotation import Annotation

_SUBSETS = [subset.split() for subset in spans.SUBSETS]
_JUDGE = Schedule(vectors=32_000, passes=3, dropout=0.03)
_TEACHER, _STUDENT = _JUDGE._replace(vectors=200_000), _JUDGE._replace(passes=2)
_TEACHERS, _HINT_WEIGHT = 8, 0.5
_GOLD_REPEATS, _GOLD_CLAIMS = 3, 12
_FROM_HINTS = 1  # the value of "source", under which a model keeps the hints' own habits


def train_entities(
    sentences: Sentences,
    *,
    hints: Sentences = (),
    unlabelled: Unlabelled = (),
    model: Models = None,
    seed: int = 0,
    provenance: dict[str, Any] | None = None,
) -> EntityModel:
    """Train on a corpus that marks entities, in any classes.

    `hints` mark names in Stockmark's or GSD's classes (`read_hints`), for a corpus in IREX's.
    `unlabelled` text gives the words their clusters, and is then labelled by several models for
    the final one to learn from. `model` is the segmenter or tagger that will feed it.
    """
    gold, hints, lines = with_entities(sentences), sentences_in(hints), lines_in(unlabelled)
    labels = sorted({entity.label for sentence in gold for entity in sentence.entities})
    if odd := [label for label in labels if not LABEL.fullmatch(label)]:
        raise InputError(f"an entity's class is made of letters, digits and _, unlike {odd[0]!r}")
    counts = {"sentences": len(gold), "hints": len(hints), "unlabelled": len(lines), "seed": seed}
    if set(labels) <= set(ENTITY_CLASSES):
        labels, gold = list(ENTITY_CLASSES), [*gold, *typed_sentences(gold, seed)]
    elif hints:
        raise InputError("hints need a corpus in IREX's classes, such as PERSON and LOCATION")
    pipeline = Pipeline("tagger", model)
    texts = chain(lines, (sentence.text for sentence in chain(gold, hints)))
    classes = word_classes(map(pipeline.tagged, grouped(texts)), seed)
    trainer = _Trainer(pipeline, tuple(labels), classes, seed)
    if hints:
        guesses = entities_in(hints, pipeline, trainer.train(gold))
        hints = list(map(reconciled, hints, guesses))
    return replace(trainer.train(gold, hints, lines), provenance=(provenance or {}) | counts)


class _Trainer:
    def __init__(
        self, pipeline: Pipeline, labels: tuple[str, ...], classes: dict[int, int], seed: int
    ) -> None:
        self.pipeline, self.labels, self.classes, self.seed = pipeline, labels, classes, seed

    def train(
        self, gold: list[Annotation], hints: Sequence[Annotation] = (), lines: Sequence[str] = ()
    ) -> EntityModel:
        sentences = [*gold, *hints]
        batch = self.pipeline.tagged([sentence.text for sentence in sentences])
        entities = placed_entities(batch, sentences, self.labels)
        undivided, width = pieces_of(batch, word_table({}, {}))
        words = word_table(self.classes, divisions(undivided[:, :width], entities[:, :2]))
        examples = Examples.of(batch, words, entities)
        tables, scores = examples.tables(self.seed)
        rows, targets, found = examples.span_examples(scores, len(self.labels))
        if not len(examples.labels):
            raise InputError("none of the corpus's entities begins and ends where words do")
        rows[examples.sentences[found["first"]] >= len(gold), spans.SOURCE] = _FROM_HINTS
        judge = _judge(_JUDGE, rows, targets, self.seed)
        model = EntityModel(self.labels, words, tables, judge, {}, {})
        if lines:
            model = replace(model, spans=self._student(model, rows, targets, lines))
        return replace(model, names=_names(model.spans, examples, rows, found))

    def _student(
        self, model: EntityModel, rows: Array, targets: Array, lines: Sequence[str]
    ) -> ExpandedModel:
        teachers = [_judge(_TEACHER, rows, targets, self.seed + n) for n in range(_TEACHERS)]
        taught = taught_examples(model, teachers, map(self.pipeline.tagged, grouped(lines)))
        all_rows, all_targets = joined([(rows, targets), taught])
        is_gold = np.arange(len(all_rows)) < len(rows)
        # Only a vector can hold a name's class, so entities claim them first, and gold ones most.
        claims = repeating(is_gold, _GOLD_CLAIMS)
        claims = claims[~np.isnan(all_targets[claims, 1]) | (claims % 4 == 0)]
        order = repeating(is_gold, _GOLD_REPEATS)
        return _judge(_STUDENT, all_rows, all_targets, self.seed, order=order, counted=claims)


def _judge(
    schedule: Schedule, rows: Array, targets: Array, seed: int, **options: Any
) -> ExpandedModel:
    weights = np.where(rows[:, spans.SOURCE] == _FROM_HINTS, _HINT_WEIGHT, 1)
    return schedule.train(
        spans.TEMPLATES, rows, targets, seed, subsets=_SUBSETS, weights=weights, **options
    )


def _names(judge: ExpandedModel, examples: Examples, rows: Array, found: Array) -> dict[str, str]:
    """Of the features of the heaviest subsets, where a labelled sentence has them."""
    features, names = np.unique(judge.notable[judge.notable != UNKNOWN]), {}
    for template, column in enumerate(rows.T):
        values, firsts = np.unique(column, return_index=True)
        keys = template << VALUE_BITS | values.astype(np.int64)
        for at in np.flatnonzero(np.isin(keys, features)):
            place = examples.batch, examples.values, found[firsts[at]]
            names[str(keys[at])] = value_name(*place, template, int(values[at]))
    return names
