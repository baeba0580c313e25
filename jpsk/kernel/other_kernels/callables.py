"""A caller's own kernel, and the examples that it compares, which may be anything."""

from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.other_kernels.gram import InputTypeError, check_columns, count

Items = Any  # a list, an array of two or more dimensions, or a sparse matrix


def is_kernel(kernel: object) -> bool:
    return not isinstance(kernel, type) and (callable(kernel) or hasattr(kernel, "gram"))


class CallableKernel(NamedTuple):
    """An object with `gram(X, Y)`, a function of two batches, or a function of two examples.

    >>> words = ["cat", "cart"]
    >>> CallableKernel.of(lambda a, b: len({*a} & {*b}), words).gram(words, words).tolist()
    [[3.0, 3.0], [3.0, 4.0]]
    """

    kernel: Any
    takes_pairs: bool = False

    @classmethod
    def of(cls, kernel: Any, items: Items) -> CallableKernel:
        """Find out what a function takes, by trying it both ways on a few of the examples."""
        if hasattr(kernel, "gram"):
            return cls(kernel)
        two, three = (take(items, np.arange(size) % count(items)) for size in (2, 3))
        batches, pairs = cls(kernel), cls(kernel, takes_pairs=True)
        # Both ways round, or np.dot on rows of three would pass for a function of batches.
        of_batches = _attempt(lambda: (batches.gram(two, three) + batches.gram(three, two).T) / 2)
        of_pairs = _attempt(lambda: pairs.gram(two, three))
        if not isinstance(of_pairs, Exception):
            if not isinstance(of_batches, Exception) and np.allclose(of_batches, of_pairs):
                return batches
            # Training computes only half of the pairs, so it would not notice.
            if not np.allclose(of_pairs, pairs.gram(three, two).T):
                raise InputError("a kernel must be symmetric: K(a, b) = K(b, a)")
            return pairs
        if isinstance(of_batches, Exception):
            raise InputTypeError(
                f"the kernel failed on two examples ({_summary(of_pairs)}) "
                f"and on two batches of them ({_summary(of_batches)})"
            ) from of_pairs
        return batches

    def gram(self, rows: Items, columns: Items) -> Array:
        shape = count(rows), count(columns)
        if 0 in shape:
            return np.zeros(shape)
        if self.takes_pairs:
            return self._pair_by_pair(rows, columns)
        return _checked(getattr(self.kernel, "gram", self.kernel)(rows, columns), shape)

    def _pair_by_pair(self, rows: Items, columns: Items) -> Array:
        others, is_square = list(columns), rows is columns
        gram = np.zeros((count(rows), len(others)))
        for index, row in enumerate(rows):
            first = index if is_square else 0
            values = [self.kernel(row, other) for other in others[first:]]
            gram[index, first:] = _checked(values, (len(values),))
        return gram + np.triu(gram, 1).T if is_square else gram


def _attempt(gram: Callable[[], Array]) -> Array | Exception:
    try:
        return gram()
    except Exception as error:  # a function that is called the wrong way may raise anything
        return error


def _summary(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0]


def _checked(values: Any, shape: tuple[int, ...]) -> Array:
    values = np.asarray(values.toarray() if hasattr(values, "toarray") else values)
    if values.shape != shape or values.dtype.kind not in "biuf":
        raise InputError("a kernel must give one real number for each pair of examples")
    if not np.isfinite(values).all():
        raise InputError("the kernel gave NaN or inf")
    return values.astype(float, copy=False)


def as_items(X: Any) -> Items:
    if hasattr(X, "tocsr"):
        return X.tocsr()
    if getattr(X, "ndim", 0) >= 2:
        return np.asarray(X)
    if isinstance(X, str | bytes) or not isinstance(X, Iterable):
        raise InputError(f"X must be a list of examples, not a {type(X).__name__}")
    return list(X)


def columns_of(items: Items) -> int | None:
    return int(items.shape[1]) if getattr(items, "ndim", 0) == 2 else None


def as_items_like(X: Any, known: Items) -> Items:
    """X in the form of the examples that the kernel is known to take."""
    items = as_items(X)
    if isinstance(known, list):
        return list(items)
    if not count(items):
        return known[:0]
    if not hasattr(items, "tocsr"):
        try:
            items = np.asarray(items)
        except ValueError as error:
            raise InputError("the model was fitted on an array, and X's rows are uneven") from error
    if known.ndim == 2:
        check_columns(items.shape, known.shape[1])
    elif items.shape[1:] != known.shape[1:]:
        raise InputError(f"each example must have shape {known.shape[1:]}, not {items.shape[1:]}")
    if hasattr(known, "tocsr"):
        return type(known)(items)
    return items.toarray() if hasattr(items, "tocsr") else items


def keys_of(items: Items) -> list[bytes] | None:
    """For each row of numbers, bytes that only its copies share. None for other examples."""
    if isinstance(items, list) or items.dtype.kind not in "biuf":
        return None
    if not hasattr(items, "tocsr"):
        return [row.tobytes() for row in items]
    rows = [slice(*ends) for ends in pairwise(items.indptr.tolist())]
    return [items.indices[row].tobytes() + items.data[row].tobytes() for row in rows]


def take(items: Items, places: Array) -> Items:
    return [items[place] for place in places] if isinstance(items, list) else items[places]


def joined(items: Items, more: Items) -> Items:
    if hasattr(items, "tocsr"):
        return import_module("scipy.sparse").vstack([items, more], format="csr")
    return items + more if isinstance(items, list) else np.concatenate([items, more])
