import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight

from jpsk.errors import InputError
from jpsk.kernel import KernelLogisticRegression, KernelSVM

either = pytest.mark.parametrize("estimator", [KernelSVM, KernelLogisticRegression])
EXACT = {"C": 0.1, "tolerance": 1e-7}
COUNTS = np.random.default_rng(1).integers(0, 4, 120)
WEIGHTS = np.random.default_rng(2).lognormal(0, 1.5, 120)


@either
@pytest.mark.parametrize(("classes", "class_weight"), [(2, None), (4, None), (4, "balanced")])
def test_a_weight_is_a_number_of_copies(problem, form, estimator, classes, class_weight):
    (kernel, X), y = form, problem.classes % classes
    copies = np.repeat(np.arange(120), COUNTS)
    repeated = [X[index] for index in copies] if kernel == "sets" else X[copies]
    model = estimator(kernel, class_weight=class_weight, **EXACT)
    # Unlike fit, this does not merge copies into weights.
    expected = model.partial_fit(repeated, y[copies], range(classes)).decision_function(X)
    assert model.fit(X, y, COUNTS).decision_function(X) == pytest.approx(expected, abs=1e-4)
    assert model.fit(X, y).decision_function(X) != pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("class_weight", [None, {1: 7}, {-1: 0.2, 1: 3}])
def test_a_weighted_svm_matches_scikit_learn(problem, form, class_weight):
    gram, y = problem.gram(2), problem.signs
    svc = SVC(kernel="precomputed", C=0.1, tol=1e-8, class_weight=class_weight)
    expected = svc.fit(gram, y, WEIGHTS).decision_function(gram)
    for kernel, X in form, ("precomputed", gram):
        svm = KernelSVM(kernel, class_weight=class_weight, **EXACT).fit(X, y, WEIGHTS)
        assert svm.decision_function(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("scale", [1e-3, 1e-6])
def test_small_weights_still_find_the_bias(problem, scale):
    gram, y, weights = problem.gram(1), problem.classes == 0, scale * WEIGHTS
    svc = SVC(kernel="precomputed", tol=1e-8).fit(gram, y, weights)
    svm = KernelSVM("precomputed").fit(gram, y, weights)
    assert svm.decision_function(gram) == pytest.approx(svc.decision_function(gram), abs=0.01)
    shares = KernelLogisticRegression("precomputed").fit(gram, y, weights).predict_proba(gram)
    assert np.average(shares[:, 1] - y, weights=weights) == pytest.approx(0, abs=0.01)


@pytest.mark.filterwarnings("error")
def test_a_few_uneven_examples_converge():
    gram, y, weights = np.array([[16, 9, 1], [9, 25, 1], [1, 1, 1]]), [0, 1, 0], [1.3, 15, 13]
    expected = SVC(kernel="precomputed").fit(gram, y, weights).decision_function(gram)
    for seed in range(10):
        svm = KernelSVM("precomputed", tolerance=1e-4, seed=seed).fit(gram, y, weights)
        assert svm.decision_function(gram) == pytest.approx(expected, abs=0.01)


def test_each_pair_of_classes_is_weighted_as_scikit_learn_does(problem):
    gram, y = problem.gram(2), problem.classes
    svc = SVC(kernel="precomputed", C=0.1, tol=1e-8, class_weight="balanced")
    svc.set_params(decision_function_shape="ovo").fit(gram, y)
    svm = KernelSVM(method="ovo", class_weight="balanced", **EXACT).fit(problem.sets, y)
    assert svm.machine_.scores(problem.sets) == pytest.approx(
        -svc.decision_function(gram), abs=1e-4
    )


@pytest.mark.parametrize("classes", [2, 4])
def test_weighted_regression_matches_scikit_learn(problem, classes):
    X, y = problem.matrix, np.array(list("abcd"))[problem.classes % classes]
    theirs = LogisticRegression(tol=1e-9, solver="newton-cg", class_weight={"b": 5})
    ours = KernelLogisticRegression(degree=1, class_weight={"b": 5}, **EXACT).fit(X, y, WEIGHTS)
    expected = theirs.fit(X, y, WEIGHTS * EXACT["C"]).predict_proba(X)
    assert ours.predict_proba(X) == pytest.approx(expected, abs=1e-4)


@either
def test_balanced_weights_are_scikit_learns(problem, estimator):
    X, y = problem.sets, problem.classes
    expected = estimator(**EXACT).fit(X, y, compute_sample_weight("balanced", y))
    balanced = estimator(class_weight="balanced", **EXACT).fit(X, y)
    assert balanced.decision_function(X) == pytest.approx(expected.decision_function(X), abs=1e-4)


@pytest.mark.parametrize("method", ["ovr", "ovo", "ecoc", "softmax"])
def test_a_class_without_weight_keeps_its_column_and_never_wins(problem, method, tmp_path):
    X, y = problem.sets, problem.classes
    is_softmax = method == "softmax"
    model = KernelLogisticRegression() if is_softmax else KernelSVM(method=method, probability=True)
    model.set_params(**EXACT)
    model.set_params(class_weight={np.int64(1): 0}).fit(X, y).save(tmp_path / "model")
    loaded = type(model).load(tmp_path / "model")
    found = loaded.predict_proba(X)
    assert loaded.class_weight == {1: 0} and found[:, 1].max() < 1e-9
    if method != "ecoc":  # whose code for three classes is another
        model.set_params(class_weight=None)
        model.fit([X[index] for index in np.flatnonzero(y != 1)], y[y != 1])
        assert found[:, [0, 2, 3]] == pytest.approx(model.predict_proba(X), abs=1e-4)


def test_calibration_heeds_the_weights(problem):
    def sharpness(weight_of_noise):
        y = np.where(np.arange(120) < 30, -problem.signs, problem.signs)
        weights = np.where(np.arange(120) < 30, weight_of_noise, 1)
        return KernelSVM(probability=True).fit(problem.sets, y, weights).sharpness_

    clean = KernelSVM(probability=True).fit(problem.sets[30:], problem.signs[30:]).sharpness_
    assert sharpness(0) == pytest.approx(clean)
    assert sharpness(1e-6) > clean / 2 > sharpness(1)


@pytest.mark.parametrize(
    ("class_weight", "sample_weight", "message"),
    [
        (None, [1, 1], "do not match"),
        (None, [1, -1, 1], "at least 0"),
        (None, [1, np.nan, 1], "finite"),
        (None, ["a", "b", "c"], "numbers"),
        (None, [1, 0, 1], "more than one class"),
        ({"a": 0}, None, "more than one class"),
        ({"a": -1}, None, "class_weight"),
        ({"a": 2, "B": 2}, None, "'B'"),
        ("auto", None, "balanced"),
        ([1, 2], None, "a dict"),
    ],
)
def test_bad_weights_are_refused(class_weight, sample_weight, message):
    with pytest.raises(InputError, match=message):
        KernelSVM(class_weight=class_weight).fit([{1}, {2}, {3}], list("aba"), sample_weight)
