"""Power Set Kernels (Kudo and Matsumoto, section 3)."""

import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from jpsk.errors import InputError


def tau(d: int, r: int) -> int:
    """τ(d, r) of Lemma 1: the weight that |X ∩ Y|^d gives to subsets of size r."""
    return sum((-1) ** (r - m) * math.comb(r, m) * int(m**d) for m in range(r + 1))


def subset_weights(g: Callable[[int], float], max_size: int) -> list[float]:
    """c_0 to c_max_size of the kernel g(|X ∩ Y|) (Lemma 2): c_r = Σ_m (−1)^(r−m) C(r, m) g(m)."""
    values = [Fraction(float(g(m))) for m in range(max_size + 1)]
    weights = []
    for r in range(max_size + 1):
        terms = [(-1) ** (r - m) * math.comb(r, m) * values[m] for m in range(r + 1)]
        # The rounding in g's values must not pass for a weight, least of all a negative one.
        noise = 4 * sys.float_info.epsilon * sum(map(abs, terms))
        weights.append(float(sum(terms)) if abs(sum(terms)) > noise else 0.0)
    return weights


@dataclass(frozen=True, init=False)
class PowerSetKernel:
    """K(X, Y) = Σ_r c_r × (the number of subsets of X ∩ Y of size r): Definition 2.

    >>> PowerSetKernel([1, 2, 4, 1])("abc", "abd")
    9.0
    >>> PowerSetKernel.polynomial(3).weights
    (1.0, 7.0, 12.0, 6.0)
    """

    weights: tuple[float, ...]

    def __init__(self, weights: Iterable[float]) -> None:
        c = [float(weight) for weight in weights]
        if not any(c) or not all(0 <= weight < math.inf for weight in c):
            raise InputError(f"subset weights must be finite, at least 0 and not all 0: {c}")
        while c[-1] == 0:
            c.pop()
        object.__setattr__(self, "weights", tuple(c))

    @classmethod
    def polynomial(cls, degree: int) -> PowerSetKernel:
        """(1 + |X ∩ Y|)^degree: Example 3."""
        if degree < 1:
            raise InputError(f"the degree must be at least 1, not {degree}")
        powers = range(degree + 1)
        return cls(sum(math.comb(degree, d) * tau(d, r) for d in powers) for r in powers)

    @classmethod
    def quasi_rbf(cls, a: float, set_size: int) -> PowerSetKernel:
        """exp(−a ‖X − Y‖²) for sets that all have `set_size` members: Example 4."""
        scale, growth = math.exp(-2 * a * set_size), math.expm1(2 * a)
        return cls(scale * growth**r for r in range(set_size + 1))

    @classmethod
    def from_function(cls, g: Callable[[int], float], max_size: int) -> PowerSetKernel:
        """g(|X ∩ Y|), for sets of up to `max_size` members. No c_r of g may be negative."""
        return cls(subset_weights(g, max_size))

    @property
    def degree(self) -> int:
        """The size of the largest subsets that count."""
        return len(self.weights) - 1

    def g(self, shared: int) -> float:
        """The kernel's value for two sets with `shared` members in common."""
        return sum(c * math.comb(shared, r) for r, c in enumerate(self.weights))

    def table(self, max_size: int) -> NDArray[np.float64]:
        """g(0) to g(max_size), which is how compiled code gets the kernel."""
        return np.array([self.g(shared) for shared in range(max_size + 1)])

    def __call__(self, x: Iterable[object], y: Iterable[object]) -> float:
        return self.g(len(set(x) & set(y)))
