"""Labelled sentences as the rows that the tables and the judge of spans learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.entities import gaps, spans
from jpsk.entities import pieces as p
from jpsk.entities.model import EntityModel
from jpsk.jit import Array
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.scoring.table import Table
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.trees.records import records_of

_BITS, _PASSES, _RATES = 17, 3, (1.5, 0.0)
_FOLDS, _RUN = 5, 20  # neighbouring sentences share a fold, as they often share their names
Tables = tuple[Table, Table, Table]


def placed_entities(batch: Batch, sentences: Sequence[Annotation], labels: Sequence[str]) -> Array:
    """A row of start, end and label for each entity of a batch of these sentences."""
    rows = [
        (origin + start, origin + end, labels.index(label))
        for origin, sentence in zip(batch.documents.tolist(), sentences, strict=False)
        for start, end, label in sentence.entities
        if label in labels
    ]
    return np.array(rows, np.int64).reshape(-1, 3)


def proposals(model: EntityModel, batch: Batch) -> tuple[Array, int, Array]:
    """What `pieces_of` gives, and the spans that the model's tables put to its judge."""
    values, width = p.pieces_of(batch, model.words)
    return values, width, gaps.likely_spans(values, gaps.gap_scores(model.gaps, values, width))


def on_pieces(values: Array, pieces: Array, entities: Array) -> tuple[Array, Array, Array]:
    """The entities that are made of whole pieces, and their first and last columns."""
    starts, ends = values[p.START, pieces], values[p.END, pieces]
    kept = entities[np.isin(entities[:, 0], starts) & np.isin(entities[:, 1], ends)]
    return kept, pieces[starts.searchsorted(kept[:, 0])], pieces[ends.searchsorted(kept[:, 1])]


class Examples(NamedTuple):
    batch: Batch
    values: Array
    sentences: Array  # by column; a margin is part of the sentence before it
    firsts: Array  # the columns of the entities that are made of whole pieces
    lasts: Array
    labels: Array

    @classmethod
    def of(cls, batch: Batch, words: Array, entities: Array) -> Examples:
        values, width = p.pieces_of(batch, words)
        columns = np.flatnonzero(values[p.POS, :width] != p.EDGE)
        sentences = np.zeros(width, np.int64)
        sentences[columns] = batch.documents.searchsorted(values[p.START, columns], "right") - 1
        kept, firsts, lasts = on_pieces(values, columns, entities)
        return cls(batch, values, np.maximum.accumulate(sentences), firsts, lasts, kept[:, 2])

    def tables(self, seed: int) -> tuple[Tables, Array]:
        """The tables, and the scores that each gap gets from tables that never saw its sentence.

        The judge learns from the latter, which err as they will on new text.
        """
        width = len(self.sentences)
        is_piece = self.values[p.POS, :width] != p.EDGE
        columns = np.flatnonzero(is_piece | np.roll(is_piece, 1))
        rows, folds = gaps.gap_rows(self.values, columns), self.sentences // _RUN % _FOLDS
        answers = np.zeros((len(gaps.QUESTIONS), width), np.int64)
        answers[gaps.BEGINS, self.firsts] = answers[gaps.ENDS, self.lasts + 1] = 1
        answers[gaps.GOES_ON] = np.cumsum(answers[gaps.BEGINS] - answers[gaps.ENDS]) > 0
        answers[gaps.GOES_ON, self.firsts] = 0

        def trained(chosen: Array) -> Tables:
            order = np.flatnonzero(chosen[columns])
            begins, ends, goes_on = (
                ExpandedLearner(gaps.TEMPLATES, [*map(str.split, subsets)], bits=_BITS, seed=seed)
                .learn(rows, targets[columns], passes=_PASSES, rates=_RATES, order=order)
                .model()
                .table
                for subsets, targets in zip(gaps.SUBSETS, answers, strict=True)
            )
            return begins, ends, goes_on

        tables = trained(folds >= 0)
        scores = gaps.gap_scores(tables, self.values, width)
        for fold in range(_FOLDS if folds.max() == _FOLDS - 1 else 0):
            unseen = gaps.gap_scores(trained(folds != fold), self.values, width)
            scores[:, folds == fold] = unseen[:, folds == fold]
        return tables, scores

    def span_examples(self, scores: Array, classes: int) -> tuple[Array, Array, Array]:
        """The rows of the proposed spans and of the missed entities, their targets, and themselves.

        A missed entity teaches only its class, and a span that is none teaches no class.
        """
        proposed, width = gaps.likely_spans(self.values, scores), len(self.sentences)
        keys = proposed["first"] * np.int64(width) + proposed["last"]
        answers = self.firsts * width + self.lasts
        missed = ~np.isin(answers, keys)
        ends = {"first": self.firsts[missed], "last": self.lasts[missed]}
        every = np.concatenate([proposed, records_of(gaps.SPAN, ends)])
        keys = np.concatenate([keys, answers[missed]])
        is_entity, order = np.isin(keys, answers), np.argsort(answers)
        labels = self.labels[order[answers.searchsorted(keys[is_entity], sorter=order)]]
        targets = np.full((len(every), 1 + classes), np.nan, np.float32)
        targets[: len(proposed), 0] = is_entity[: len(proposed)]
        targets[is_entity, 1:] = labels[:, None] == np.arange(classes)
        rows = spans.span_rows(self.batch.codes, self.values, every)
        return rows, targets, every
