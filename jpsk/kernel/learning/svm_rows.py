"""Training a classifier of rows by the paper's route: an SVM, and then mining."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.learning.multiclass import train_multiclass
from jpsk.kernel.learning.svm import train_svm
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.classifiers import PSKE
from jpsk.kernel.scoring.row_models import KernelModel, RowModel
from jpsk.kernel.scoring.rows import sets_of

LEARNERS = "svm", "expanded"


class TrainingSettings(NamedTuple):
    degree: int
    C: float
    sigma: float
    xi: int
    tolerance: float = 0.1
    seed: int = 0

    def changed(self, changes: dict[str, Any]) -> TrainingSettings:
        if unknown := changes.keys() - self._fields:
            raise TypeError(f"{min(unknown)!r} is no setting; they are {', '.join(self._fields)}")
        return self._replace(**changes)

    def facts(self, learner: str) -> dict[str, Any]:
        """What a model's file notes of how it was trained."""
        settings = self._asdict() if learner == "svm" else {"seed": self.seed}
        return {"learner": learner, "settings": settings}


def choose_learner(learner: str | None, changes: dict[str, Any], has_more_data: bool) -> str:
    """The SVM is the better on one corpus, and only the expanded form can take many times more."""
    for_svm = sorted(changes.keys() - {"seed"})
    if learner not in (None, *LEARNERS):
        raise InputError(f"the learner must be svm or expanded, not {learner!r}")
    if learner == "expanded" and for_svm:
        raise InputError(f"{for_svm[0]} is a setting of the svm learner, not of the expanded one")
    return learner or ("expanded" if has_more_data and not for_svm else "svm")


def _solver_options(settings: TrainingSettings) -> dict[str, Any]:
    kernel = PowerSetKernel.polynomial(settings.degree)
    return {
        "kernel": kernel,
        "C": settings.C,
        "tolerance": settings.tolerance,
        "seed": settings.seed,
    }


def train_rows(
    templates: Sequence[str], rows: Array, labels: Array, settings: TrainingSettings
) -> KernelModel:
    """Train an SVM with the polynomial kernel on labels of ±1, and mine it."""
    svm = train_svm(sets_of(templates, rows), labels, **_solver_options(settings))
    return KernelModel(tuple(templates), PSKE.mine(svm, settings.sigma, settings.xi))


def train_row_classes(
    templates: Sequence[str], rows: Array, classes: Array, method: str, settings: TrainingSettings
) -> tuple[RowModel, Array]:
    """The same for classes from 0 to K − 1; the code to decode its scores comes with it."""
    options = _solver_options(settings)
    machine, code = train_multiclass(sets_of(templates, rows), classes, method=method, **options)
    return KernelModel(tuple(templates), PSKE.mine(machine, settings.sigma, settings.xi)), code
