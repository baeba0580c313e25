"""Fitting a screen: a small table that settles a model's clear cases in its place."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.scoring.row_models import KernelModel, RowModel
from jpsk.kernel.scoring.table import WEIGHT_SCALE

_SHARPNESS = 4  # the log-odds that an SVM's score of 1 stands for
_BITS, _PASSES = 18, 3
_DISAGREEMENT = 0.0002  # the share of held-out rows on which a screen may be sure and wrong


def screened[Model: RowModel](
    model: Model,
    columns: Sequence[str],
    subsets: Sequence[str],
    rows: Array,
    held_out: Array,
    disagreement: float = _DISAGREEMENT,
) -> Model:
    """The model behind a table that settles its clear cases. Spaces part a subset's columns."""
    allowed = int(disagreement * len(held_out))
    if allowed == 0:  # too few rows to show so small a rate
        return model
    sharpness = _SHARPNESS if isinstance(model, KernelModel) else 1
    learner = ExpandedLearner(columns, list(map(str.split, subsets)), bits=_BITS)
    targets = sigmoid(sharpness * model.exact_scores(rows)[:, 0])
    fitted = learner.learn(rows, targets, passes=_PASSES, rates=(3, 0)).model()
    table = fitted.table._replace(weights=fitted.table.weights // sharpness)
    guesses = replace(fitted, table=table).exact_scores(held_out)[:, 0]
    mistakes = np.abs(guesses) * ((guesses > 0) != (model.exact_scores(held_out)[:, 0] > 0))
    threshold = float(np.sort(mistakes)[-1 - allowed]) + 1 / WEIGHT_SCALE
    return replace(model, screen=table, threshold=threshold)
