"""Classifying rows: feature sets with one value for each template.

A feature is a template's number and a uint32 value. Columns whose templates have the same name
share their features, which makes a bag of values. A row may end with more columns, which only
the screen reads.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inner, jit_in_place, u64
from jpsk.kernel.scoring.classifiers import PSKE, Classifier, WeightedSubset
from jpsk.kernel.scoring.loops import score_set
from jpsk.kernel.scoring.screen import NO_SCREEN, Screen, read_screen, screen_contents, screen_row
from jpsk.kernel.sets import Sets, number_set, offsets_of
from jpsk.kernel.storage import Contents, Stored, require

ABSENT = 0  # a column with this value adds no feature
_VALUE_BITS = 32
Describe = Callable[[int, int], str]  # puts a column's value into words


class RowScorer(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    screen: Screen
    prefixes: Array
    vocabulary: Array
    classifier: Any
    features: Array
    numbers: Array
    scores: Array


class Reason(NamedTuple):
    """A subset of features as (template, value) pairs, and its weight. The bias has none."""

    features: tuple[tuple[str, str], ...]
    weight: float

    def __str__(self) -> str:
        features = " ∧ ".join(f"{template}={value}" for template, value in self.features)
        return f"{self.weight:+.4f}  {features or '(bias)'}"


class Explanation(NamedTuple):
    """One decision, its exact score, and the subsets whose weights add up to that."""

    question: str
    score: float
    reasons: list[Reason]


def _prefixes(templates: Sequence[str]) -> Array:
    return np.array([templates.index(name) << _VALUE_BITS for name in templates], np.int64)


def sets_of(templates: Sequence[str], rows: Array) -> Sets:
    rows = rows[:, : len(templates)]
    present = rows != ABSENT
    return Sets((_prefixes(templates) | rows)[present], offsets_of(present.sum(axis=1)))


@dataclass(frozen=True, eq=False)
class RowModel:
    """A classifier of rows, and the screen before it."""

    templates: tuple[str, ...]
    classifier: Classifier
    screen: Screen = NO_SCREEN

    def exact(self) -> "RowModel":
        """The same model with no screen."""
        return replace(self, screen=NO_SCREEN)

    def compiled(self) -> RowScorer:
        return RowScorer(
            self.screen,
            _prefixes(self.templates),
            self.classifier.vocabulary.table,
            self.classifier.compiled(len(self.templates)),
            np.zeros(len(self.templates), np.int64),
            np.zeros((2, len(self.templates)), np.uint32),
            np.zeros(len(self.classifier.bias)),
        )

    def compiled_expanded(self) -> RowScorer:
        """`compiled`, for loops that are compiled for PSKE alone."""
        return RowModel(self.templates, self.expanded, self.screen).compiled()

    def exact_scores(self, rows: Array) -> Array:
        """Scores of shape (rows, outputs)."""
        scores = np.empty((len(rows), len(self.classifier.bias)))
        _score_rows(self.compiled(), np.ascontiguousarray(rows), scores)
        return scores

    @property
    def expanded(self) -> PSKE:
        if not isinstance(self.classifier, PSKE):
            raise TypeError("only PSKE holds its subsets")
        return self.classifier

    def values_of(self, column: int) -> Array:
        """The values that the classifier knows in a column."""
        columns, values = np.divmod(self.classifier.vocabulary.features(), 1 << _VALUE_BITS)
        return values[columns == column]

    def explain(self, row: Array, describe: Describe) -> list[Reason]:
        """The subsets of a row, heaviest first. They add up to its exact score."""
        features = sets_of(self.templates, row[None]).features.tolist()
        return self._reasons(self.expanded.explain(features), describe)

    def heaviest(self, count: int | None, describe: Describe) -> list[Reason]:
        return self._reasons(self.expanded.heaviest(count), describe)

    def _reasons(self, subsets: list[WeightedSubset], describe: Describe) -> list[Reason]:
        def named(feature: int) -> tuple[str, str]:
            column, value = divmod(feature, 1 << _VALUE_BITS)
            return self.templates[column], describe(column, value)

        return [Reason(tuple(map(named, features)), weight) for features, weight in subsets]

    def contents(self) -> Contents:
        return {
            "templates": list(self.templates),
            "pske": self.expanded.contents(),
            "screen": screen_contents(self.screen),
        }

    @classmethod
    def read(
        cls, stored: Stored, templates: Sequence[str], *, outputs: int = 1, extra_columns: int = 0
    ) -> "RowModel":
        require(stored.strings("templates") == list(templates), "the feature templates")
        classifier = PSKE.read(stored.part("pske"))
        require(len(classifier.bias) == outputs, "the number of outputs")
        known = classifier.vocabulary.features() >> _VALUE_BITS
        require(((known >= 0) & (known < len(templates))).all(), "the features' templates")
        screen = read_screen(stored.part("screen"), len(templates) + extra_columns)
        return cls(tuple(templates), classifier, screen)


@inner
def score_exactly(scorer: RowScorer, row: Array) -> float:
    """Fill scorer.scores, and return the first."""
    count = u64(0)
    for column, prefix in enumerate(scorer.prefixes):
        scorer.features[count] = prefix | i64(row[column])
        count += u64(row[column] != ABSENT)
    numbers = scorer.numbers[0]
    size = number_set(scorer.vocabulary, scorer.features[:count], scorer.numbers[1], numbers)
    score_set(scorer.classifier, numbers[:size], scorer.scores)
    return scorer.scores[0]


@inner
def score_row(scorer: RowScorer, row: Array) -> float:
    """The screen's score if it is sure of the sign, and the exact one otherwise."""
    guess = screen_row(scorer.screen, row)
    return guess if abs(guess) >= scorer.screen.threshold else score_exactly(scorer, row)


@jit_in_place
def _score_rows(scorer: RowScorer, rows: Array, scores: Array) -> None:
    for index in range(len(rows)):
        score_exactly(scorer, rows[index])
        for output, score in enumerate(scorer.scores):
            scores[index, output] = score
