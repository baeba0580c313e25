"""Explaining a choice among classes, as one score for the winner against a rival."""

from dataclasses import replace

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import Describe, ExpandedModel, Explanation, RowModel
from jpsk.kernel.scoring.table import NO_TABLE


def summed(model: ExpandedModel, outputs: Array) -> ExpandedModel:
    """A model whose one output is this weighted sum of the outputs of the given one's pairs."""
    mix, bias = (np.array([outputs @ each], "f4") for each in (model.pairs.mix, model.pairs.bias))
    pairs = model.pairs._replace(mix=mix, bias=bias)
    return replace(model, table=NO_TABLE, pairs=pairs, corrections=None)


def contest(model: ExpandedModel, winner: int, loser: int) -> ExpandedModel:
    """A model whose one output is the difference between two outputs."""
    outputs = np.eye(model.outputs)
    return summed(model, outputs[winner] - outputs[loser])


def explained(question: str, model: RowModel, row: Array, describe: Describe) -> Explanation:
    score = float(model.exact_scores(row[None])[0, 0])
    return Explanation(question, score, model.explain(row, describe))
