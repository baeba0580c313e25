"""How rare a row's features are, in bits. The rarer a subset, the fewer rows its weight can harm.

A model keeps no counts, but it numbers its features by them, so Zipf's law gives an estimate.
"""

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.pairs import VALUE_BITS, Pairs
from jpsk.kernel.scoring.row_models import ExpandedModel, KernelModel, RowModel
from jpsk.kernel.scoring.rows import prefixes_of
from jpsk.kernel.sets import UNKNOWN

_ZIPF_SUM = 12  # Σ 1 / rank, over about 100,000 features
_UNSEEN = 15.0
_UNLISTED = 3.0  # for a column that only a table reads


def numbers_in(vocabulary: Array, features: Array) -> Array:
    """Each feature's number in the table of a `Vocabulary`, or UNKNOWN."""
    known = vocabulary[vocabulary[:, 1] != UNKNOWN]
    keys, numbers = np.vstack([known[np.argsort(known[:, 0])], [np.iinfo(np.int64).max, UNKNOWN]]).T
    places = np.searchsorted(keys, features)
    return np.where(keys[places] == features, numbers[places], UNKNOWN)


def block_keys(pairs: Pairs, rows: Array) -> Array:
    return pairs.families << VALUE_BITS | rows[:, : len(pairs.families)]


def bits_at(numbers: Array, columns: int) -> Array:
    """Of features with these numbers, in a model whose rows have so many."""
    bits = np.log2(1 + np.maximum(numbers, 0) * _ZIPF_SUM / columns, dtype=np.float32)
    return np.where(numbers == UNKNOWN, np.float32(_UNSEEN), bits)


def bits_of(model: RowModel, rows: Array) -> Array:
    """For each value of the rows."""
    bits, columns = np.full(rows.shape, _UNLISTED, np.float32), len(model.templates)
    if isinstance(model, KernelModel):
        features = prefixes_of(model.templates) | rows[:, :columns]
        numbers = numbers_in(model.classifier.vocabulary.table, features)
        bits[:, :columns] = bits_at(numbers, columns)
    elif isinstance(model, ExpandedModel) and len(model.pairs.families):
        numbers = numbers_in(model.pairs.vocabulary, block_keys(model.pairs, rows))
        bits[:, :columns] = bits_at(numbers, columns)
    return bits * (rows != 0)


def freedom(bits: Array, safe: float) -> Array:
    """How far a weight may move: up to 1 above `safe` bits, and falling fast below."""
    return 1 / (1 + np.exp2(safe - bits)) ** 2
