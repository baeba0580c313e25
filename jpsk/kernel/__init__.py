"""Kernel machines on sets, vectors and graphs. Nothing here knows Japanese."""

from typing import TYPE_CHECKING

from jpsk.lazy import lazy_names

if TYPE_CHECKING:
    from jpsk.kernel.calibration import sigmoid
    from jpsk.kernel.classifiers import PSKB, PSKE, PSKI, Classifier
    from jpsk.kernel.codes import (
        decode_all,
        error_correcting_code,
        hamming_distances,
        minimum_distance,
        one_versus_one,
        one_versus_rest,
    )
    from jpsk.kernel.estimators import KernelLogisticRegression, KernelSVM
    from jpsk.kernel.graphs import Graph, RandomWalkKernel
    from jpsk.kernel.logistic import softmax, train_logistic
    from jpsk.kernel.mining import mine_subsets
    from jpsk.kernel.multiclass import train_multiclass
    from jpsk.kernel.power_set import PowerSetKernel, subset_weights, tau
    from jpsk.kernel.sets import Sets
    from jpsk.kernel.support import SupportVectors
    from jpsk.kernel.svm import train_svm

__all__ = [
    "PSKB",
    "PSKE",
    "PSKI",
    "Classifier",
    "Graph",
    "KernelLogisticRegression",
    "KernelSVM",
    "PowerSetKernel",
    "RandomWalkKernel",
    "Sets",
    "SupportVectors",
    "decode_all",
    "error_correcting_code",
    "hamming_distances",
    "mine_subsets",
    "minimum_distance",
    "one_versus_one",
    "one_versus_rest",
    "sigmoid",
    "softmax",
    "subset_weights",
    "tau",
    "train_logistic",
    "train_multiclass",
    "train_svm",
]

__getattr__ = lazy_names(
    __name__,
    {
        "classifiers": ("PSKB", "PSKE", "PSKI", "Classifier"),
        "codes": (
            "decode_all",
            "error_correcting_code",
            "hamming_distances",
            "minimum_distance",
            "one_versus_one",
            "one_versus_rest",
        ),
        "estimators": ("KernelLogisticRegression", "KernelSVM"),
        "graphs": ("Graph", "RandomWalkKernel"),
        "calibration": ("sigmoid",),
        "logistic": ("softmax", "train_logistic"),
        "mining": ("mine_subsets",),
        "multiclass": ("train_multiclass",),
        "power_set": ("PowerSetKernel", "subset_weights", "tau"),
        "sets": ("Sets",),
        "support": ("SupportVectors",),
        "svm": ("train_svm",),
    },
)
