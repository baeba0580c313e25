"""The SVM and logistic regression as estimators."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from jpsk.errors import InputError, import_extra
from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.estimators.encoding import SetEncoder
from jpsk.kernel.estimators.machines import (
    GramMachine,
    Machine,
    SetMachine,
    VectorMachine,
    expansion_fits,
    read_machine,
)
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.learning.dual import MAX_EPOCHS, Examples, Solution, SolverSettings, solve_columns
from jpsk.kernel.learning.expansion import SetExamples
from jpsk.kernel.learning.logistic import softmax
from jpsk.kernel.learning.multiclass import solve_multiclass
from jpsk.kernel.learning.svm import solve_svm
from jpsk.kernel.other_kernels.gram import GramExamples, PolynomialKernel, VectorExamples
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.classifiers import PSKE, PSKI
from jpsk.kernel.scoring.codes import class_scores, code_for, one_versus_rest
from jpsk.kernel.storage import Stored, load_model, require, save_model

_CALIBRATION_FOLDS = 3
_SHARPNESS_CHOICES = np.geomspace(0.01, 100, 161)


class NotFittedError(InputError, AttributeError):
    """An estimator was asked to predict or to be saved before `fit`."""


class _Training(NamedTuple):
    X: Any
    classes: Array  # from 0
    examples: Examples
    settings: SolverSettings
    machine_of: Callable[[Solution], Machine]

    def solve(self, method: str | ArrayLike) -> tuple[Solution, Array]:
        return solve_multiclass(self.examples, self.classes, method, self.settings, merge_two=True)


@dataclass(eq=False)
class _KernelClassifier(ABC):
    """The parameters that both estimators have.

    kernel: what X holds. "sets" is collections of integers or strings, or a matrix whose
        entries other than 0 mark the members, under (1 + |X ∩ Y|)^degree; a PowerSetKernel is
        the same under that kernel. "vectors" is a real matrix under
        (coef0 + gamma ⟨x, x′⟩)^degree. "precomputed" is kernel values with the training examples.
    classifier: how sets are scored. "pske" mines subsets under `sigma` and `xi`, "pski" keeps
        the support vectors, and "auto" is PSKE unless that could be large.
    """

    kernel: str | PowerSetKernel = "sets"
    _: KW_ONLY
    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0
    C: float = 1.0
    tolerance: float = 1e-3
    max_epochs: int = MAX_EPOCHS
    seed: int = 0
    classifier: str = "auto"
    sigma: float = 0.0
    xi: int = 1

    _KIND: ClassVar[str]
    _column_names = None  # of the data frame that it was fitted on

    @abstractmethod
    def _solve(self, training: _Training) -> tuple[Solution, Array, float]:
        """The coefficients, their code, and the factor that turns scores into log odds."""

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Learn from examples X and their labels y, which may be numbers or strings."""
        labels = np.asarray(y)
        if labels.ndim != 1 or (labels.dtype.kind == "f" and (labels % 1 != 0).any()):
            raise InputError("y must hold one class label for each example")
        names, classes = np.unique(labels, return_inverse=True)
        if len(names) < 2:
            raise InputError("training needs examples of at least two classes")
        X = list(X) if isinstance(X, Iterator) else X
        examples, machine_of = self._examples(X)
        if examples.size != len(classes):
            raise InputError(f"{examples.size} examples do not match {len(classes)} labels")
        settings = SolverSettings(self.C, self.tolerance, self.seed, self.max_epochs)
        solution, code, sharpness = self._solve(
            _Training(X, classes, examples, settings, machine_of)
        )
        self._column_names = _column_names(X)
        return self._adopt(names, machine_of(solution), code, sharpness)

    def _adopt(self, classes: Array, machine: Machine, code: Array, sharpness: float) -> Self:
        self.classes_, self.machine_, self.code_ = classes, machine, code
        self.sharpness_ = sharpness
        return self

    def _examples(self, X: Any) -> tuple[Examples, Callable[[Solution], Machine]]:
        polynomial = PolynomialKernel(self.degree, self.gamma, self.coef0).checked()
        if self.kernel == "precomputed":
            return GramExamples(X), GramMachine
        if self.kernel == "vectors":
            real = VectorExamples(X, polynomial)
            return real, lambda found: VectorMachine.from_training(found, real.vectors, polynomial)
        kernel = PowerSetKernel.polynomial(self.degree) if self.kernel == "sets" else self.kernel
        if not isinstance(kernel, PowerSetKernel):
            raise InputError('kernel must be "sets", "vectors", "precomputed" or a PowerSetKernel')
        if self.classifier not in ("auto", "pske", "pski"):
            raise InputError('classifier must be "auto", "pske" or "pski"')
        encoder, sets = SetEncoder.fitted(X)
        examples = SetExamples(sets, kernel)

        def machine_of(solution: Solution) -> SetMachine:
            support = examples.machine(*solution)
            if self.classifier == "pske" or (self.classifier == "auto" and expansion_fits(support)):
                return SetMachine(encoder, support, PSKE.mine(support, self.sigma, self.xi))
            return SetMachine(encoder, support, PSKI(support))

        return examples, machine_of

    def _fitted(self) -> Machine:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit first")
        return self.machine_

    @property
    def n_features_in_(self) -> int:
        if (columns := self._fitted().columns) is None:
            raise AttributeError("a model fitted on sets has no fixed number of features")
        return columns

    def decision_function(self, X: Any) -> Array:
        """Shape (examples,) for two classes, above 0 for classes_[1]; else (examples, classes)."""
        if self._column_names and _column_names(X) not in (None, self._column_names):
            raise InputError("X must have the columns that the model was fitted on, in their order")
        return _decisions(self._fitted().scores(X), self.code_)

    def predict(self, X: Any) -> Array:
        """The class with the greatest score. Ties go to the first in `classes_`."""
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0) * 1]

    def _predict_proba(self, X: Any) -> Array:
        return _probabilities(self.decision_function(X) * self.sharpness_)

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of examples that are predicted right."""
        predicted, labels = self.predict(X), np.asarray(y)
        if labels.shape != predicted.shape:
            raise InputError(f"{len(predicted)} examples do not match y of shape {labels.shape}")
        weights = None if sample_weight is None else np.asarray(sample_weight, float)
        return float(np.average(predicted == labels, weights=weights))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise InputError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(params)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "machine_")

    def __sklearn_tags__(self) -> Any:
        utils = import_extra("sklearn.utils", "sklearn")
        return utils.Tags(
            estimator_type="classifier",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags(),
            input_tags=utils.InputTags(sparse=True, pairwise=self.kernel == "precomputed"),
        )

    def save(self, path: StrPath) -> None:
        machine, params = self._fitted(), self.get_params()
        if isinstance(self.kernel, PowerSetKernel):
            params["kernel"] = self.kernel.weights
        contents = {
            "params": {name: np.asarray(value).tolist() for name, value in params.items()},
            "classes": self.classes_.tolist(),
            "machine": machine.contents(),
            "code": self.code_,
            "sharpness": self.sharpness_,
            "column_names": self._column_names or [],
        }
        save_model(path, self._KIND, contents)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_model(path, {cls._KIND: cls._read})

    @classmethod
    def _read(cls, stored: Stored) -> Self:
        estimator = cls().set_params(**stored.value("params", dict))
        if isinstance(weights := estimator.kernel, list):
            require(all(type(weight) is float for weight in weights), "the kernel")
            estimator.kernel = PowerSetKernel(weights)
        classes = np.array(stored.value("classes", list))
        require(classes.ndim == 1 and classes.dtype.kind in "biufU", "the classes")
        machine = read_machine(stored.part("machine"))
        code = code_for(stored.array("code", np.int8, ndim=2), len(classes))
        require(code.shape[1] == machine.outputs, "the code")
        sharpness = stored.value("sharpness", float)
        require(0 < sharpness < np.inf, "the sharpness")
        if "column_names" in stored:
            estimator._column_names = stored.value("column_names", list)
        return estimator._adopt(classes, machine, code, sharpness)


def _column_names(X: Any) -> list[str] | None:
    is_frame = hasattr(X, "columns") and hasattr(X, "ndim")
    return list(map(str, X.columns)) if is_frame else None


def _decisions(scores: Array, code: Array) -> Array:
    if len(code) == 2:
        return scores[:, 0]
    if np.array_equal(code, one_versus_rest(len(code))):
        return scores
    return class_scores(code, scores)


def _probabilities(log_odds: Array) -> Array:
    return softmax(log_odds) if log_odds.ndim == 2 else sigmoid(np.outer(log_odds, (-1, 1)))


@dataclass(eq=False, kw_only=True)
class KernelSVM(_KernelClassifier):
    """A support vector machine.

    method: for more than two classes, "ovr", "ovo", "ecoc" or a code matrix.
    probability: whether to offer `predict_proba`, at the cost of three more trainings.

    >>> svm = KernelSVM().fit([{"not", "bad"}, {"not", "good"}, {"good"}, {"bad"}], list("+-+-"))
    >>> svm.predict([{"not", "very", "good"}]).tolist()
    ['-']
    """

    method: str | ArrayLike = "ovr"
    probability: bool = False

    _KIND = "kernel SVM"

    def _solve(self, training: _Training) -> tuple[Solution, Array, float]:
        if isinstance(self.method, str) and self.method == "softmax":
            raise InputError("softmax is not an SVM's method; use KernelLogisticRegression")
        solution, code = training.solve(self.method)
        return solution, code, _calibrate(training, code) if self.probability else 1.0

    @property
    def predict_proba(self) -> Callable[[Any], Array]:
        """P(class | x), of shape (examples, classes). scikit-learn probes for it with hasattr."""
        if not self.probability:
            raise AttributeError("predict_proba needs probability=True")
        return self._predict_proba


def _calibrate(training: _Training, code: Array) -> float:
    """The factor on the scores that gives held-out examples the greatest likelihood."""
    X, classes, examples, settings, machine_of = training
    if np.bincount(classes).min() < 2:
        raise InputError("probability=True needs at least two examples of each class")
    shuffle = np.random.default_rng(settings.seed).random(len(classes))
    folds = np.argsort(np.lexsort((shuffle, classes))) % _CALIBRATION_FOLDS
    held_out = np.empty((len(classes), code.shape[1]))
    for fold in range(_CALIBRATION_FOLDS):
        labels = code[classes] * (folds != fold)[:, None]
        machine = machine_of(solve_columns(examples, labels, solve_svm, settings))
        held_out[folds == fold] = machine.scores(X)[folds == fold]
    decisions = _decisions(held_out, code)

    def likelihood(sharpness: float) -> float:
        right = _probabilities(sharpness * decisions)[np.arange(len(classes)), classes]
        return float(np.log(right + np.finfo(float).tiny).sum())

    return float(max(_SHARPNESS_CHOICES, key=likelihood))


class KernelLogisticRegression(_KernelClassifier):
    """L2-regularised kernel logistic regression; softmax for more than two classes.

    >>> model = KernelLogisticRegression().fit([{1, 2}, {1, 3}], ["yes", "no"])
    >>> model.classes_.tolist(), model.predict_proba([{1, 2}]).round(2).tolist()
    (['no', 'yes'], [[0.24, 0.76]])
    """

    _KIND = "kernel logistic regression"

    def _solve(self, training: _Training) -> tuple[Solution, Array, float]:
        return *training.solve("softmax"), 1.0

    def predict_proba(self, X: Any) -> Array:
        """P(class | x), of shape (examples, classes)."""
        return self._predict_proba(X)
