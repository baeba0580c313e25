"""Kernel machines on sets, vectors and graphs. Nothing here knows Japanese."""

from typing import TYPE_CHECKING

from jpsk.lazy import lazy_names, moved_modules

if TYPE_CHECKING:
    from jpsk.kernel.estimators.classes import KernelLogisticRegression, KernelSVM
    from jpsk.kernel.learning.calibration import sigmoid
    from jpsk.kernel.learning.expanded import ExpandedLearner
    from jpsk.kernel.learning.logistic import softmax, train_logistic
    from jpsk.kernel.learning.mining import mine_subsets
    from jpsk.kernel.learning.multiclass import train_multiclass
    from jpsk.kernel.learning.svm import train_svm
    from jpsk.kernel.other_kernels.graphs import Graph, RandomWalkKernel
    from jpsk.kernel.power_set import PowerSetKernel, subset_weights, tau
    from jpsk.kernel.scoring.classifiers import PSKB, PSKE, PSKI, Classifier
    from jpsk.kernel.scoring.codes import (
        decode_all,
        error_correcting_code,
        hamming_distances,
        minimum_distance,
        one_versus_one,
        one_versus_rest,
    )
    from jpsk.kernel.scoring.support import SupportVectors
    from jpsk.kernel.sets import Sets

__all__ = [
    "PSKB",
    "PSKE",
    "PSKI",
    "Classifier",
    "ExpandedLearner",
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
        "scoring.classifiers": ("PSKB", "PSKE", "PSKI", "Classifier"),
        "scoring.codes": (
            "decode_all",
            "error_correcting_code",
            "hamming_distances",
            "minimum_distance",
            "one_versus_one",
            "one_versus_rest",
        ),
        "estimators": ("KernelLogisticRegression", "KernelSVM"),
        "other_kernels.graphs": ("Graph", "RandomWalkKernel"),
        "learning.calibration": ("sigmoid",),
        "learning.expanded": ("ExpandedLearner",),
        "learning.logistic": ("softmax", "train_logistic"),
        "learning.mining": ("mine_subsets",),
        "learning.multiclass": ("train_multiclass",),
        "power_set": ("PowerSetKernel", "subset_weights", "tau"),
        "sets": ("Sets",),
        "scoring.support": ("SupportVectors",),
        "learning.svm": ("train_svm",),
    },
)

# A pickled model names the module of each class in it, as that was when the model was saved.
moved_modules(
    __name__,
    {
        "scoring.classifiers": ("PSKB", "PSKE", "PSKI"),
        "scoring.double_array": ("DoubleArray",),
        "scoring.support": ("SupportVectors",),
        "learning.dual": ("Solution",),
        "estimators.encoding": ("SetEncoder",),
        "estimators.machines": ("GramMachine", "SetMachine", "VectorMachine"),
        "other_kernels.gram": ("PolynomialKernel",),
        "other_kernels.graphs": ("Graph", "RandomWalkKernel"),
    },
)
