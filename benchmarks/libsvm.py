"""Time jpsk's SVM training beside libsvm's (scikit-learn's SVC), on the paper's JWS task.

Both get the same examples, kernel and C. libsvm runs at jpsk's tolerance, which spares it the
work that its tighter default would add.
"""

import argparse
import time
from pathlib import Path
from statistics import median

import numpy as np
from scipy import sparse
from sklearn.svm import SVC

from harness import table
from jpsk.cli.reproduce import COSTS
from jpsk.errors import JpskError
from jpsk.experiments.corpora import public_dataset
from jpsk.experiments.measuring import TOLERANCE, describe_machine, train_machine
from jpsk.experiments.paper import DEGREE
from jpsk.experiments.tasks import Examples, Segmentation
from jpsk.kernel.scoring.classifiers import PSKI
from jpsk.kernel.scoring.row_models import KernelModel
from jpsk.kernel.scoring.rows import sets_of

TEMPLATES, C = Segmentation.templates, COSTS["JWS"]
REPEATS = 3
CACHE_MB = 2000


def matrices(train: Examples, test: Examples) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
    features, offsets = sets_of(TEMPLATES, np.concatenate([train.rows, test.rows]))
    columns = np.unique(features, return_inverse=True)[1]
    matrix = sparse.csr_matrix((np.ones(len(columns)), columns, offsets))
    matrix.sort_indices()
    return matrix[: len(train.rows)], matrix[len(train.rows) :]


def run_jpsk(train: Examples, test: Examples) -> tuple[float, int, np.ndarray]:
    """Seconds of training, support vectors, and the scores of the test gaps."""
    train_machine(TEMPLATES, train, C)  # compiles
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        svm = train_machine(TEMPLATES, train, C)
        seconds.append(time.perf_counter() - start)
    scores = KernelModel(TEMPLATES, PSKI(svm)).exact_scores(test.rows)[:, 0]
    return median(seconds), svm.sets.size, scores


def run_libsvm(train: Examples, test: Examples) -> tuple[float, int, np.ndarray]:
    train_matrix, test_matrix = matrices(train, test)
    svc = SVC(
        C=C, kernel="poly", degree=DEGREE, gamma=1, coef0=1, tol=TOLERANCE, cache_size=CACHE_MB
    )
    start = time.perf_counter()
    svc.fit(train_matrix, train.labels)
    return time.perf_counter() - start, len(svc.support_), svc.decision_function(test_matrix)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=50_000, help="training gaps")
    parser.add_argument("--test-size", type=int, default=20_000, help="test gaps")
    parser.add_argument("--corpus-dir", type=Path, help="as for `jpsk corpus`")
    arguments = parser.parse_args()
    if min(arguments.size, arguments.test_size) < 100:
        parser.error("the sizes must be at least 100")
    try:
        data = public_dataset(arguments.corpus_dir)
    except JpskError as error:
        parser.exit(1, f"{error}\n")
    train = Segmentation(data.train).examples.first(arguments.size)
    test = Segmentation(data.test).examples
    spread = np.random.default_rng(0).permutation(len(test.labels))[: arguments.test_size]
    test = Examples(*(column[spread] for column in test))

    results = {"jpsk": run_jpsk(train, test), "libsvm": run_libsvm(train, test)}
    print(f"{len(train.labels):,} training gaps, {len(test.labels):,} test gaps, C = {C}.")
    print(f"{describe_machine()}. jpsk's time is the median of {REPEATS}; libsvm runs once.\n")
    print(table.header("Solver", "Seconds", "Speed-up", "Support vectors", "Accuracy (%)"))
    for name, (seconds, vectors, scores) in results.items():
        accuracy = 100 * np.mean((scores > 0) == (test.labels > 0))
        speed_up = f"{results['libsvm'][0] / seconds:,.0f}×"
        print(table.row(name, f"{seconds:.2f}", speed_up, f"{vectors:,}", f"{accuracy:.2f}"))


if __name__ == "__main__":
    main()
