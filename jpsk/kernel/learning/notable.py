"""Finding the heaviest subsets of a model that does not list its own."""

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.pairs import Pairs
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.scoring.rows import prefixes_of, sets_of
from jpsk.kernel.scoring.table import LARGEST_SUBSET, Table
from jpsk.kernel.sets import UNKNOWN

MOST_NOTABLE = 1000
_FROM_EACH_ROW = 8


def notable_subsets(
    templates: tuple[str, ...], table: Table, pairs: Pairs, rows: Array
) -> tuple[Array, Array]:
    """The heaviest among some rows' subsets, padded with UNKNOWN, and their weights."""
    subsets, weights = [np.zeros((0, LARGEST_SUBSET), np.int64)], [np.zeros(0)]

    def note(features: Array, found: Array) -> None:
        padding = (0, 0), (0, LARGEST_SUBSET - features.shape[1])
        subsets.append(np.pad(features, padding, constant_values=UNKNOWN))
        weights.append(found)

    for columns, found in table.subsets_of(rows):
        note(prefixes_of(templates)[columns] | rows[:, columns], found)
    for row in rows[: MOST_NOTABLE if len(pairs.vectors) > 1 else 0]:
        features = sets_of(templates, row[None]).features
        matrix = np.triu(pairs.weights(features)[1])
        heaviest = np.argsort(-np.abs(matrix), axis=None)[:_FROM_EACH_ROW]
        a, b = np.unravel_index(heaviest, matrix.shape)
        note(np.column_stack([features[a], np.where(a == b, UNKNOWN, features[b])]), matrix[a, b])
    distinct, places = np.unique(np.concatenate(subsets), axis=0, return_index=True)
    found = np.concatenate(weights)[places]
    order = np.argsort(-np.abs(found), kind="stable")[: min(MOST_NOTABLE, np.count_nonzero(found))]
    return distinct[order], found[order].astype(np.float32)


def notable_values(model: ExpandedModel) -> set[int]:
    """Those in its heaviest subsets, whose names a stage must keep in order to list them."""
    return set(model.notable.astype(np.uint32).ravel().tolist())
