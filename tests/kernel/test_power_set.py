import math
from itertools import combinations, product

import pytest

from jpsk.errors import InputError
from jpsk.kernel import PowerSetKernel, subset_weights, tau


@pytest.mark.parametrize(("d", "r"), list(product(range(5), range(6))))
def test_tau_counts_the_sequences_that_use_every_member(d, r):
    assert tau(d, r) == sum(len(set(picks)) == r for picks in product(range(r), repeat=d))


def test_the_cubic_kernel_has_the_papers_weights():
    assert PowerSetKernel.polynomial(3).weights == (1, 7, 12, 6)


@pytest.mark.parametrize("degree", range(1, 7))
def test_subset_weights_add_up_to_the_polynomial(degree):
    kernel = PowerSetKernel.polynomial(degree)
    assert kernel.table(9).tolist() == [(1 + shared) ** degree for shared in range(10)]


def test_the_kernel_is_a_weighted_count_of_shared_subsets():
    weights = [0.5, 2, 0, 3]
    expected = sum(c for r, c in enumerate(weights) for _ in combinations("bcde", r))
    assert PowerSetKernel(weights)("abcde", "bcdef") == expected


@pytest.mark.parametrize("g", [math.exp, math.factorial, lambda m: (0.1 + m / 3) ** 2])
def test_lemma_2_recovers_any_g(g):
    assert PowerSetKernel.from_function(g, 7).table(7) == pytest.approx([g(m) for m in range(8)])


def test_a_g_with_a_negative_weight_is_not_a_power_set_kernel():
    assert subset_weights(math.sqrt, 2)[2] < 0
    with pytest.raises(InputError):
        PowerSetKernel.from_function(math.sqrt, 2)


@pytest.mark.parametrize("other", ["abcd", "abcx", "abxy", "wxyz"])
def test_quasi_rbf_uses_the_squared_distance_and_has_no_zero_weight(other):
    kernel = PowerSetKernel.quasi_rbf(0.3, 4)
    assert kernel("abcd", other) == pytest.approx(math.exp(-0.3 * len(set("abcd") ^ set(other))))
    assert kernel.degree == 4 and min(kernel.weights) > 0


@pytest.mark.parametrize("weights", [[], [0, 0], [1, -1], [math.nan], [math.inf]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError):
        PowerSetKernel(weights)
