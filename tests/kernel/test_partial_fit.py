import pickle
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

from jpsk.errors import InputError, ModelError
from jpsk.kernel import KernelLogisticRegression, KernelSVM

either = pytest.mark.parametrize("estimator", [KernelSVM, KernelLogisticRegression])
EXACT = {"C": 0.1, "tolerance": 1e-7}
WEIGHTS = np.random.default_rng(2).lognormal(0, 1, 120)


@either
@pytest.mark.parametrize("classes", [2, 4])
def test_batches_give_the_model_of_one_fit(problem, form, estimator, classes):
    (kernel, X), y = form, problem.classes % classes
    order = np.argsort(y, kind="stable")  # so that the early batches lack classes
    X, y = [X[index] for index in order] if kernel == "sets" else X[order], y[order]
    model = estimator(kernel, class_weight="balanced", **EXACT)
    for start, stop in pairwise([0, 1, 2, 45, 46, 90, 120]):
        model.partial_fit(X[start:stop], y[start:stop], range(classes), WEIGHTS[start:stop])
        assert set(model.predict(X)) == set(y[:stop])
        model = pickle.loads(pickle.dumps(model)) if stop == 45 else model
    found = model.decision_function(X)
    assert found == pytest.approx(model.fit(X, y, WEIGHTS).decision_function(X), abs=1e-4)


@either
@pytest.mark.parametrize("kernel", ["sets", "vectors"])
def test_a_saved_model_goes_on_as_if_it_had_not_been(problem, estimator, kernel, tmp_path):
    X, y = sparse.csr_array(problem.matrix), problem.classes
    model = estimator(kernel, classifier="pski")
    for begin in model.fit, model.partial_fit:
        begin(X[:80], y[:80], sample_weight=WEIGHTS[:80]).save(tmp_path / "model")
        loaded = estimator.load(tmp_path / "model").partial_fit(X[80:], y[80:])
        expected = model.partial_fit(X[80:], y[80:]).decision_function(X)
        assert np.array_equal(loaded.decision_function(X), expected)


def test_after_fit_an_svm_goes_on_from_its_support_vectors(problem):
    X, y = problem.matrix, problem.signs
    model = KernelSVM(**EXACT).fit(X[:80], y[:80])
    is_kept = np.append(y[:80] * model.decision_function(X[:80]) < 1 + 1e-5, [True] * 40)
    expected = KernelSVM(**EXACT).fit(X[is_kept], y[is_kept]).decision_function(X)
    assert not is_kept.all()
    assert model.partial_fit(X[80:], y[80:]).decision_function(X) == pytest.approx(
        expected, abs=1e-4
    )


@either
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.filterwarnings("error")
def test_training_resumes_at_the_last_solution(problem, form, estimator, classes):
    (kernel, X), y = form, problem.classes % classes
    model = estimator(kernel, **EXACT).fit(X, y)
    before = model.decision_function(X)
    model.set_params(tolerance=1e-3, max_epochs=3).partial_fit(X[:1], y[:1], sample_weight=1e-9)
    assert model.decision_function(X) == pytest.approx(before, abs=1e-4)


@either
def test_a_heavy_correction_holds(problem, estimator):
    X = [[*row, 100 + index] for index, row in enumerate(problem.sets)]
    model = estimator(C=0.1).fit(X, problem.classes)
    before = model.predict(X)
    after = model.partial_fit(X[:1], [before[0] ^ 1], sample_weight=[100]).predict(X)
    assert after[0] == before[0] ^ 1 and (after != before).sum() < 5


@either
def test_parameters_may_change_between_batches(problem, form, estimator):
    (kernel, X), y = form, problem.classes
    model = estimator(kernel, C=10).partial_fit(X[:80], y[:80], range(4))
    model.set_params(degree=1, class_weight={0: 0.1}, **EXACT).partial_fit(X[80:], y[80:])
    found = model.decision_function(X)
    assert found == pytest.approx(model.fit(X, y).decision_function(X), abs=1e-4)


def test_later_batches_may_bring_new_features_and_strings():
    batches = [set()], [{7, 10**12}, {7, 0}], [{"a", 7}, {"b", 0}], [{1}, {"c", "a"}]
    X, y, model = [row for batch in batches for row in batch], [], KernelSVM(**EXACT)
    for batch in batches:
        y += [0, 1][: len(batch)]
        model.partial_fit(iter(batch), y[-len(batch) :], [0, 1])
    expected = KernelSVM(**EXACT).fit(X, y).decision_function(X)
    assert model.decision_function(X) == pytest.approx(expected, abs=1e-4)


def test_probabilities_are_calibrated_only_on_all_the_examples(problem):
    X, y, model = problem.sets, problem.signs, KernelSVM(probability=True)
    assert model.partial_fit(X[:1], y[:1], [-1, 1]).predict_proba(X).max() == pytest.approx(1)
    streamed = model.partial_fit(X[1:], y[1:]).sharpness_
    assert model.fit(X, y).sharpness_ == streamed != 1
    assert model.partial_fit(X[:30], -y[:30]).sharpness_ == streamed


@pytest.mark.parametrize(
    ("X", "y", "classes", "message"),
    [
        ([{3}], ["c"], None, "'c'"),
        ([{3}], ["a"], ["a", "b", "c"], "stay"),
        ([{3}, {4}], ["a"], None, "2 examples do not match 1"),
        ([], [], None, "at least one"),
        ([{0.5}], ["a"], None, "integers or strings"),
    ],
)
def test_a_refused_batch_changes_nothing(X, y, classes, message):
    model = KernelSVM().fit([{1}, {2}], ["a", "b"])
    before = pickle.dumps(model)
    with pytest.raises(InputError, match=message):
        model.partial_fit(X, y, classes)
    assert pickle.dumps(model) == before


def test_what_cannot_go_on_says_so():
    assert not hasattr(KernelSVM("precomputed"), "partial_fit")
    with pytest.raises(InputError, match="classes="):
        KernelSVM().partial_fit([{1}, {2}], [0, 1])
    with pytest.raises(InputError, match="another kind"):
        KernelSVM().fit(np.eye(2), [0, 1]).set_params(kernel="vectors").partial_fit(
            np.eye(2), [0, 1]
        )
    released = KernelSVM.load(Path(__file__).parents[1] / "released/format-1/KernelSVM.npz")
    with pytest.raises(InputError, match="fit it again"):
        released.partial_fit([{1}], ["a"])


@pytest.mark.parametrize("alter", [lambda array: array[1:], lambda array: -1 - array])
@pytest.mark.parametrize("name", ["held.classes", "held.weights", "held.totals"])
def test_damaged_labels_and_weights_are_refused(name, alter, tmp_path):
    KernelSVM().fit([{1}, {2}], [0, 1]).save(path := tmp_path / "model.npz")
    with np.load(path) as archive:
        arrays = dict(archive)
    np.savez(path, **arrays | {name: alter(arrays[name])})
    with pytest.raises(ModelError, match="damaged"):
        KernelSVM.load(path)
