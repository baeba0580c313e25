"""The examples of one training, for each kind of kernel, and the machine that each becomes.

For `partial_fit`, the examples that an earlier machine holds come first, and then X's.
"""

from functools import cached_property
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.estimators.encoding import SetEncoder
from jpsk.kernel.estimators.machines import (
    CallableMachine,
    GramMachine,
    Machine,
    SetMachine,
    VectorMachine,
    expansion_fits,
    without_idle,
)
from jpsk.kernel.estimators.parameters import Parameters
from jpsk.kernel.learning.dual import Examples, Solution
from jpsk.kernel.learning.expansion import SetExamples
from jpsk.kernel.other_kernels import callables
from jpsk.kernel.other_kernels.callables import CallableKernel
from jpsk.kernel.other_kernels.gram import (
    GramExamples,
    PolynomialKernel,
    VectorExamples,
    as_matrix,
    check_columns,
    count,
)
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.classifiers import PSKE, PSKI
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.kernel.sets import Sets, offsets_of


class Inputs(Protocol):
    size: int  # as given

    def keys(self) -> list[bytes] | None:
        """For each example, bytes that only its copies share. None if there is no telling."""

    def keep(self, places: Array) -> None:
        """Train on these examples alone, in this order. It comes before any use of `examples`."""

    @property
    def examples(self) -> Examples: ...

    def machine(self, solution: Solution, keep_all: bool) -> Machine:
        """One that holds the examples at `held_places`."""

    def scores(self, solution: Solution, chosen: Array) -> Array:
        """That machine's scores for the examples in the mask `chosen`."""


def held_places(solution: Solution, keep_all: bool) -> Array:
    return np.flatnonzero(solution.coefficients.any(axis=1) | keep_all)


def inputs_of(params: Parameters, X: Any, earlier: Machine | None) -> Inputs:
    _polynomial(params)  # a bad degree is refused whatever the kernel
    if params._form not in _KINDS:
        raise InputError(
            'kernel must be "sets", "vectors", "precomputed", a function, or a kernel object '
            f"such as RandomWalkKernel(), not {params.kernel!r}"
        )
    inputs, machine = _KINDS[params._form]
    if earlier is not None and type(earlier) is not machine:
        raise InputError("the kernel now takes another kind of example; call fit to start again")
    return inputs(params, X, earlier)


def _polynomial(params: Parameters) -> PolynomialKernel:
    return PolynomialKernel(params.degree, params.gamma, params.coef0).checked()


def _rows_at(solution: Solution, places: Array) -> Solution:
    return Solution(solution.coefficients[places], solution.bias)


class _SetInputs:
    def __init__(self, params: Parameters, X: Any, earlier: SetMachine | None) -> None:
        if params.classifier not in ("auto", "pske", "pski"):
            raise InputError('classifier must be "auto", "pske" or "pski"')
        if earlier is None:
            self._encoder, self._sets = SetEncoder.fitted(X)
        else:
            held = earlier.support
            known = held.sets._replace(features=held.vocabulary.features()[held.sets.features])
            self._encoder, self._sets = earlier.encoder.extended(known, X)
        self.size, self._params = self._sets.size, params

    def keys(self) -> list[bytes]:
        features, offsets = self._sets
        owners = np.repeat(np.arange(self.size), np.diff(offsets))
        # Big-endian, so that keys sort as the features do, however those are numbered.
        ordered = features[np.lexsort((features, owners))].astype(">i8")
        return [ordered[start:stop].tobytes() for start, stop in pairwise(offsets.tolist())]

    def keep(self, places: Array) -> None:
        features, offsets = self._sets
        sizes = np.diff(offsets)[places]
        kept = offsets_of(sizes)
        sources = np.repeat(offsets[places] - kept[:-1], sizes) + np.arange(kept[-1])
        self._sets = Sets(features[sources], kept)

    @cached_property
    def examples(self) -> SetExamples:
        kernel, degree = self._params.kernel, self._params.degree
        is_named = isinstance(kernel, str)
        return SetExamples(self._sets, PowerSetKernel.polynomial(degree) if is_named else kernel)

    def machine(self, solution: Solution, keep_all: bool) -> SetMachine:
        examples, params = self.examples, self._params
        every = SupportVectors(examples.kernel, examples.vocabulary, examples.sets, *solution)
        support = without_idle(every)
        mines = (
            expansion_fits(support) if params.classifier == "auto" else params.classifier == "pske"
        )
        classifier = PSKE.mine(support, params.sigma, params.xi) if mines else PSKI(support)
        return SetMachine(self._encoder, every if keep_all else support, classifier)

    def scores(self, solution: Solution, chosen: Array) -> Array:
        classifier = self.machine(solution, keep_all=False).classifier
        scores = classifier.decision_function(self._sets.select(chosen))
        return scores.reshape(-1, len(solution.bias))


class _VectorInputs:
    def __init__(self, params: Parameters, X: Any, earlier: VectorMachine | None) -> None:
        vectors = as_matrix(X)
        if earlier is not None:
            check_columns(vectors.shape, earlier.columns)
            vectors = np.concatenate([earlier.vectors, vectors])
        self.examples, self.size = VectorExamples(vectors, _polynomial(params)), len(vectors)

    def keys(self) -> list[bytes] | None:
        return callables.keys_of(self.examples.vectors)

    def keep(self, places: Array) -> None:
        self.examples = VectorExamples(self.examples.vectors[places], self.examples.kernel)

    def machine(self, solution: Solution, keep_all: bool) -> VectorMachine:
        places, examples = held_places(solution, keep_all), self.examples
        return VectorMachine(_rows_at(solution, places), examples.vectors[places], examples.kernel)

    def scores(self, solution: Solution, chosen: Array) -> Array:
        return self.machine(solution, keep_all=False).scores(self.examples.vectors[chosen])


class _GramInputs:
    def __init__(self, params: Parameters, X: Any, earlier: None) -> None:
        self.examples = GramExamples(X)
        self.size = self.examples.size

    def keys(self) -> None:
        """The matrices that it will score have a column for every copy."""

    def keep(self, places: Array) -> None:
        raise NotImplementedError

    def machine(self, solution: Solution, keep_all: bool) -> Machine:
        return GramMachine(solution)

    def scores(self, solution: Solution, chosen: Array) -> Array:
        return GramMachine(solution).scores(self.examples.gram[chosen])


class _CallableInputs:
    def __init__(self, params: Parameters, X: Any, earlier: CallableMachine | None) -> None:
        if earlier is None:
            items = callables.as_items(X)
        else:
            items = callables.joined(earlier.items, callables.as_items_like(X, earlier.items))
        if not count(items):
            raise InputError("X holds no examples")
        self._items, self.size = items, count(items)
        self._kernel = CallableKernel.of(params.kernel, items)
        self._known = earlier.gram if earlier and earlier.kernel.kernel is params.kernel else None

    def keys(self) -> list[bytes] | None:
        return callables.keys_of(self._items)

    def keep(self, places: Array) -> None:
        self._items = callables.take(self._items, places)

    @cached_property
    def examples(self) -> GramExamples:
        gram, items, known = self._kernel.gram, self._items, self._known
        if known is None:
            return GramExamples(gram(items, items))
        old, new = items[: len(known)], items[len(known) :]
        across = gram(new, old)
        return GramExamples(np.block([[known, across.T], [across, gram(new, new)]]))

    def scores(self, solution: Solution, chosen: Array) -> Array:
        return GramMachine(solution).scores(self.examples.gram[chosen])

    def machine(self, solution: Solution, keep_all: bool) -> Machine:
        places = held_places(solution, keep_all)
        items, gram = callables.take(self._items, places), self.examples.gram if keep_all else None
        return CallableMachine(_rows_at(solution, places), items, self._kernel, gram)


_KINDS: dict[str | None, tuple[Any, type]] = {
    "sets": (_SetInputs, SetMachine),
    "vectors": (_VectorInputs, VectorMachine),
    "precomputed": (_GramInputs, GramMachine),
    "items": (_CallableInputs, CallableMachine),
}
