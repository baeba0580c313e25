"""Joining the trees of a document's sentences into one."""

from copy import copy

import numpy as np

from jpsk.trees.batch import Batch


def chained(batch: Batch) -> Batch:
    """A copy in which each document is one sentence: every root depends on the next root."""
    joined, rows = copy(batch), batch.sentences
    begins = np.diff(rows["document"], prepend=-1) != 0
    ends = np.roll(begins, -1)
    joined.sentences = lines = rows[begins]
    lines["token_stop"] = lines["core_stop"] = rows["token_stop"][ends]
    lines["bunsetsu_stop"] = rows["bunsetsu_stop"][ends]

    joined.bunsetsu = batch.bunsetsu.copy()
    if len(batch.bunsetsu):
        heads, stops = joined.bunsetsu["head"], rows["bunsetsu_stop"]
        line_starts = lines["first_bunsetsu"][np.cumsum(begins) - 1]
        shifts = np.repeat(rows["first_bunsetsu"] - line_starts, stops - rows["first_bunsetsu"])
        heads += shifts * (heads >= 0)
        inner = np.flatnonzero(~ends)
        heads[stops[inner] - 1] = stops[inner + 1] - 1 - line_starts[inner]
    return joined
