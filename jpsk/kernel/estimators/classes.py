"""The SVM and logistic regression as estimators. Pickles name this module, so they stay here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.estimators.base import KernelClassifier
from jpsk.kernel.learning.multiclass import is_softmax


@dataclass(eq=False, kw_only=True)
class KernelSVM(KernelClassifier):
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

    def _method(self) -> str | ArrayLike:
        if is_softmax(self.method):
            raise InputError("softmax is not an SVM's method; use KernelLogisticRegression")
        return self.method

    def _calibrates(self) -> bool:
        return self.probability

    @property
    def predict_proba(self) -> Callable[[Any], Array]:
        """P(class | x), of shape (examples, classes). scikit-learn probes for it with hasattr."""
        if not self.probability:
            raise AttributeError("predict_proba needs probability=True")
        return self._predict_proba


class KernelLogisticRegression(KernelClassifier):
    """L2-regularised kernel logistic regression; softmax for more than two classes.

    >>> model = KernelLogisticRegression().fit([{1, 2}, {1, 3}], ["yes", "no"])
    >>> model.classes_.tolist(), model.predict_proba([{1, 2}]).round(2).tolist()
    (['no', 'yes'], [[0.24, 0.76]])
    """

    _KIND = "kernel logistic regression"

    def _method(self) -> str:
        return "softmax"

    def predict_proba(self, X: Any) -> Array:
        """P(class | x), of shape (examples, classes)."""
        return self._predict_proba(X)
