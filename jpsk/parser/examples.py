"""Any number of known trees as the rows that the parser's models learn from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.parser.gold import chunk_examples, decisions, project
from jpsk.parser.tokens import token_strings, value_of
from jpsk.parser.variants import variants_of
from jpsk.pipeline import Models, tokens_for
from jpsk.progress import progress
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch

_PART = 10_000  # sentences that are tagged at a time


class Gaps(NamedTuple):
    rows: Array
    cuts: Array
    is_gold: Array


class Questions(NamedTuple):
    rows: Array
    answers: Array
    is_forced: Array
    labels: Array  # of the modifier's true link, as is the next
    probabilities: Array
    is_gold: Array


class Examples(NamedTuple):
    gaps: Gaps
    questions: Questions
    strings: set[str]  # those behind the feature values


class Recipe(NamedTuple):
    """How trees become rows."""

    tokens: str
    models: Models
    algorithm: str
    feature_set: str

    def examples(
        self, gold: Sequence[Annotation], taught: Sequence[Annotation] = (), seed: int | None = None
    ) -> Examples:
        """With a seed, variants of the sentences are added. They count as model-labelled."""
        gaps, questions, strings = [], [], set()
        for trees, batch, is_gold in self._parts(gold, taught, seed):
            known = project(trees, batch)
            rows, after = chunk_examples(batch, self.feature_set)
            gaps.append(Gaps(rows, known.begins[after], np.full(len(rows), is_gold)))
            rows, asked = decisions(batch, known, self.algorithm, self.feature_set)
            links = known.labels[asked["modifier"]], known.probabilities[asked["modifier"]]
            answers = asked["answer"], asked["is_forced"]
            questions.append(Questions(rows, *answers, *links, np.full(len(rows), is_gold)))
            strings |= token_strings(batch)
        return Examples(Gaps(*_joined(gaps)), Questions(*_joined(questions)), strings)

    def _parts(
        self, gold: Sequence[Annotation], taught: Sequence[Annotation], seed: int | None
    ) -> Iterator[tuple[Sequence[Annotation], Batch, bool]]:
        parts = [
            (trees[first : first + _PART], trees is gold)
            for trees in (gold, taught)
            for first in range(0, max(len(trees), trees is gold), _PART)
        ]
        for number, (trees, is_gold) in enumerate(progress(parts, "finding features")):
            batch = tokens_for(trees, self.tokens, self.models)
            yield trees, batch, is_gold
            if seed is not None:
                variants = list(variants_of(trees, batch, seed + number))
                yield variants, tokens_for(variants, self.tokens, self.models), False


def known_strings(strings: set[str], heads: RowModel, earlier: Sequence[str] = ()) -> Array:
    """Those that an explanation may need, after the `earlier` ones, as UTF-8 lines."""
    known = set(heads.values_of().tolist())
    new = sorted(string for string in strings.difference(earlier) if value_of(string) in known)
    return np.frombuffer("\n".join([*earlier, *new]).encode(errors="replace"), np.uint8)


def _joined(parts: list[Gaps] | list[Questions]) -> Iterable[Array]:
    """Each column end to end. Parts are let go as they are copied, as all may take gigabytes."""
    size = sum(len(part.rows) for part in parts)
    columns = [np.empty((size, *column.shape[1:]), column.dtype) for column in parts[0]]
    while parts:
        part = parts.pop()
        size -= len(part.rows)
        for column, values in zip(columns, part, strict=True):
            column[size : size + len(values)] = values
    return columns
