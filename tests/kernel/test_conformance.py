"""scikit-learn's own checks of an estimator."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context, exceptions
from sklearn.base import clone
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks, get_tags

from jpsk.errors import InputError
from jpsk.kernel import KernelLogisticRegression, KernelSVM

pytestmark = [
    pytest.mark.filterwarnings("ignore:.*does not inherit from"),  # scikit-learn is optional
    pytest.mark.filterwarnings("ignore:training has not converged"),  # on unscaled random data
]

OTHER_FOLDS = dict.fromkeys(
    [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")],
    "Calibration holds out a weighted example whole, and the copies of a repeated one separately.",
)
NOT_A_GRAM_MATRIX = {
    "check_decision_proba_consistency": "It ignores the pairwise tag, and fits on plain vectors."
}


def as_members(X):
    """1 for the entries above 0.5 of a matrix of finite reals. Anything else is left as it is."""
    if hasattr(X, "tocsr"):
        return (X.tocsr() > 0.5).asformat(X.format)
    try:
        matrix = np.asarray(X, complex)
    except TypeError:
        return X
    is_real = np.isfinite(matrix).all() and not matrix.imag.any()
    return (matrix.real > 0.5) * 1 if is_real else X


class OnMembers:
    """The checks' data are reals, which "sets" refuses, so this makes sets of them first."""

    def fit(self, X, y, sample_weight=None):
        return super().fit(as_members(X), y, sample_weight)

    def partial_fit(self, X, y, classes=None, sample_weight=None):
        return super().partial_fit(as_members(X), y, classes, sample_weight)

    def decision_function(self, X):
        return super().decision_function(as_members(X))

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = tags.classifier_tags.poor_score = True
        return tags


class SetSVM(OnMembers, KernelSVM):
    pass


class SetRegression(OnMembers, KernelLogisticRegression):
    pass


CASES = {
    "SVM on vectors": (KernelSVM("vectors"), {}),
    "regression on vectors": (KernelLogisticRegression("vectors"), {}),
    "SVM on a Gram matrix": (KernelSVM("precomputed"), {}),
    "regression on a Gram matrix": (KernelLogisticRegression("precomputed"), NOT_A_GRAM_MATRIX),
    "SVM on sets": (SetSVM(), {}),
    "regression on sets": (SetRegression(), {}),
    "regression with a function": (KernelLogisticRegression(rbf_kernel), {}),
    "SVM with a function and probabilities": (KernelSVM(rbf_kernel, probability=True), OTHER_FOLDS),
}


@pytest.mark.parametrize("case", CASES)
def test_check_estimator_fails_only_where_expected(case):
    estimator, expected = CASES[case]
    results = estimator_checks.check_estimator(
        estimator, expected_failed_checks=expected, on_skip=None, on_fail=None
    )
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}
    assert {r["check_name"] for r in results if r["status"] == "xfail"} == expected.keys()
    assert sum(r["status"] == "passed" for r in results) > 50


@pytest.mark.parametrize("name", ["sample_weight", "importance"])
def test_weights_are_routed_to_an_estimator_in_a_search(problem, name):
    X, y, weights = problem.matrix, problem.signs, np.where(problem.signs > 0, 9.0, 1.0)
    model = KernelSVM("vectors", C=0.01)
    expected = clone(model).fit(X, y, weights).decision_function(X)
    with config_context(enable_metadata_routing=True):
        if name != "sample_weight":
            model.set_fit_request(sample_weight=name).set_score_request(sample_weight=False)
        search = GridSearchCV(make_pipeline(model), {}, cv=2, error_score="raise")
        assert search.fit(X, y, **{name: weights}).decision_function(X) == pytest.approx(expected)


def test_a_data_frames_columns_are_the_names_of_the_features():
    model = KernelSVM().fit(pd.DataFrame({"a": [0, 1], "b": [1, 0]}), [0, 1])
    assert model.feature_names_in_.tolist() == ["a", "b"]
    assert not hasattr(model.fit([{1}, {2}], [0, 1]), "feature_names_in_")


def test_sets_declare_that_they_take_no_matrix_of_reals():
    assert not get_tags(KernelSVM()).input_tags.two_d_array


def test_an_unfitted_model_raises_our_error_and_scikit_learns():
    with pytest.raises(exceptions.NotFittedError) as caught:
        KernelSVM().predict([{1}])
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert isinstance(error, InputError) and isinstance(error, exceptions.NotFittedError)


def test_nothing_imports_scikit_learn():
    script = """
import sys
from jpsk.kernel import KernelSVM
model = KernelSVM(min, class_weight="balanced")
assert not hasattr(model, "n_features_in_")
model.fit([1, 2, 8, 9], [[0], [0], [1], [1]], [1, 2, 1, 1]).partial_fit([7], [1])
print(model.predict([1, 9]), "sklearn" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[0 1] False\n" and "UserWarning: A column-vector" in done.stderr
