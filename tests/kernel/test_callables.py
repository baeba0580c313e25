import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.gaussian_process.kernels import RBF
from sklearn.metrics.pairwise import linear_kernel
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC

from jpsk.errors import InputError, ModelError
from jpsk.kernel import Graph, KernelLogisticRegression, KernelSVM, RandomWalkKernel
from jpsk.kernel.other_kernels import gram

either = pytest.mark.parametrize("estimator", [KernelSVM, KernelLogisticRegression])


def shared(a, b):
    return len(set(a) & set(b))


def as_strings(problem):
    return ["".join(chr(ord("a") + feature) for feature in row) for row in problem.sets]


LINEAR = {
    "pairs of lists": (shared, lambda problem: problem.sets),
    "pairs of strings": (shared, as_strings),
    "pairs from a series": (shared, lambda problem: pd.Series(as_strings(problem))),
    "batches of strings": (lambda A, B: [[shared(a, b) for b in B] for a in A], as_strings),
    "pairs of rows": (np.dot, lambda problem: problem.matrix),
    "pairs of images": (np.vdot, lambda problem: problem.matrix.reshape(-1, 5, 6)),
    "batches of rows": (lambda X, Y: X @ Y.T, lambda problem: pd.DataFrame(problem.matrix)),
    "nested lists": (linear_kernel, lambda problem: problem.matrix.tolist()),
    "sparse batches": (lambda X, Y: X @ Y.T, lambda problem: sparse.csc_array(problem.matrix)),
    "a gram method": (gram.PolynomialKernel(1, coef0=0), lambda problem: problem.matrix),
}


@pytest.mark.parametrize("case", LINEAR)
def test_every_way_to_write_a_kernel_matches_scikit_learn(problem, case, monkeypatch):
    monkeypatch.setattr(gram, "_BLOCK", 2000)
    kernel, X, y = LINEAR[case][0], LINEAR[case][1](problem), problem.signs
    svc = SVC(kernel="linear", tol=1e-8).fit(problem.matrix[:60], y[:60])
    expected = pytest.approx(svc.decision_function(problem.matrix), abs=1e-3)
    model = KernelSVM(kernel, tolerance=1e-6)
    model.partial_fit(X[:40], y[:40], [-1, 1]).partial_fit(X[40:60], y[40:60])
    assert model.decision_function(X) == expected
    assert model.fit(X[:60], y[:60]).decision_function(X) == expected
    assert model.predict(X[:0]).shape == (0,)


@pytest.mark.parametrize("X", [np.eye(3)[::-1], np.eye(6, 3, -3)])
def test_a_product_of_rows_of_three_is_not_taken_for_one_of_batches(X):
    y = np.arange(len(X)) % 2
    expected = KernelSVM("precomputed").fit(X @ X.T, y).decision_function(X @ X.T)
    assert KernelSVM(np.dot).fit(X, y).decision_function(X) == pytest.approx(expected, abs=0.01)


def test_a_kernel_is_not_asked_again_for_what_it_has_given():
    asked = []

    def kernel(X, Y):
        asked.append(len(X) * len(Y))
        return np.minimum.outer(X, Y)

    model = KernelSVM(kernel, C=10).partial_fit(range(100), np.arange(100) > 50, [False, True])
    asked.clear()
    model.partial_fit([100], [True]).predict([3])
    assert sum(asked) < 150


@pytest.fixture(scope="module")
def chains():
    """The same nodes in every graph. In class 1, the two C are neighbours."""
    random, atoms = np.random.default_rng(0), ["C", "C", ("N", 1), None, np.int64(8)]
    orders = [random.permutation(5) for _ in range(40)]
    edges = np.array([(0, 1), (1, 2), (2, 3), (3, 4)])
    graphs = [Graph([atoms[atom] for atom in order], edges) for order in orders]
    return graphs, [int(np.ptp(np.flatnonzero(order < 2)) == 1) for order in orders]


@either
def test_a_model_of_graphs_is_that_of_their_gram_matrix(chains, estimator, tmp_path):
    (graphs, y), walks = chains, RandomWalkKernel(0.4, normalize=True)
    model = estimator(walks, C=100).fit(graphs[:30], y[:30])
    oracle = estimator("precomputed", C=100).fit(walks.gram(graphs[:30]), y[:30])
    expected = oracle.decision_function(walks.gram(graphs, graphs[:30]))
    model.save(tmp_path / "model")
    copies = estimator.load(tmp_path / "model"), pickle.loads(pickle.dumps(model))
    for copy in model, *copies, clone(model).fit(iter(graphs[:30]), y[:30]):
        assert copy.get_params() == model.get_params()
        assert copy.decision_function(graphs) == pytest.approx(expected)
        assert copy.score(graphs[30:], y[30:]) == 1


def test_a_grid_search_sets_a_kernels_own_parameters(chains, problem):
    model = KernelSVM(RandomWalkKernel(), C=100)
    search = GridSearchCV(model, {"kernel__decay": [0.001, 0.4]}, cv=2, error_score="raise")
    assert search.fit(*chains).best_estimator_.kernel == RandomWalkKernel(0.4)
    assert search.best_score_ == 1 and model.get_params()["kernel__decay"] == 0.1

    X, y, kernel = problem.matrix, problem.signs, RBF()
    ours = KernelSVM(kernel).set_params(kernel__length_scale=2)
    assert kernel.length_scale == 1
    assert cross_val_score(ours, X, y) == pytest.approx(cross_val_score(SVC(gamma=1 / 8), X, y))
    with pytest.raises(InputError, match="no parameter 'width'"):
        ours.set_params(kernel__width=2)


@pytest.mark.parametrize(
    ("kernel", "X"),
    [(shared, ["a", "b"]), (RandomWalkKernel(), [Graph([b"a"]), Graph([frozenset()])])],
)
def test_what_a_file_cannot_hold_is_refused_and_pickles(kernel, X, tmp_path):
    model = KernelSVM(kernel).fit(X, [0, 1])
    with pytest.raises(InputError, match="pickle the model"):
        model.save(tmp_path / "model")
    assert not list(tmp_path.iterdir())
    assert pickle.loads(pickle.dumps(model)).predict(X).tolist() == [0, 1]


@pytest.mark.parametrize(
    "graphs",
    [
        {"labels": [["a"], ["b"]], "edges": [[[0, 1]], []]},
        {"labels": [["a"], [{}]], "edges": [[], []]},
        {"labels": [["a"], 1], "edges": [[], []]},
        {"labels": [["a"]], "edges": [[]]},
    ],
)
def test_damaged_graphs_are_refused(graphs, tmp_path, monkeypatch):
    monkeypatch.setattr("jpsk.kernel.estimators.machines.graph_contents", lambda _: graphs)
    KernelSVM(RandomWalkKernel()).fit([Graph("a"), Graph("b")], [0, 1]).save(tmp_path / "model")
    with pytest.raises(ModelError, match="damaged"):
        KernelSVM.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("kernel", "X", "message"),
    [
        (RandomWalkKernel, [Graph("a"), Graph("b")], "kernel object"),
        (np.eye(2), [1, 2], "kernel object"),
        (RandomWalkKernel(), ["a", "b"], "takes Graphs"),
        (shared, "ab", "list of examples"),
        (shared, [], "no examples"),
        (shared, [1, 2], "not iterable"),
        (lambda a, b: None, [1, 2], "one real number"),
        (lambda a, b: np.nan, [1, 2], "NaN"),
        (np.subtract.outer, [1, 2], "symmetric"),
        (lambda a, b: a, [1, 2], "symmetric"),
    ],
)
def test_a_bad_kernel_is_refused(kernel, X, message):
    with pytest.raises(InputError, match=message):
        KernelSVM(kernel).fit(X, [0, 1])
