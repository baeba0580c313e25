"""What a corrected model keeps of its former weights, so that it can say what was added."""

from typing import Any, NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.lines import RANK
from jpsk.kernel.scoring.pairs import Pairs
from jpsk.kernel.scoring.table import Table
from jpsk.kernel.storage import Contents, Stored, require

Parts = tuple[Table, Pairs]


class Undo(NamedTuple):
    """The cells and lines that changed, with what they held. A line that is new held zeros."""

    cells: Array
    weights: Array
    lines: Array
    vectors: Array
    centre: Array
    mix: Array
    bias: Array

    @classmethod
    def between(cls, before: Parts, after: Parts) -> Undo:
        (table, pairs), vectors = before, after[1].vectors
        former = np.pad(pairs.vectors, [(0, len(vectors) - len(pairs.vectors)), (0, 0)])
        cells = np.flatnonzero(table.weights != after[0].weights)
        lines = np.flatnonzero((former.view(np.int64) != vectors.view(np.int64)).any(axis=1))
        rest = pairs.centre, pairs.mix, pairs.bias
        return cls(cells, table.weights[cells], lines, former[lines], *rest)

    def applied(self, table: Table, pairs: Pairs) -> Parts:
        weights, vectors = table.weights.copy(), pairs.vectors.copy()
        weights[self.cells], vectors[self.lines] = self.weights, self.vectors
        former = pairs._replace(vectors=vectors, centre=self.centre, mix=self.mix, bias=self.bias)
        return table._replace(weights=weights), former

    def contents(self) -> Contents:
        return self._asdict()

    @classmethod
    def read(cls, stored: Stored, table: Table, pairs: Pairs) -> Undo:
        cells, lines = stored.array("cells", np.int64), stored.array("lines", np.int64)
        shapes: dict[str, tuple[Any, tuple[int, ...]]] = {
            "weights": (np.dtype(np.int16), cells.shape),
            "vectors": (np.dtype(np.int8), (len(lines), RANK)),
            "centre": (pairs.centre.dtype, pairs.centre.shape),
            "mix": (pairs.mix.dtype, pairs.mix.shape),
            "bias": (pairs.bias.dtype, pairs.bias.shape),
        }
        arrays = {name: stored.array(name, kind, len(to)) for name, (kind, to) in shapes.items()}
        require(all(arrays[name].shape == to for name, (_, to) in shapes.items()), "the undo")
        for places, size in (cells, len(table.weights)), (lines, len(pairs.vectors)):
            require(((places >= 0) & (places < size)).all(), "the undo's places")
        return cls(cells=cells, lines=lines, **arrays)
