"""The settings that every row model is trained with."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jpsk.jit import Array
from jpsk.kernel.classifiers import PSKE
from jpsk.kernel.multiclass import train_multiclass
from jpsk.kernel.power_set import PowerSetKernel
from jpsk.kernel.rows import RowModel, sets_of
from jpsk.kernel.svm import train_svm


class Settings(NamedTuple):
    degree: int
    C: float
    sigma: float
    xi: int
    tolerance: float = 0.1
    seed: int = 0


def _solver_options(settings: Settings) -> dict[str, Any]:
    kernel = PowerSetKernel.polynomial(settings.degree)
    return {
        "kernel": kernel,
        "C": settings.C,
        "tolerance": settings.tolerance,
        "seed": settings.seed,
    }


def train_rows(
    templates: Sequence[str], rows: Array, labels: Array, settings: Settings
) -> RowModel:
    """Train an SVM with the polynomial kernel on labels of ±1, and mine it."""
    svm = train_svm(sets_of(templates, rows), labels, **_solver_options(settings))
    return RowModel(tuple(templates), PSKE.mine(svm, settings.sigma, settings.xi))


def train_row_classes(
    templates: Sequence[str], rows: Array, classes: Array, method: str, settings: Settings
) -> tuple[RowModel, Array]:
    """The same for classes from 0 to K − 1; the code to decode its scores comes with it."""
    options = _solver_options(settings)
    machine, code = train_multiclass(sets_of(templates, rows), classes, method=method, **options)
    return RowModel(tuple(templates), PSKE.mine(machine, settings.sigma, settings.xi)), code
