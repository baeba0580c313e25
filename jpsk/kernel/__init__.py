"""Power Set Kernel machines: sets of integers in, scores out. Nothing here knows Japanese."""

from typing import TYPE_CHECKING

from jpsk.lazy import lazy_names

if TYPE_CHECKING:
    from jpsk.kernel.classifiers import PSKB, PSKE, PSKI, Classifier
    from jpsk.kernel.mining import mine_subsets
    from jpsk.kernel.power_set import PowerSetKernel, subset_weights, tau
    from jpsk.kernel.sets import Sets
    from jpsk.kernel.support import SupportVectors
    from jpsk.kernel.svm import train_svm

__all__ = [
    "PSKB",
    "PSKE",
    "PSKI",
    "Classifier",
    "PowerSetKernel",
    "Sets",
    "SupportVectors",
    "mine_subsets",
    "subset_weights",
    "tau",
    "train_svm",
]

__getattr__ = lazy_names(
    __name__,
    {
        "classifiers": ("PSKB", "PSKE", "PSKI", "Classifier"),
        "mining": ("mine_subsets",),
        "power_set": ("PowerSetKernel", "subset_weights", "tau"),
        "sets": ("Sets",),
        "support": ("SupportVectors",),
        "svm": ("train_svm",),
    },
)
