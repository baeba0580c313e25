"""Running one of the paper's experiments: train once, then measure every classifier."""

import os
import platform
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numba
import numpy as np

from jpsk import __version__
from jpsk.errors import InputError
from jpsk.experiments.checkpoints import Checkpoints
from jpsk.experiments.corpora import Dataset
from jpsk.experiments.paper import (
    DEGREE,
    FILTERED_SIGMA,
    PAPER,
    SIGMAS,
    XIS,
    Figures,
    Row,
    Statistics,
)
from jpsk.experiments.tasks import TASKS, Examples, Task
from jpsk.jit import Array
from jpsk.kernel.learning.svm import train_svm
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.classifiers import PSKB, PSKE, PSKI, Classifier
from jpsk.kernel.scoring.row_models import KernelModel
from jpsk.kernel.scoring.rows import sets_of
from jpsk.kernel.scoring.support import SupportVectors
from jpsk.trees.annotation import Annotation

TOLERANCE = 0.1
_SHORT_PASS = 0.25  # seconds; passes quicker than this are noisy, so there are more of them
_MORE_PASSES = 3


class ExperimentSettings(NamedTuple):
    C: float
    all_data: bool
    repeats: int
    baseline_sentences: int


class Experiment(NamedTuple):
    figures: Figures
    settings: ExperimentSettings
    train_sentences: int
    test_sentences: int
    sampled_sentences: int  # that PSKB ran on
    compared: int  # PSKB's answers in them
    disagreements: int  # between those and PSKI's


def describe_machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):  # only Linux has the file, and only x86 the line
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(s for s in lines if s.startswith("model name")).partition(":")[2].strip()
    return (
        f"{processor} (one thread of {os.cpu_count()}), {platform.system()}, "
        f"Python {platform.python_version()}, numba {numba.__version__}, jpsk {__version__}"
    )


def train_machine(templates: tuple[str, ...], examples: Examples, C: float) -> SupportVectors:
    sets, kernel = sets_of(templates, examples.rows), PowerSetKernel.polynomial(DEGREE)
    return train_svm(sets, examples.labels, kernel, C=C, tolerance=TOLERANCE)


def run_experiment(
    name: str,
    data: Dataset,
    settings: ExperimentSettings,
    folder: Path,
    announce: Callable[[str], None],
) -> Experiment:
    """Measure "JWS" or "JDP". Steps that `folder` already holds are not done again."""
    task = TASKS[name]
    announce(f"{name}: extracting features")
    size = None if settings.all_data else PAPER[name].statistics.examples
    examples, test = task(data.train).examples.first(size), task(data.test)
    sampled = _spread(data, test, settings.baseline_sentences)
    if len(set(examples.labels.tolist())) < 2 or not sampled:
        raise InputError(f"the corpus is too small for {name}: it needs more and longer sentences")
    sample = task(sampled)

    def train() -> SupportVectors:
        announce(f"{name}: training on {len(examples.labels):,} examples")
        return train_machine(task.templates, examples, settings.C)

    trained = Checkpoints(folder, name, *examples, settings.C, TOLERANCE, __version__)
    svm = trained.machine(train)
    measured = trained.within(*test.examples, test.gold, settings, describe_machine())

    def row_of(label: str, build: Callable[[], Classifier]) -> Row:
        def measure() -> dict[str, Any]:
            announce(f"{name}: measuring {label}")
            return _measure(test, len(data.test), build(), settings.repeats)._asdict()

        return Row(**measured.record(label.replace(" ", "-"), measure))

    def expanded(sigma: float, xi: int) -> Row:
        return row_of(f"PSKE sigma={sigma} xi={xi}", lambda: PSKE.mine(svm, sigma, xi))

    def check_baseline() -> dict[str, Any]:
        announce(f"{name}: measuring PSKB")
        answers, seconds = _timed(sample, PSKB(svm), settings.repeats)
        differ = answers != sample.predict(KernelModel(task.templates, PSKI(svm)))
        return {"seconds": seconds, "disagreements": int(differ.sum())}

    by_sigma = {sigma: expanded(sigma, 1) for sigma in SIGMAS}
    by_xi = {xi: expanded(FILTERED_SIGMA[name], xi) for xi in XIS}
    pski = row_of("PSKI", lambda: PSKI(svm))
    baseline = measured.record("PSKB", check_baseline)
    # PSKB's cost is the same for every decision, so this corrects for the sample's lengths.
    share = len(sample.examples.labels) / len(test.examples.labels)
    pskb = Row(baseline["seconds"] / share / len(data.test), pski.accuracy)
    return Experiment(
        Figures(_statistics(svm, len(examples.labels)), by_sigma, by_xi, pski, pskb),
        settings,
        train_sentences=int(examples.sentences[-1]) + 1,
        test_sentences=len(data.test),
        sampled_sentences=len(sampled),
        compared=len(sample.gold),
        disagreements=baseline["disagreements"],
    )


def _spread(data: Dataset, test: Task, count: int) -> list[Annotation]:
    """Up to `count` test sentences, evenly spaced among those with something to decide."""
    numbers = np.unique(test.examples.sentences)
    places = np.linspace(0, len(numbers) - 1, min(count, len(numbers))).round().astype(int)
    return [data.test[number] for number in numbers[places]]


def _timed(task: Task, classifier: Classifier, repeats: int) -> tuple[Array, float]:
    """The answers, and the median seconds of a pass. The first pass compiles, and is not timed."""
    model = KernelModel(task.templates, classifier)

    def one_pass() -> float:
        start = time.perf_counter()
        task.predict(model)
        return time.perf_counter() - start

    answers = task.predict(model)
    passes = [one_pass() for _ in range(repeats)]
    if median(passes) < _SHORT_PASS:
        passes += [one_pass() for _ in range(repeats * (_MORE_PASSES - 1))]
    return answers, median(passes)


def _measure(task: Task, sentences: int, classifier: Classifier, repeats: int) -> Row:
    answers, seconds = _timed(task, classifier, repeats)
    row = Row(seconds / sentences, 100 * float(np.mean(answers == task.gold)))
    if isinstance(classifier, PSKE):
        return row._replace(subsets=classifier.subset_count, trie_bytes=classifier.trie_bytes)
    return row


def _statistics(svm: SupportVectors, examples: int) -> Statistics:
    """|F| counts the support vectors' features: in the paper, SVs × mean |X_j| ≈ |F| × B."""
    positive = int((svm.coefficients > 0).sum())
    count, members = svm.sets.size, len(svm.sets.features)
    features = len(np.unique(svm.sets.features))
    return Statistics(
        examples, count, positive, count - positive, features, members / count, members / features
    )
