"""The learners under scikit-learn's conventions, without needing it."""

from jpsk.kernel.estimators.classes import KernelLogisticRegression, KernelSVM
from jpsk.kernel.estimators.exceptions import NotFittedError

__all__ = ["KernelLogisticRegression", "KernelSVM", "NotFittedError"]
