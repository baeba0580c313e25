"""Time the graph kernel beside GraKeL, and ten-class prediction beside scikit-learn's SVC.

It needs scikit-learn, and for MUTAG the grakel package, which ships the data.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from statistics import median

import numpy as np
from scipy import sparse
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from harness import table
from harness.turns import wall_seconds
from jpsk.kernel import Graph, KernelSVM, RandomWalkKernel

# GraKeL's λ weighs a step of both walks at once, so it is the square of ours.
STEP_WEIGHTS = (0.01, 0.03, 0.1)
TIMED_WEIGHT = 0.1
COSTS = (0.001, 0.01, 0.1, 1, 10, 100, 1000)
OUTER_FOLDS, INNER_FOLDS, REPEATS = 10, 5, 3
SVC_STEPS = 20_000  # libsvm can crawl for minutes at a large C; both kernels get the same limit

CLASSES, TRAINING_SETS, TEST_SETS = 10, 20_000, 2_000
SLOT_SIZES = (4, 4, 8, 8, 16, 16, 50, 50, 200, 200, 1000, 1000)
DEGREE, COST = 3, 0.001


def race(title: str, peer: str, ours: Callable, theirs: Callable, rounds: int) -> None:
    """Take turns, because a machine's speed drifts."""
    if rounds:
        own, other = map(median, wall_seconds((ours, theirs), rounds))
        report(f"{title}, wall s", f"{own:#.3g}", peer, f"{other:#.3g}", f"{other / own:.0f}×")


def report(measure: str, ours: str, peer: str, theirs: str, speed_up: str = "") -> None:
    print(table.row(measure, ours, peer, theirs, speed_up), flush=True)


def read_mutag() -> tuple[list[Graph], np.ndarray]:
    def column(name: str) -> np.ndarray:
        path = files("grakel") / "tests" / "data" / "MUTAG" / f"MUTAG_{name}.txt"
        return np.loadtxt(path.read_text().splitlines(), int, delimiter=",")

    owners, labels, edges = column("graph_indicator"), column("node_labels"), column("A") - 1
    graphs = []
    for number in np.unique(owners):
        nodes = np.flatnonzero(owners == number)
        own_edges = edges[owners[edges[:, 0]] == number] - nodes[0]
        graphs.append(Graph(labels[nodes].tolist(), own_edges.tolist()))
    return graphs, column("graph_labels")


def our_gram(graphs: list[Graph], weight: float, threads: int | None = None) -> np.ndarray:
    return RandomWalkKernel(weight**0.5).gram(graphs, threads=threads)


def grakel_gram(graphs: list[Graph], weight: float) -> np.ndarray:
    from grakel import RandomWalkLabeled

    inputs = [[set(map(tuple, edges)), dict(enumerate(labels))] for labels, edges in graphs]
    return RandomWalkLabeled(lamda=weight).fit_transform(inputs)


def mutag_gram(rounds: int) -> None:
    graphs, _ = read_mutag()
    our_gram(graphs[:2], TIMED_WEIGHT)
    theirs = partial(grakel_gram, graphs, TIMED_WEIGHT)
    ours = partial(our_gram, graphs, TIMED_WEIGHT, threads=1)
    race("MUTAG Gram matrix, one thread", "GraKeL", ours, theirs, rounds)


def accuracy(gram: np.ndarray, y: np.ndarray, C: float, train: np.ndarray, test: np.ndarray):
    svc = SVC(kernel="precomputed", C=C, max_iter=SVC_STEPS)
    svc.fit(gram[np.ix_(train, train)], y[train])
    return (svc.predict(gram[np.ix_(test, train)]) == y[test]).mean()


def nested_accuracy(grams: list[np.ndarray], y: np.ndarray) -> str:
    """Choose λ, C and whether to normalise on inner folds, and test on the outer ones."""
    scaled = [gram / gram.diagonal().mean() * len(y) for gram in grams]
    normalised = [gram / np.sqrt(np.outer(gram.diagonal(), gram.diagonal())) for gram in grams]
    candidates = [(gram, C) for gram in scaled + normalised for C in COSTS]
    means = []
    for seed in range(REPEATS):
        scores = []
        for train, test in StratifiedKFold(OUTER_FOLDS, shuffle=True, random_state=seed).split(
            y, y
        ):
            inner = StratifiedKFold(INNER_FOLDS, shuffle=True, random_state=seed)
            splits = [(train[fit], train[check]) for fit, check in inner.split(train, y[train])]
            merits = [sum(accuracy(K, y, C, *split) for split in splits) for K, C in candidates]
            gram, C = candidates[np.argmax(merits)]
            scores.append(accuracy(gram, y, C, train, test))
        means.append(100 * np.mean(scores))
    return f"{np.mean(means):.1f} ± {np.std(means):.1f}"


def mutag_accuracy(rounds: int) -> None:
    graphs, y = read_mutag()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Solver terminated early")
        ours, theirs = (
            nested_accuracy([gram(graphs, weight) for weight in STEP_WEIGHTS], y)
            for gram in (our_gram, grakel_gram)
        )
    report("MUTAG accuracy, nested cross-validation, %", ours, "GraKeL", theirs)


def ten_class_sets() -> tuple[sparse.csr_matrix, np.ndarray]:
    """One Zipf-distributed feature a slot. The class depends on pairs of slots, and on noise."""
    random, size = np.random.default_rng(0), TRAINING_SETS + TEST_SETS
    odds = [1 / np.arange(1, values + 1) for values in SLOT_SIZES]
    slots = np.stack([random.choice(len(p), size, p=p / p.sum()) for p in odds], axis=1)
    scores = 0.3 * random.normal(size=(size, CLASSES))
    for a, b in ((0, 2), (1, 3), (4, 5)):
        effects = random.normal(size=(SLOT_SIZES[a], SLOT_SIZES[b], CLASSES))
        scores += effects[slots[:, a], slots[:, b]]
    columns = (slots + np.cumsum((0, *SLOT_SIZES[:-1]))).ravel()
    offsets = np.arange(size + 1) * len(SLOT_SIZES)
    return sparse.csr_matrix((np.ones(len(columns)), columns, offsets)), scores.argmax(axis=1)


def ten_classes(rounds: int) -> None:
    X, y = ten_class_sets()
    training, test = (X[:TRAINING_SETS], y[:TRAINING_SETS]), X[TRAINING_SETS:]
    models = KernelSVM(degree=DEGREE, C=COST), SVC(kernel="poly", degree=DEGREE, C=COST)
    models[1].set_params(gamma=1, coef0=1)
    ours, theirs = (model.fit(*training).score(test, y[TRAINING_SETS:]) for model in models)
    report("Ten classes, accuracy, %", f"{100 * ours:.1f}", "SVC", f"{100 * theirs:.1f}")
    predictions = (partial(model.predict, test) for model in models)
    race(f"Ten classes, predicting {TEST_SETS:,} sets", "SVC", *predictions, rounds)


MEASURES = {"gram": mutag_gram, "accuracy": mutag_accuracy, "predict": ten_classes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", metavar="NAME[,NAME]", help=f"some of: {', '.join(MEASURES)}")
    parser.add_argument("--rounds", type=int, default=3, help="of each timing; 0 times nothing")
    options = parser.parse_args()
    names = options.only.split(",") if options.only else list(MEASURES)
    if not set(names) <= set(MEASURES):
        parser.error(f"--only takes some of: {', '.join(MEASURES)}")
    print(table.header("Measure", "jpsk", "Against", "Its figure", "Speed-up"), flush=True)
    for name in names:
        MEASURES[name](options.rounds)


if __name__ == "__main__":
    main()
