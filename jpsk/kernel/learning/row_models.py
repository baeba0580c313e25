"""Training a classifier of rows by the paper's route: an SVM, and then mining."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jpsk.jit import Array
from jpsk.kernel.learning.multiclass import train_multiclass
from jpsk.kernel.learning.svm import train_svm
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.scoring.classifiers import PSKE
from jpsk.kernel.scoring.rows import RowModel, sets_of


class TrainingSettings(NamedTuple):
    degree: int
    C: float
    sigma: float
    xi: int
    tolerance: float = 0.1
    seed: int = 0

    def changed(self, changes: dict[str, Any]) -> "TrainingSettings":
        if unknown := changes.keys() - self._fields:
            raise TypeError(f"{min(unknown)!r} is no setting; they are {', '.join(self._fields)}")
        return self._replace(**changes)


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
) -> RowModel:
    """Train an SVM with the polynomial kernel on labels of ±1, and mine it."""
    svm = train_svm(sets_of(templates, rows), labels, **_solver_options(settings))
    return RowModel(tuple(templates), PSKE.mine(svm, settings.sigma, settings.xi))


def train_row_classes(
    templates: Sequence[str], rows: Array, classes: Array, method: str, settings: TrainingSettings
) -> tuple[RowModel, Array]:
    """The same for classes from 0 to K − 1; the code to decode its scores comes with it."""
    options = _solver_options(settings)
    machine, code = train_multiclass(sets_of(templates, rows), classes, method=method, **options)
    return RowModel(tuple(templates), PSKE.mine(machine, settings.sigma, settings.xi)), code
