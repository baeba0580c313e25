"""A trained kernel machine: equation 3, for one output or several."""

from dataclasses import dataclass

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.sets import Sets, Vocabulary, read_numbered_sets
from jpsk.kernel.storage import Contents, Stored, load_model, require, save_model

_KIND = "support-vector"


@dataclass(frozen=True, eq=False)
class SupportVectors:
    """Output k of X is Σ_j coefficients[j, k] K(X_j, X) + bias[k]."""

    kernel: PowerSetKernel
    vocabulary: Vocabulary
    sets: Sets  # the X_j, numbered by the vocabulary
    coefficients: Array  # y_j α_j, of shape (support vectors, outputs)
    bias: Array  # of shape (outputs,)

    @classmethod
    def from_training(
        cls,
        kernel: PowerSetKernel,
        vocabulary: Vocabulary,
        sets: Sets,
        coefficients: Array,
        bias: Array,
    ) -> SupportVectors:
        """Keep the training sets that have a coefficient other than 0."""
        kept = np.count_nonzero(coefficients, axis=1) > 0
        return cls(kernel, vocabulary, sets.select(kept), coefficients[kept], bias)

    @property
    def alpha(self) -> Array:
        return np.abs(self.coefficients)

    def vectors(self) -> list[list[int]]:
        """The support vectors, in the caller's own features."""
        features = self.vocabulary.features()[self.sets.features]
        return self.sets._replace(features=features).to_lists()

    def contents(self) -> Contents:
        return {
            "kernel": np.array(self.kernel.weights),
            "vocabulary": self.vocabulary.table,
            **self.sets._asdict(),
            "coefficients": self.coefficients,
            "bias": self.bias,
        }

    @classmethod
    def read(cls, stored: Stored) -> SupportVectors:
        vocabulary = Vocabulary.read(stored)
        sets = read_numbered_sets(stored, vocabulary.size)
        coefficients = stored.array("coefficients", np.float64, ndim=2)
        bias = stored.array("bias", np.float64)
        require(len(bias) and coefficients.shape == (sets.size, len(bias)), "the coefficients")
        kernel = PowerSetKernel(stored.array("kernel", np.float64))
        return cls(kernel, vocabulary, sets, coefficients, bias)

    def save(self, path: StrPath) -> None:
        save_model(path, _KIND, self.contents())

    @classmethod
    def load(cls, path: StrPath) -> SupportVectors:
        return load_model(path, {_KIND: cls.read})
