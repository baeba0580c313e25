from itertools import combinations

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from jpsk.errors import InputError
from jpsk.kernel import (
    PSKE,
    PSKI,
    PowerSetKernel,
    sigmoid,
    softmax,
    train_logistic,
    train_multiclass,
    train_svm,
)
from jpsk.kernel.learning import expansion

QUADRATIC = PowerSetKernel.polynomial(2)


def expanded(matrix, kernel):
    """A column of √c_r for each subset of size r that some row holds."""
    rows = [
        {s for r in range(kernel.degree + 1) for s in combinations(np.flatnonzero(row), r)}
        for row in matrix
    ]
    subsets = sorted(set().union(*rows))
    scales = np.sqrt([kernel.weights[len(subset)] for subset in subsets])
    return np.array([[subset in row for subset in subsets] for row in rows]) * scales


def reference_regression(features, y, C):
    model = LogisticRegression(tol=1e-9, solver="newton-cg")
    return model.fit(features, y, np.full(len(y), C)).predict_proba(features)


@pytest.mark.parametrize(("degree", "C"), [(1, 1), (2, 0.01), (2, 100), (3, 0.01), (4, 0.001)])
def test_the_svm_matches_scikit_learn(problem, degree, C):
    kernel, gram = PowerSetKernel.polynomial(degree), problem.gram(degree)
    svm = train_svm(problem.sets, problem.signs, kernel, C=C, tolerance=1e-6)
    svc = SVC(kernel="precomputed", C=C, tol=1e-8).fit(gram, problem.signs)
    scores = PSKI(svm).decision_function(problem.sets)
    assert scores == pytest.approx(svc.decision_function(gram), abs=1e-4)
    assert svm.alpha.min() > 0 and svm.alpha.max() <= C
    assert svm.coefficients.sum() == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(("degree", "C"), [(1, 1), (2, 0.001), (2, 30), (3, 0.1)])
def test_logistic_regression_matches_scikit_learn_on_expanded_features(problem, degree, C):
    kernel = PowerSetKernel.polynomial(degree)
    features = expanded(problem.matrix, kernel)
    binary = train_logistic(problem.sets, problem.signs, kernel, C=C, tolerance=1e-6)
    probabilities = sigmoid(PSKE.mine(binary).decision_function(problem.sets))
    expected = reference_regression(features, problem.signs, C)[:, 1]
    assert probabilities == pytest.approx(expected, abs=1e-4)

    machine, _ = train_multiclass(
        problem.sets, problem.classes, kernel, method="softmax", C=C, tolerance=1e-6
    )
    probabilities = softmax(PSKE.mine(machine).decision_function(problem.sets))
    expected = reference_regression(features, problem.classes, C)
    assert probabilities == pytest.approx(expected, abs=1e-4)


def test_softmax_divides_by_the_sum_over_all_classes():
    assert softmax(1000 + np.log([[1, 2, 5]])) == pytest.approx(np.array([[1, 2, 5]]) / 8)
    assert sigmoid([-1000, 0, 1000]) == pytest.approx([0, 0.5, 1])


@pytest.mark.parametrize("train", [train_svm, train_logistic])
class TestEitherTrainer:
    def test_a_seed_fixes_the_model(self, problem, train):
        first, again, other = (
            train(problem.sets, problem.signs, QUADRATIC, seed=seed).coefficients
            for seed in (1, 1, 2)
        )
        assert np.array_equal(first, again) and not np.array_equal(first, other)

    def test_the_split_into_common_and_rare_changes_nothing(self, problem, train, monkeypatch):
        sets = [[*row, 100 + i % 50, 200 + i % 40] for i, row in enumerate(problem.sets)]
        scores = []
        for common in 0, 64, 128:
            monkeypatch.setattr(expansion, "_COMMON_CHOICES", (common,))
            model = train(sets, problem.signs, PowerSetKernel.polynomial(3), tolerance=1e-7)
            scores.append(PSKI(model).decision_function(sets))
        assert np.ptp(scores, axis=0).max() < 1e-5

    def test_a_label_of_zero_leaves_the_set_out(self, problem, train):
        labels = np.stack([problem.signs, problem.signs * (np.arange(120) < 60)], axis=1)
        both = train(problem.sets, labels, QUADRATIC, tolerance=1e-6)
        half = train(problem.sets[:60], problem.signs[:60], QUADRATIC, tolerance=1e-6)
        expected = PSKI(half).decision_function(problem.sets)
        assert PSKI(both).decision_function(problem.sets)[:, 1] == pytest.approx(expected, abs=1e-4)

    def test_empty_sets_train_only_the_bias(self, train):
        model = train([[], [], []], [1, 1, -1], QUADRATIC)
        assert PSKE.mine(model).predict([[], [7]]).tolist() == [1, 1]

    def test_running_out_of_epochs_warns(self, problem, train):
        with pytest.warns(RuntimeWarning, match="not converged"):
            train(problem.sets, problem.signs, QUADRATIC, max_epochs=1)

    @pytest.mark.parametrize(
        ("labels", "options"),
        [([1], {}), ([1, 1], {}), ([0, 1], {}), ([1, -1], {"C": 0}), ([1, -1], {"tolerance": 0})],
    )
    def test_bad_input_is_refused(self, train, labels, options):
        with pytest.raises(InputError):
            train([{1}, {2}], labels, QUADRATIC, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [600, 3000])
def test_softmax_converges_with_a_very_rare_class_and_a_loose_tolerance(size):
    random = np.random.default_rng(0)
    classes = np.where(np.arange(size) < 2, 2, random.random(size) < 0.1)
    sets = [{int(c), *random.integers(3, 40, 12).tolist()} for c in classes]
    machine, _ = train_multiclass(
        sets, classes, QUADRATIC, method="softmax", C=0.01, tolerance=0.1, max_epochs=500
    )
    shares = softmax(PSKE.mine(machine).decision_function(sets)).mean(axis=0)
    assert shares == pytest.approx(np.bincount(classes) / size, abs=0.02)
