"""The learners under scikit-learn's conventions, without needing it."""

from jpsk.kernel.estimators.classes import KernelLogisticRegression, KernelSVM

__all__ = ["KernelLogisticRegression", "KernelSVM"]
