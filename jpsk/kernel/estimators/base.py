"""Fitting, predicting and saving, which the two estimators share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.estimators.exceptions import not_fitted
from jpsk.kernel.estimators.inputs import held_places, inputs_of
from jpsk.kernel.estimators.machines import Machine, read_machine
from jpsk.kernel.estimators.parameters import Parameters
from jpsk.kernel.estimators.probabilities import decisions, fit_sharpness, probabilities
from jpsk.kernel.estimators.routing import Routing
from jpsk.kernel.estimators.targets import Targets, as_weights, number_labels, places_among
from jpsk.kernel.learning.dual import Problem, Solution, SolverSettings
from jpsk.kernel.learning.multiclass import code_of, solve_multiclass
from jpsk.kernel.other_kernels.gram import check_has_features
from jpsk.kernel.scoring.codes import code_for, one_versus_one
from jpsk.kernel.storage import Stored, load_model, require, save_model


class KernelClassifier(Parameters, Routing, ABC):
    _KIND: ClassVar[str]
    # The pickles and files of 0.1.0 have none of these.
    _column_names: list[str] | None = None  # of the data frame that it was fitted on
    _held: Targets | None = None  # of the examples that the machine holds
    _unseen: list[int] | None = None  # the classes that training had nothing of

    @abstractmethod
    def _method(self) -> str | ArrayLike:
        """One of `multiclass.METHODS`, or a code."""

    def _calibrates(self) -> bool:
        """Whether the factor that turns scores into log odds is learnt, rather than 1."""
        return False

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from examples X and their labels y, which may be numbers or strings.

        An example of weight 2 counts as two copies of it, and one of weight 0 as none.
        """
        names, classes = number_labels(y)
        targets = Targets.of(classes, sample_weight, len(names))
        if len(names) < 2 or np.count_nonzero(targets.totals * self._factors(targets, names)) < 2:
            raise InputError("training needs examples of more than one class, with weights above 0")
        X, column_names = _as_examples(X), _column_names(X)
        check_has_features(X)
        self._learn(X, names, targets, earlier=None, keep_all=False)
        self._column_names = column_names
        return self

    @property
    def partial_fit(self) -> Callable[..., Self]:
        """partial_fit(X, y, classes=None, sample_weight=None): learn from more examples.

        They join those that the model holds, and training goes on from the last solution. After
        `fit`, it holds only its support vectors. If it is not fitted, `classes` lists every label.
        """
        if self._form == "precomputed":  # scikit-learn probes for the method with hasattr
            raise AttributeError("partial_fit needs examples; give the kernel itself as kernel=")
        return self._partial_fit

    def _partial_fit(
        self,
        X: Any,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        earlier = self.machine_ if self.__sklearn_is_fitted__() else None
        listed = None if classes is None else number_labels(classes)[0]
        if earlier is None:
            if listed is None or len(listed) < 2:
                raise InputError("the first partial_fit needs classes=, with two or more labels")
            names, column_names = listed, _column_names(X)
        else:
            names, column_names = self.classes_, self._column_names
            if listed is not None and listed.tolist() != names.tolist():
                raise InputError(f"classes must stay as they were: {names.tolist()}")
            if self._held is None:
                raise InputError("a model from jpsk 0.1.0 lacks its examples' labels; fit it again")
            self._check_column_names(X)
        labels, places = number_labels(y)
        if not len(places):
            raise InputError("partial_fit needs at least one example")
        targets = Targets.of(places_among(names, labels)[places], sample_weight, len(names))
        self._learn(_as_examples(X), names, targets, earlier, keep_all=True)
        self._column_names = column_names
        return self

    def _factors(self, targets: Targets, names: Array) -> Array:
        return targets.class_factors(self.class_weight, names)

    def _learn(
        self, X: Any, names: Array, targets: Targets, earlier: Machine | None, keep_all: bool
    ) -> None:
        """Train on X and what `earlier` holds. An error leaves the model as it was."""
        settings = SolverSettings(self.C, self.tolerance, self.seed, self.max_epochs)
        code = code_of(self._method(), len(names))
        code = one_versus_one(2) if len(names) == 2 else code
        inputs = inputs_of(self, X, earlier)
        size, start, sharpness = inputs.size, None, 1.0
        targets.check_size(size - (len(earlier.solution.coefficients) if earlier else 0))
        # Calibration must be able to hold out one copy of an example and train on another.
        if not keep_all and not self._calibrates() and (keys := inputs.keys()):
            places, targets = targets.merged(keys)
            inputs.keep(places)
        if earlier is not None and self._held is not None:
            targets, sharpness = self._held.joined(targets), self.sharpness_
            if np.array_equal(code, self.code_):
                coefficients, bias = earlier.solution
                start = Solution(
                    np.pad(coefficients, [(0, size - len(coefficients)), (0, 0)]), bias
                )
        factors = self._factors(targets, names)
        problem = Problem(inputs.examples, settings, targets.weights * factors[targets.classes])
        # Support vectors alone are the hard examples, which would make the model too unsure.
        if self._calibrates() and targets.is_whole:
            found = fit_sharpness(inputs, problem, targets.classes, code)
            if found is None and not keep_all:
                raise InputError("probability=True needs at least two examples of each class")
            sharpness = found or sharpness
        solution = solve_multiclass(
            problem._replace(start=start), targets.classes, code, self._method()
        )
        self._adopt(names, inputs.machine(solution, keep_all), code, sharpness)
        self._held = targets.take(held_places(solution, keep_all or self._form == "precomputed"))
        self._unseen = np.flatnonzero(targets.totals * factors == 0).tolist()

    def _adopt(self, classes: Array, machine: Machine, code: Array, sharpness: float) -> Self:
        self.classes_, self.machine_, self.code_ = classes, machine, code
        self.sharpness_ = sharpness
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "machine_")

    def _fitted(self) -> Machine:
        if not self.__sklearn_is_fitted__():
            raise not_fitted(f"this {type(self).__name__} is not fitted yet; call fit first")
        return self.machine_

    @property
    def n_features_in_(self) -> int:
        if (columns := self._fitted().columns) is None:
            raise AttributeError("only a model fitted on a matrix has a fixed number of features")
        return columns

    @property
    def feature_names_in_(self) -> Array:
        if not self._column_names:
            raise AttributeError("only a model fitted on a data frame has names of features")
        return np.array(self._column_names, object)

    def _check_column_names(self, X: Any) -> None:
        if self._column_names and _column_names(X) not in (None, self._column_names):
            raise InputError("X must have the columns that the model was fitted on, in their order")

    def decision_function(self, X: Any) -> Array:
        """Shape (examples,) for two classes, above 0 for classes_[1]; else (examples, classes)."""
        self._check_column_names(X)
        return decisions(self._fitted().scores(_as_examples(X)), self.code_, self._unseen or [])

    def predict(self, X: Any) -> Array:
        """The class with the greatest score. Ties go to the first in `classes_`."""
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0) * 1]

    def _predict_proba(self, X: Any) -> Array:
        return probabilities(self.decision_function(X) * self.sharpness_)

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of examples that are predicted right."""
        predicted, labels = self.predict(X), np.asarray(y)
        if labels.shape not in (predicted.shape, (len(predicted), 1)) or not len(predicted):
            raise InputError(f"{len(predicted)} examples do not match y of shape {labels.shape}")
        weights = as_weights(sample_weight, len(predicted))
        return float(np.average(predicted == labels.ravel(), weights=weights))

    def save(self, path: StrPath) -> None:
        """Write a file with no pickle in it. A kernel of the caller's own making is refused."""
        contents = {
            "machine": self._fitted().contents(),
            "params": self._params_contents(),
            "classes": self.classes_.tolist(),
            "code": self.code_,
            "sharpness": self.sharpness_,
            "column_names": self._column_names or [],
        }
        if self._held is not None:
            contents |= {"held": self._held._asdict(), "unseen": self._unseen}
        save_model(path, self._KIND, contents)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_model(path, {cls._KIND: cls._read})

    @classmethod
    def _read(cls, stored: Stored) -> Self:
        estimator = cls._read_params(stored)
        classes = np.array(stored.value("classes", list))
        require(classes.ndim == 1 and classes.dtype.kind in "biufU", "the classes")
        machine = read_machine(stored.part("machine"))
        size, outputs = machine.solution.coefficients.shape
        code = code_for(stored.array("code", np.int8, ndim=2), len(classes))
        require(code.shape[1] == outputs, "the code")
        sharpness = stored.value("sharpness", float)
        require(0 < sharpness < np.inf, "the sharpness")
        if "column_names" in stored:
            estimator._column_names = stored.value("column_names", list)
        if "held" in stored:
            estimator._held = Targets.read(stored.part("held"), size, len(classes))
            estimator._unseen = unseen = stored.value("unseen", list)
            require(all(type(c) is int and 0 <= c < len(classes) for c in unseen), "the classes")
        return estimator._adopt(classes, machine, code, sharpness)


def _as_examples(X: Any) -> Any:
    """X as something that can be read twice, and as an array if that is all it offers."""
    if hasattr(X, "__array__") and not hasattr(X, "ndim"):
        return np.asarray(X)
    return list(X) if isinstance(X, Iterator) else X


def _column_names(X: Any) -> list[str] | None:
    is_frame = hasattr(X, "columns") and hasattr(X, "shape")
    return list(map(str, X.columns)) if is_frame else None
