"""The two kinds of model that classify rows. Both are a sum of the weights of a row's subsets."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations_with_replacement, compress, repeat
from typing import Any, NamedTuple, Self

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.scoring.classifiers import PSKE, Classifier, WeightedSubset
from jpsk.kernel.scoring.loops import Trie
from jpsk.kernel.scoring.pairs import MOST_FEATURES, VALUE_BITS, Pairs, PairScratch, no_pairs
from jpsk.kernel.scoring.rows import ABSENT, RowScorer, prefixes_of, score_rows, sets_of
from jpsk.kernel.scoring.table import LARGEST_SUBSET, NO_TABLE, Table
from jpsk.kernel.scoring.undo import Undo
from jpsk.kernel.sets import UNKNOWN, Vocabulary
from jpsk.kernel.storage import Contents, Stored, require

Describe = Callable[[int, int], str]  # puts a column's value into words
ADDED = "corrections", "added"  # the first feature of a reason whose weight corrections gave
_ADDED_SHOWN = 5
type Subsets[Name] = tuple[
    list[tuple[Name, ...]], Array
]  # their features' names, and their weights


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


class Corrections(NamedTuple):
    """What a model keeps from being corrected."""

    before: PSKE | Undo
    rows: Array  # a few of those that were corrected


@dataclass(frozen=True, eq=False)
class RowModel(ABC):
    """It may have a screen: a small table that was fitted to its scores, and is trusted in its
    place where it is at least `threshold` from 0.
    """

    templates: tuple[str, ...]
    screen: Table = field(default=NO_TABLE, kw_only=True)
    threshold: float = field(default=math.inf, kw_only=True)
    corrections: Corrections | None = field(default=None, kw_only=True)

    @property
    @abstractmethod
    def outputs(self) -> int: ...

    @abstractmethod
    def compiled(self) -> RowScorer: ...

    @abstractmethod
    def contents(self) -> Contents: ...

    @abstractmethod
    def values_of(self, *columns: int) -> Array:
        """The values that the model knows in these columns, or in any if none is named."""

    @abstractmethod
    def uncorrected(self) -> Self:
        """The model with the weights that it had before any corrections."""

    @abstractmethod
    def _subsets_of[Name](self, row: Array, named: Callable[[int], Name]) -> Subsets[Name]: ...

    @abstractmethod
    def _heaviest(self, count: int | None) -> list[WeightedSubset]: ...

    def exact(self) -> Self:
        """The same model with no screen."""
        return replace(self, screen=NO_TABLE, threshold=math.inf)

    def exact_scores(self, rows: Array) -> Array:
        """Scores of shape (rows, outputs)."""
        scores = np.empty((len(rows), self.outputs))
        score_rows(self.compiled(), checked_rows(rows, len(self.templates)), scores)
        return scores

    def explain(self, row: Array, describe: Describe = lambda _, value: str(value)) -> list[Reason]:
        """The subsets of a row, heaviest first. They add up to its first exact score.

        What corrections added comes first, apart from the weights that it was added to.
        """
        row, before = checked_rows([row], len(self.templates))[0], self.uncorrected()
        added = self._added_to(before, row) if self.corrections else []
        reasons = self._reasons(added[:_ADDED_SHOWN], describe, ADDED)
        if rest := added[_ADDED_SHOWN:]:
            lighter = ADDED, ("lighter subsets", str(len(rest)))
            reasons.append(Reason(lighter, sum(subset.weight for subset in rest)))
        # All pairs of a row are thousands of subsets, so no Python runs for each.
        subsets, weights = before._subsets_of(row, partial(self._named, describe))
        order = np.argsort(-np.abs(weights), kind="stable")
        fields = zip(map(subsets.__getitem__, order.tolist()), weights[order].tolist(), strict=True)
        return [*reasons, *map(tuple.__new__, repeat(Reason), fields)]

    def heaviest(self, count: int | None, describe: Describe) -> list[Reason]:
        """Up to half are the heaviest that corrections added to the rows that they corrected."""
        if count is not None and count < 0:
            raise InputError("count must not be negative")
        before, rows = self.uncorrected(), self.corrections.rows if self.corrections else ()
        found = {each for row in rows for each in self._added_to(before, row)[:_ADDED_SHOWN]}
        added = _by_weight(sorted(found))[: count and (count + 1) // 2]
        rest = before._heaviest(count and count - len(added))
        return self._reasons(added, describe, ADDED) + self._reasons(rest, describe)

    def _added_to(self, before: RowModel, row: Array) -> list[WeightedSubset]:
        changes: dict[tuple[int, ...], float] = defaultdict(float)
        for model, sign in (self, 1), (before, -1):
            subsets, weights = model._subsets_of(row, int)
            for features, weight in zip(subsets, weights.tolist(), strict=True):
                changes[features] += sign * weight
        return _by_weight([WeightedSubset(*it) for it in changes.items() if abs(it[1]) > 1e-9])

    def _reasons(
        self, subsets: list[WeightedSubset], describe: Describe, *marks: tuple[str, str]
    ) -> list[Reason]:
        named = partial(self._named, describe)
        return [Reason((*marks, *map(named, features)), weight) for features, weight in subsets]

    def _named(self, describe: Describe, feature: int) -> tuple[str, str]:
        column, value = divmod(feature, 1 << VALUE_BITS)
        return self.templates[column], describe(column, value)

    def _contents(self) -> Contents:
        screen = {**self.screen.contents(), "threshold": min(self.threshold, 1e30)}  # for JSON
        contents: dict[str, Any] = {"templates": list(self.templates), "screen": screen}
        if self.corrections:
            before, rows = self.corrections
            contents["corrections"] = {"before": before.contents(), "rows": rows}
        return contents

    def _scratch(self, pairs: Pairs) -> dict[str, Any]:
        size = len(self.templates)
        return {
            "pairs": pairs,
            "prefixes": prefixes_of(self.templates),
            "features": np.zeros(size, np.int64),
            "numbers": np.zeros((2, size), np.uint32),
            "pair_scratch": PairScratch.of(pairs),
            "scores": np.zeros(self.outputs),
        }


def _by_weight(subsets: list[WeightedSubset]) -> list[WeightedSubset]:
    return sorted(subsets, key=lambda subset: -abs(subset.weight))


def _values_among(keys: Array, owners: Sequence[int]) -> Array:
    """The values in the keys of these templates or families, or in all if none is named."""
    found, values = np.divmod(keys, 1 << VALUE_BITS)
    return values[(values != ABSENT) & (np.isin(found, owners) if owners else True)]


def checked_rows(rows: Any, columns: int) -> Array:
    """Rows as compiled code takes them."""
    rows = np.asarray(rows)
    if rows.ndim != 2 or rows.shape[1] < columns or rows.dtype.kind not in "iub":
        raise InputError(f"rows must be a matrix of integers with {columns} columns")
    if rows.dtype != np.uint32 and rows.size and not 0 <= rows.min() <= rows.max() < 1 << 32:
        raise InputError("a row's values must be from 0 to 2 ** 32 − 1")
    return np.require(rows, np.uint32, ["C", "W"])


@dataclass(frozen=True, eq=False)
class KernelModel(RowModel):
    """The paper's route: a kernel machine, scored by PSKE or by one of its baselines."""

    classifier: Classifier

    @property
    def outputs(self) -> int:
        return len(self.classifier.bias)

    def compiled(self) -> RowScorer:
        return RowScorer(
            is_expanded=False,
            screen=self.screen,
            threshold=self.threshold,
            table=NO_TABLE,
            vocabulary=self.classifier.vocabulary.table,
            classifier=self.classifier.compiled(len(self.templates)),
            **self._scratch(no_pairs(self.outputs)),
        )

    @property
    def _pske(self) -> PSKE:
        if not isinstance(self.classifier, PSKE):
            raise TypeError("only PSKE holds its subsets")
        return self.classifier

    def values_of(self, *columns: int) -> Array:
        return _values_among(self.classifier.vocabulary.features(), columns)

    def uncorrected(self) -> Self:
        if not (self.corrections and isinstance(self.corrections.before, PSKE)):
            return self
        return replace(self, classifier=self.corrections.before, corrections=None)

    def _subsets_of[Name](self, row: Array, named: Callable[[int], Name]) -> Subsets[Name]:
        found = self._pske.explain(sets_of(self.templates, row[None]).features.tolist())
        subsets = [tuple(map(named, subset.features)) for subset in found]
        return subsets, np.array([subset.weight for subset in found])

    def _heaviest(self, count: int | None) -> list[WeightedSubset]:
        return self._pske.heaviest(count)

    def contents(self) -> Contents:
        return {"pske": self._pske.contents(), **self._contents()}


@dataclass(frozen=True, eq=False)
class ExpandedModel(RowModel):
    """Weights that were learned in the expanded form: a table of chosen subsets, and all pairs.

    The table adds to the first output only. Neither part lists its subsets, so the heaviest of
    those met in training are kept apart, as rows of features padded with UNKNOWN.
    """

    table: Table
    pairs: Pairs
    notable: Array
    notable_weights: Array

    @classmethod
    def of(cls, templates: Sequence[str], table: Table, bias: float = 0) -> Self:
        """A model that is only a table."""
        pairs = no_pairs(1)._replace(bias=np.array([bias], np.float32))
        notable = np.zeros((0, LARGEST_SUBSET), np.int64), np.zeros(0, np.float32)
        return cls(tuple(templates), table, pairs, *notable)

    @property
    def outputs(self) -> int:
        return len(self.pairs.bias)

    def compiled(self) -> RowScorer:
        is_one_table = len(self.pairs.vectors) == 1 and not len(self.screen.conjunctions)
        nothing = np.zeros(1, np.uint32)
        no_trie = Trie(nothing, nothing, np.zeros((1, 1), "f4"), np.zeros(1), 0, np.zeros(1, "u8"))
        return RowScorer(
            is_expanded=True,
            table=self.table,
            screen=self.table if is_one_table else self.screen,
            threshold=0.0 if is_one_table else self.threshold,
            vocabulary=self.pairs.vocabulary,
            classifier=no_trie,
            **self._scratch(self.pairs),
        )

    def values_of(self, *columns: int) -> Array:
        families = self.pairs.families[list(columns)].tolist()
        return _values_among(Vocabulary(self.pairs.vocabulary).features(), families)

    def uncorrected(self) -> Self:
        if not (self.corrections and isinstance(self.corrections.before, Undo)):
            return self
        table, pairs = self.corrections.before.applied(self.table, self.pairs)
        return replace(self, table=table, pairs=pairs, corrections=None)

    def _subsets_of[Name](self, row: Array, named: Callable[[int], Name]) -> Subsets[Name]:
        features = sets_of(self.templates, row[None]).features
        bias, matrix = self.pairs.weights(features)
        is_known = matrix.any(axis=0)
        names = list(map(named, features[is_known].tolist()))
        firsts, seconds = np.triu_indices(len(names))
        weights = matrix[np.ix_(is_known, is_known)][firsts, seconds]
        pairs: list[tuple[Name, ...]] = list(combinations_with_replacement(names, 2))
        for place in np.flatnonzero(firsts == seconds).tolist():
            pairs[place] = pairs[place][:1]
        values = prefixes_of(self.templates) | row[: len(self.templates)]
        chosen = self.table.subsets_of(row[None])
        subsets = [(), *compress(pairs, weights.tolist())]
        subsets += (tuple(map(named, values[columns].tolist())) for columns, _ in chosen)
        return subsets, np.concatenate([[bias], weights[weights != 0], *(w for _, w in chosen)])

    def _heaviest(self, count: int | None) -> list[WeightedSubset]:
        rows = zip(self.notable[:count].tolist(), self.notable_weights.tolist(), strict=False)
        return [WeightedSubset(tuple(f for f in row if f != UNKNOWN), w) for row, w in rows]

    def contents(self) -> Contents:
        parts = {"table": self.table.contents(), "pairs": self.pairs.contents()}
        notable = {"notable": self.notable, "notable_weights": self.notable_weights}
        return {**parts, **notable, **self._contents()}


def read_row_model(
    stored: Stored, templates: Sequence[str], *, outputs: int = 1, extra_columns: int = 0
) -> RowModel:
    require(stored.strings("templates") == list(templates), "the feature templates")
    model: RowModel
    if "pske" in stored:
        model = KernelModel(tuple(templates), PSKE.read(stored.part("pske")))
        features = model.classifier.vocabulary.features()
    else:
        table, pairs = (
            Table.read(stored.part("table"), len(templates)),
            Pairs.read(stored.part("pairs"), templates),
        )
        notable, weights = (
            stored.array("notable", np.int64, 2),
            stored.array("notable_weights", "f4"),
        )
        require(notable.shape == (len(weights), LARGEST_SUBSET), "the heaviest subsets")
        require(len(templates) <= MOST_FEATURES, "the number of templates")
        model = ExpandedModel(tuple(templates), table, pairs, notable, weights)
        features = notable[notable != UNKNOWN]
    require(model.outputs == outputs, "the number of outputs")
    _require_templates(features, model)
    if "corrections" in stored:
        model = replace(model, corrections=_read_corrections(stored.part("corrections"), model))
    if "screen" not in stored:
        return model
    screen = stored.part("screen")
    threshold = screen.value("threshold", float)
    require(threshold >= 0, "the screen")
    table = Table.read(screen, len(templates) + extra_columns)
    return replace(model, screen=table, threshold=threshold)


def _require_templates(features: Array, model: RowModel) -> None:
    known = features >> VALUE_BITS
    require(((known >= 0) & (known < len(model.templates))).all(), "the features' templates")


def _read_corrections(stored: Stored, model: RowModel) -> Corrections:
    rows = stored.array("rows", np.uint32, 2)
    require(rows.shape[1] >= len(model.templates), "the corrected rows")
    if isinstance(model, ExpandedModel):
        return Corrections(Undo.read(stored.part("before"), model.table, model.pairs), rows)
    before = PSKE.read(stored.part("before"))
    _require_templates(before.vocabulary.features(), model)
    return Corrections(before, rows)
