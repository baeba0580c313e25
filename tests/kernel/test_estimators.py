import pickle

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from jpsk.errors import InputError
from jpsk.kernel import PSKE, PSKI, KernelLogisticRegression, KernelSVM, PowerSetKernel
from jpsk.kernel.other_kernels import gram

either = pytest.mark.parametrize("estimator", [KernelSVM, KernelLogisticRegression])


def inputs(problem):
    """The same examples in every form, with the kernel that makes them the same problem."""
    return [
        ("sets", problem.sets),
        ("sets", [{f"word{f}" if f % 3 else f for f in row} for row in problem.sets]),
        ("sets", sparse.csc_array(3 * problem.matrix)),
        (PowerSetKernel([1, 3, 2]), problem.matrix),
        ("vectors", problem.matrix),
        ("precomputed", problem.gram(2)),
    ]


@either
@pytest.mark.parametrize("classes", [2, 4])
def test_every_form_of_input_gives_one_model_that_saves_and_pickles(
    problem, estimator, classes, tmp_path
):
    y, all_scores = np.array(list("abcd"))[problem.classes % classes], []
    for kernel, X in inputs(problem):
        model = estimator(kernel, C=np.float64(0.1), tolerance=1e-6).fit(X, y)
        all_scores.append(scores := model.decision_function(X))
        assert scores.shape == ((120,) if classes == 2 else (120, 4))
        assert model.score(X, y) > 0.85
        model.save(tmp_path / "model")
        for copy in estimator.load(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
            assert copy.get_params() == model.get_params()
            assert np.array_equal(copy.decision_function(X), scores)
            assert np.array_equal(copy.predict(X), model.predict(X))
    assert np.ptp(all_scores, axis=0).max() < 1e-4


@pytest.mark.parametrize("gram_limit", [10**6, 0], ids=["stored", "computed"])
def test_real_vectors_match_scikit_learn(monkeypatch, gram_limit):
    monkeypatch.setattr(gram, "_MAX_GRAM", gram_limit)
    monkeypatch.setattr(gram, "_BLOCK", 500)
    X = np.random.default_rng(0).normal(size=(80, 2))
    y = np.digitize(X[:, 0] * X[:, 1], (-0.2, 0.2))
    svm = KernelSVM("vectors", degree=3, gamma=0.5, coef0=2, tolerance=1e-6).fit(X, y > 0)
    svc = SVC(kernel="poly", degree=3, gamma=0.5, coef0=2, tol=1e-8).fit(X, y > 0)
    assert svm.decision_function(-X) == pytest.approx(svc.decision_function(-X), abs=1e-2)

    squares = np.stack([X[:, 0] ** 2, X[:, 1] ** 2, 2**0.5 * X[:, 0] * X[:, 1]], axis=1)
    for labels in y, y > 0:
        ours = KernelLogisticRegression("vectors", coef0=0, tolerance=1e-6).fit(X, labels)
        theirs = LogisticRegression(tol=1e-9, solver="newton-cg").fit(squares, labels)
        assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(squares), abs=1e-4)


@pytest.mark.parametrize(("method", "classes"), [("ovr", 2), ("ovr", 4), ("ovo", 4), ("ecoc", 4)])
def test_an_svms_probabilities_follow_its_predictions(problem, method, classes):
    y = problem.classes % classes
    model = KernelSVM(method=method, probability=True).fit(problem.sets[:80], y[:80])
    probabilities, predicted = (
        model.predict_proba(problem.sets[80:]),
        model.predict(problem.sets[80:]),
    )
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(probabilities.argmax(axis=1), predicted)
    assert probabilities.max(axis=1).mean() == pytest.approx((predicted == y[80:]).mean(), abs=0.15)
    assert not hasattr(KernelSVM(), "predict_proba")


@either
def test_pipelines_and_grid_searches(estimator):
    texts = ["so good", "so bad", "not good", "not bad"] * 4
    pipeline = make_pipeline(CountVectorizer(), estimator(C=10))
    parameter = f"{estimator.__name__.lower()}__degree"
    search = GridSearchCV(pipeline, {parameter: [1, 2]}, cv=2, error_score="raise")
    search.fit(texts, list("+--+") * 4)
    assert search.best_params_ == {parameter: 2}
    assert search.predict(["not very bad"]).tolist() == ["+"]
    assert search.best_estimator_[-1].n_features_in_ == 4
    assert is_classifier(estimator()) and clone(estimator(C=3)).C == 3


@either
def test_cross_validation_cuts_sets_and_gram_matrices_alike(problem, estimator):
    on_sets, on_gram = (
        cross_val_score(estimator(kernel), X, problem.signs, cv=3, scoring="roc_auc")
        for kernel, X in (("sets", problem.sets), ("precomputed", problem.gram(2)))
    )
    assert on_sets == pytest.approx(on_gram, abs=0.01)


@either
def test_long_documents_are_not_expanded(estimator):
    random = np.random.default_rng(0)
    documents, y = [random.choice(5000, 400).tolist() for _ in range(20)], [0, 1] * 10
    model = estimator(degree=3).fit(documents, y)
    assert isinstance(model.machine_.classifier, PSKI) and model.score(documents, y) == 1
    short = estimator(degree=3).fit([words[:10] for words in documents], y)
    assert isinstance(short.machine_.classifier, PSKE)


@either
@pytest.mark.parametrize(
    ("params", "X", "y"),
    [
        ({}, ["raw text", "more"], [0, 1]),
        ({}, [[0.5], [1.5]], [0, 1]),
        ({}, np.array([[3, 4], [5, 6]]), [0, 1]),
        ({}, [{1}, {2}], [0, 0]),
        ({}, [{1}, {2}], [0, 1, 1]),
        ({}, [{1}, {2}], [0.5, 1.5]),
        ({"kernel": "rbf"}, [{1}, {2}], [0, 1]),
        ({"classifier": "fast"}, [{1}, {2}], [0, 1]),
        ({"degree": 1.5}, [{1}, {2}], [0, 1]),
        ({"kernel": "vectors"}, [[np.nan], [1]], [0, 1]),
        ({"kernel": "vectors"}, [[1e100], [1]], [0, 1]),
        ({"kernel": "vectors"}, [{1}, {2}], [0, 1]),
        ({"kernel": "precomputed"}, np.ones((2, 3)), [0, 1]),
        ({"kernel": "precomputed"}, [[1, 0], [0.5, 1]], [0, 1]),
        ({"cost": 1}, [{1}, {2}], [0, 1]),
    ],
)
def test_bad_training_input_is_refused(estimator, params, X, y):
    with pytest.raises(InputError):
        estimator().set_params(**params).fit(X, y)


@pytest.mark.parametrize("kernel", ["sets", "vectors", "precomputed"])
def test_predicting_needs_a_fit_and_the_same_columns(kernel):
    model = KernelSVM(kernel)
    with pytest.raises(InputError, match="not fitted"):
        model.predict(np.eye(2))
    model.fit(np.eye(2), [0, 1])
    assert model.predict(np.empty((0, 2))).shape == (0,)
    with pytest.raises(InputError, match="has 3"):
        model.predict(np.eye(3))


@pytest.mark.parametrize("kind", [KernelSVM, KernelLogisticRegression])
@pytest.mark.parametrize("width", [2, 5])
def test_a_matrix_means_the_same_however_it_is_held(kind, width):
    X = np.random.default_rng(0).integers(0, 2, (30, width))
    model = kind(C=10).fit(X, X[:, 0])
    expected = model.decision_function(X)
    counts = [dict(enumerate(row)) for row in X.tolist()]
    for rows in X.tolist(), list(X), counts, [set(np.flatnonzero(row)) for row in X]:
        assert model.decision_function(rows) == pytest.approx(expected)
        assert model.decision_function(rows[1:2]) == pytest.approx(expected[1:2])
        assert kind(C=10).fit(rows, X[:, 0]).decision_function(X) == pytest.approx(expected)
    with pytest.raises(InputError, match="features, but"):
        model.predict([[0] * (width + 1)])
    with pytest.raises(InputError, match="counts"):
        model.predict([{0: "red"}])


@pytest.mark.parametrize("kernel", ["sets", "vectors"])
def test_a_frame_must_keep_its_columns_in_order(kernel, tmp_path):
    frame = pytest.importorskip("pandas").DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]})
    KernelSVM(kernel, C=10).fit(frame, frame["a"]).save(tmp_path / "model.npz")
    model = KernelSVM.load(tmp_path / "model.npz")
    assert model.predict(frame).tolist() == model.predict(frame.to_numpy()).tolist() == [0, 0, 1, 1]
    with pytest.raises(InputError, match="in their order"):
        model.predict(frame[["b", "a"]])
