"""Labels and weights: checking a caller's, and remembering those of the examples a model holds.

scikit-learn's checks look for its own wording in several of the errors here.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.estimators.exceptions import warn_of_conversion
from jpsk.kernel.storage import Stored, require


class Targets(NamedTuple):
    classes: Array  # of each example, from 0
    weights: Array  # of each example, before its class's weight
    totals: Array  # the weight of each class, counting examples that have been dropped

    @classmethod
    def of(cls, classes: Array, sample_weight: ArrayLike | None, count: int) -> Targets:
        weights = as_weights(sample_weight, len(classes))
        return cls(classes.astype(np.int64), weights, np.bincount(classes, weights, count))

    @classmethod
    def read(cls, stored: Stored, size: int, count: int) -> Targets:
        classes = stored.array("classes", np.int64)
        weights, totals = stored.array("weights", float), stored.array("totals", float)
        require(len(classes) == len(weights) == size and len(totals) == count, "the targets")
        require(((classes >= 0) & (classes < count) & (weights >= 0)).all(), "the targets")
        require((totals >= 0).all(), "the classes' weights")
        return cls(classes, weights, totals)

    @property
    def is_whole(self) -> bool:
        """Whether no example that had any weight has been dropped."""
        return bool(np.isclose(self.weights.sum(), self.totals.sum(), atol=0))

    def check_size(self, examples: int) -> None:
        if examples != len(self.classes):
            raise InputError(f"{examples} examples do not match {len(self.classes)} labels")

    def joined(self, more: Targets) -> Targets:
        classes, weights = (
            np.append(self.classes, more.classes),
            np.append(self.weights, more.weights),
        )
        return Targets(classes, weights, self.totals + more.totals)

    def take(self, places: Array) -> Targets:
        return self._replace(classes=self.classes[places], weights=self.weights[places])

    def merged(self, keys: list[bytes]) -> tuple[Array, Targets]:
        """The places of the distinct examples, sorted, and each with the weight of all its copies.

        A model then depends on neither their order nor whether a weight is given by repeating.
        """
        labelled = list(zip(keys, self.classes.tolist(), strict=True))
        place_of = dict(zip(labelled, range(len(keys)), strict=True))
        places = np.array([place_of[example] for example in sorted(place_of)])
        weights = np.bincount([place_of[example] for example in labelled], self.weights)
        return places, self._replace(weights=weights).take(places)

    def class_factors(self, class_weight: Any, names: Array) -> Array:
        """What multiplies the weights of each class's examples."""
        if class_weight is None:
            return np.ones(len(names))
        if isinstance(class_weight, str) and class_weight == "balanced":
            present = self.totals > 0
            return self.totals[present].mean() / np.where(present, self.totals, np.inf)
        if not isinstance(class_weight, Mapping):
            raise InputError('class_weight must be None, "balanced" or a dict of labels\' weights')
        labels = names.tolist()
        # A fold may lack a class that the dict names. If it also leaves one out, that is a slip.
        strays = [label for label in class_weight if label not in labels]
        if strays and not all(label in class_weight for label in labels):
            raise InputError(f"class_weight names {strays[0]!r}, which is not one of the classes")
        factors = [class_weight.get(label, 1.0) for label in labels]
        return as_weights(factors, len(labels), "class_weight")


def number_labels(y: ArrayLike | None) -> tuple[Array, Array]:
    """The distinct labels in order, and the place among them of each example's."""
    try:
        labels = np.asarray(y)
    except ValueError as error:
        raise InputError("y should be a 1d array, of one label for each example") from error
    if labels.shape[1:] == (1,):
        warn_of_conversion("A column-vector y was passed when a 1d array was expected")
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise InputError("y should be a 1d array, of one label for each example")
    if labels.dtype.kind == "c":
        raise InputError("Complex data not supported; labels are whole numbers or strings")
    try:
        names, classes = np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise InputError("labels must be all numbers or all strings, with none missing") from error
    if any(isinstance(name, float) and not name.is_integer() for name in names.tolist()):
        raise InputError("y must hold class labels, not continuous values, NaN or inf")
    return names, classes


def places_among(names: Array, labels: Array) -> Array:
    places = {name: place for place, name in enumerate(names.tolist())}
    for label in labels.tolist():
        if label not in places:
            raise InputError(f"y has the label {label!r}, which is not one of the model's classes")
    return np.array([places[label] for label in labels.tolist()], np.int64)


def as_weights(given: ArrayLike | None, size: int, name: str = "sample_weight") -> Array:
    """A fresh array of `size` weights, from those or from one number for all."""
    try:
        weights = np.asarray(1.0 if given is None else given).astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers: {error}") from error
    if weights.shape not in ((), (size,)):
        raise InputError(f"{size} examples do not match {name} of shape {weights.shape}")
    if not ((weights >= 0) & (weights < np.inf)).all():
        raise InputError(f"{name} must hold finite numbers of at least 0")
    if size and not weights.any():
        raise InputError(f"{name} must hold at least one weight above zero")
    return weights * np.ones(size)
