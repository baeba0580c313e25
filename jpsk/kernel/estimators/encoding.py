"""Turning what estimators are given, sets of names or indicator matrices, into `Sets`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from numbers import Integral, Real
from typing import Any

import numpy as np

from jpsk.errors import InputError
from jpsk.kernel.other_kernels.gram import as_matrix, check_columns
from jpsk.kernel.sets import UNKNOWN, Sets, as_sets, offsets_of
from jpsk.kernel.storage import Contents, Stored, require


@dataclass(frozen=True)
class SetEncoder:
    """Integers stand for themselves, unless the training sets held strings too."""

    numbers: dict[int | str, int] | None
    columns: int | None  # of the training matrix, if it was one

    @classmethod
    def fitted(cls, X: Any) -> tuple[SetEncoder, Sets]:
        """An encoder for training data, and that data encoded."""
        X = _as_matrix_if_one(X, None)
        return cls(None, int(X.shape[1]) if _is_matrix(X) else None).extended(as_sets([]), X)

    def extended(self, known: Sets, X: Any) -> tuple[SetEncoder, Sets]:
        """An encoder that knows X's features too, and the `known` sets followed by X's."""
        X = _as_matrix_if_one(X, self.columns)
        if _is_matrix(X) or isinstance(X, Sets):
            return self, _joined(known, self.encode(X))
        rows, encoder = _rows(X), self
        kinds = set(map(type, chain.from_iterable(rows)))
        if not all(issubclass(kind, Integral | str) for kind in kinds):
            raise InputError('features must be integers or strings; see kernel="vectors"')
        if self.numbers or any(issubclass(kind, str) for kind in kinds):
            if self.columns is not None:
                raise InputError("this model was fitted on a matrix, and takes no strings")
            if (numbers := self.numbers) is None:
                integers, features = np.unique(known.features, return_inverse=True)
                numbers, known = _numbered(integers.tolist()), known._replace(features=features)
            new = set(chain.from_iterable(rows)) - numbers.keys()
            names = [name if isinstance(name, str) else int(name) for name in new]
            # Sorted, because the order of a set of strings changes from run to run.
            names.sort(key=lambda name: (isinstance(name, str), name))
            encoder = SetEncoder(_numbered([*numbers, *names]), None)
        return encoder, _joined(known, encoder._encode_rows(rows))

    def encode(self, X: Any) -> Sets:
        X = _as_matrix_if_one(X, self.columns)
        if not (_is_matrix(X) or isinstance(X, Sets)):
            return self._encode_rows(_rows(X))
        if self.numbers is not None:
            raise InputError("this model was fitted on sets of strings, and needs such sets")
        if isinstance(X, Sets):
            return as_sets(X)
        check_columns(X.shape, self.columns)
        return as_sets(_nonzero_columns(X))

    def _encode_rows(self, rows: list[list[Any]]) -> Sets:
        if (numbers := self.numbers) is None:
            return as_sets(rows)
        return as_sets([numbers.get(name, UNKNOWN) for name in row] for row in rows)

    def contents(self) -> Contents:
        parts = {"names": self.numbers and list(self.numbers), "columns": self.columns}
        return {name: part for name, part in parts.items() if part is not None}

    @classmethod
    def read(cls, stored: Stored) -> SetEncoder:
        names = stored.value("names", list) if "names" in stored else []
        require(all(type(name) in (int, str) for name in names), "the features' names")
        columns = stored.value("columns", int) if "columns" in stored else None
        return cls(_numbered(names) or None, columns)


def _numbered(names: Iterable[int | str]) -> dict[int | str, int]:
    return {name: number for number, name in enumerate(names)}


def _joined(sets: Sets, more: Sets) -> Sets:
    offsets = np.concatenate([sets.offsets, sets.offsets[-1] + more.offsets[1:]])
    return Sets(np.concatenate([sets.features, more.features]), offsets)


def _is_matrix(X: Any) -> bool:
    return getattr(X, "ndim", None) == 2


def _rows(X: Iterable[Any]) -> list[list[Any]]:
    rows = list(X)
    if any(isinstance(row, str | bytes) or not hasattr(row, "__iter__") for row in rows):
        raise InputError("each example must be a collection of features, such as a set of words")
    return [_members(row) if isinstance(row, Mapping) else list(row) for row in rows]


def _members(row: Mapping[Any, Any]) -> list[Any]:
    if not all(isinstance(value, Real | np.bool_) for value in row.values()):
        raise InputError('a dict of features maps them to counts; write others as {"colour=red"}')
    return [name for name, count in row.items() if count]


def _as_matrix_if_one(X: Any, columns: int | None) -> Any:
    """Nested lists are rows of a matrix if they are as wide as the model's, or make no sense as
    sets: [0, 0, 1] would name one member twice."""
    if _is_matrix(X) or isinstance(X, Sets):
        return X
    if isinstance(X, np.ndarray) and X.size and X.dtype.kind in "biuf":
        check_columns(X.shape, columns)
    if not isinstance(X, Iterable):
        raise InputError(f"X must be a list of examples, not a {type(X).__name__}")
    rows = list(X)
    if not rows or not all(isinstance(row, list | tuple | np.ndarray) for row in rows):
        return rows
    widths = set(map(len, rows))
    is_binary = all(value in (0, 1) for row in rows for value in row)
    has_repeats = is_binary and any(len(set(row)) < len(row) for row in rows)
    if len(widths) == 1 and (has_repeats or (is_binary and widths == {columns})):
        return np.array(rows)
    return rows


def _nonzero_columns(matrix: Any) -> Sets:
    if hasattr(matrix, "tocsr"):
        matrix = matrix.tocsr()
        stored = matrix.data != 0
        return Sets(matrix.indices[stored], offsets_of(stored)[matrix.indptr])
    matrix = np.asarray(matrix)
    # A dense matrix of anything else is more likely vectors, or rows of feature numbers.
    if not ((matrix == 0) | (matrix == 1)).all():
        as_matrix(matrix)  # which names a graver fault, such as NaN
        raise InputError('a dense matrix of sets holds only 0 and 1; see kernel="vectors"')
    return Sets(np.nonzero(matrix)[1], offsets_of(np.count_nonzero(matrix, axis=1)))
