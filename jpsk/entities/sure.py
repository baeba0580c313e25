"""The typed numbers that are entities by rule, wherever the model has left them outside any."""

import numpy as np

from jpsk.entities import pieces as p
from jpsk.entities.numbers import FORMS
from jpsk.jit import Array, inline, u64
from jpsk.text.symbols import symbol_of

_CLASSES = "DATE", "TIME", "MONEY", "PERCENT"
_AS_DATE, _AS_TIME, _AS_MONEY, _AS_PERCENT = range(len(_CLASSES))
_DATE, _CLOCK, _PRICE = (p.FIRST_VALUE + FORMS.index(form) for form in ("date", "clock", "price"))
_YEN, _PERCENT = map(symbol_of, "円%")
NO_LABEL = -1


def sure_labels(labels: tuple[str, ...]) -> Array:
    """A model's numbers for the classes of the rule. It gets none that it does not have."""
    return np.array([labels.index(each) if each in labels else NO_LABEL for each in _CLASSES])


@inline
def sure_entity(labels: Array, values: Array, column: int) -> tuple[int, int]:
    """The length in pieces, and the label, of such a number at a column."""
    word, unit = values[p.WORD, u64(column)], values[p.WORD, u64(column + 1)]
    if not p.FIRST_VALUE <= word <= _PRICE:
        return 0, NO_LABEL
    if word == _DATE:
        return 1, labels[_AS_DATE]
    if word == _CLOCK:
        return 1, labels[_AS_TIME]
    if unit in (_YEN, _PERCENT):
        return 2, labels[_AS_MONEY if unit == _YEN else _AS_PERCENT]
    return 1, labels[_AS_MONEY] if word == _PRICE else NO_LABEL
