"""An error and a warning that are scikit-learn's own too, in a program that has imported it."""

import sys
import warnings
from functools import cache
from typing import Any

from jpsk.errors import InputError


class NotFittedError(InputError, AttributeError):
    """An estimator was asked to predict or to be saved before `fit`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args  # pickle could not find the class that `_also` makes


def not_fitted(message: str) -> NotFittedError:
    theirs = _scikit_learns("NotFittedError")
    return (_also(theirs) if theirs else NotFittedError)(message)


def warn_of_conversion(message: str) -> None:
    warnings.warn(message, _scikit_learns("DataConversionWarning") or UserWarning, stacklevel=4)


def _scikit_learns(name: str) -> Any:
    # Importing it takes a second, and a program that has not done so cannot be catching its errors.
    return getattr(sys.modules.get("sklearn.exceptions"), name, None)


@cache
def _also(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {"__module__": __name__})
