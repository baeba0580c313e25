from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jpsk.errors import InputError
from jpsk.kernel import PSKB, PSKE, PSKI, PowerSetKernel, train_svm
from jpsk.kernel.learning.expansion import SetExamples

feature_sets = st.sets(st.integers(0, 8), max_size=6)
kernels = st.lists(st.sampled_from([0, 1, 2, 7]), min_size=1, max_size=5).filter(any)


def machine(sets, coefficients, weights):
    coefficients = np.array(coefficients, float).reshape(len(sets), -1)
    bias = np.full(coefficients.shape[1], 0.25)
    return SetExamples(sets, PowerSetKernel(weights)).machine(coefficients, bias)


@st.composite
def machines(draw):
    """Coefficients are quarters, so that sums are exact and thresholds have no grey zone."""
    sets = draw(st.lists(feature_sets, min_size=1, max_size=12))
    size = len(sets) * draw(st.integers(1, 3))
    quarters = draw(st.lists(st.integers(-8, 8), min_size=size, max_size=size))
    return machine(sets, np.array(quarters) / 4, draw(kernels))


def definition_3(svm, sigma, xi):
    holders = defaultdict(list)
    for vector, coefficients in zip(svm.vectors(), svm.coefficients, strict=True):
        for size in range(1, svm.kernel.degree + 1):
            for subset in combinations(sorted(vector), size):
                holders[subset].append(coefficients)
    positive, negative = (svm.coefficients > 0).sum(axis=0), (svm.coefficients < 0).sum(axis=0)
    total = np.maximum(positive + negative, 1)
    weights = {
        subset: svm.kernel.weights[len(subset)] * sum(rows)
        for subset, rows in holders.items()
        if len(rows) >= xi and svm.kernel.weights[len(subset)]
    }
    above, below = sigma * positive / total, -sigma * negative / total
    return {subset: w for subset, w in weights.items() if ((w >= above) | (w <= below)).any()}


@given(machines(), st.lists(st.sets(st.integers(0, 11)), min_size=1, max_size=5))
def test_the_three_classifiers_give_equation_3(svm, queries):
    values = np.array([[svm.kernel(x, vector) for vector in svm.vectors()] for x in queries])
    expected = values @ svm.coefficients + svm.bias
    for classifier in PSKB(svm), PSKI(svm), PSKE.mine(svm):
        assert classifier.decision_function(queries).reshape(expected.shape) == pytest.approx(
            expected
        )


@given(machines(), st.sampled_from([0, 0.5, 2, 5, 20]), st.integers(1, 3))
def test_mining_equals_brute_force(svm, sigma, xi):
    expected, pske = definition_3(svm, sigma, xi), PSKE.mine(svm, sigma, xi)
    assert pske.subset_count == len(expected)
    for output in range(len(svm.bias)):
        weights = {subset: w[output] for subset, w in expected.items() if w[output]}
        assert dict(pske.heaviest(output=output)) == weights


def test_the_empty_set_is_folded_into_the_bias():
    pske = PSKE.mine(machine([{1}, {2}], [2, -0.5], [3, 1]))
    assert pske.bias.tolist() == pske.decision_function([set()]).tolist() == [0.25 + 3 * 1.5]


def test_a_subset_keeps_the_mass_of_the_side_where_it_is_rare():
    pske = PSKE.mine(machine([{1}, {1}], [4, -0.25], [0, 1]), sigma=2)
    assert pske.heaviest() == [((1,), 3.75)]


def test_a_light_subset_still_leads_to_its_heavy_supersets():
    pske = PSKE.mine(machine([{1, 2}, {3}], [1, -1], [0, 1, 12]), sigma=10)
    assert pske.heaviest() == [((1, 2), 12)]


def test_xi_counts_support_vectors_only():
    pske = PSKE.mine(machine([{1, 2}, {1}, {2}], [1, -3, 0], [0, 1]), xi=2)
    assert pske.heaviest() == [((1,), -2)]


def test_sigma_scales_with_c(problem):
    def subsets(C):  # so small that every α is at its bound
        sets, signs = problem.sets[:40], [1, -1] * 20
        svm = train_svm(sets, signs, PowerSetKernel.polynomial(2), C=C, tolerance=1e-9)
        return dict(PSKE.mine(svm, sigma=9 * C).heaviest()).keys()

    assert subsets(2**-12) == subsets(2**-14) != set()


@given(machines(), feature_sets)
def test_an_explanation_adds_up_to_the_score(svm, features):
    pske = PSKE.mine(svm, sigma=1)
    subsets = pske.explain(features)
    assert sum(weight for _, weight in subsets) == pske.decision_function([features]).flat[0]
    assert all(set(subset) <= features for subset, _ in subsets)


@pytest.mark.parametrize(("sigma", "xi"), [(-1, 1), (float("nan"), 1), (0, 0)])
def test_bad_thresholds_are_refused(sigma, xi):
    with pytest.raises(InputError):
        PSKE.mine(machine([{1}], [1], [1, 1]), sigma, xi)
