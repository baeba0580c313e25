"""The answers that rows should get, and which of them gives way to which."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.codes import decode_all

UNSAID = NOBODY = -1
NO_OR_YES = np.array([[-1], [1]], np.int8)
_SLACK = 0.01  # a score this near 0 might fall on the other side in other arithmetic


class Rank(IntEnum):
    """How much an answer counts."""

    GUESSED = 0  # the model's own, which should stay but teaches nothing
    UNEDITED = 1
    KEPT = 2  # unedited, but beside a correction
    EARLIER = 3  # a correction that the model has already had
    CORRECTED = 4


class Goal(NamedTuple):
    """One question about each row, which takes up as many outputs as its code has columns."""

    answers: Array  # a row of the code, or UNSAID
    ranks: Array
    code: Array = NO_OR_YES
    slack: float = _SLACK  # how far from 0 a yes or a no must be

    def of_rows(self, chosen: Array) -> Goal:
        return self._replace(answers=self.answers[chosen], ranks=self.ranks[chosen])

    def signs(self) -> Array:
        """The side of 0 on which each output should be; 0 for either."""
        return self.code[self.answers] * (self.answers != UNSAID)[:, None]

    def missed(self, scores: Array) -> Array:
        if self.code is NO_OR_YES:
            is_wrong = self.signs()[:, 0] * scores[:, 0] < self.slack
        else:
            is_wrong = decode_all(self.code, scores) != self.answers
        return is_wrong & (self.answers != UNSAID)


def overruling(rows: Array, goal: Goal, alike: Array | None = None) -> Array:
    """For each row, the row whose other answer it must take, or NOBODY.

    No model can tell equal rows apart, so the highest rank wins, and then the last. A row that
    nobody has looked at also follows a correction that it equals in `alike`, a row for each.
    """
    winners = _winners(rows, goal)
    if alike is not None:
        leaders = _winners(alike, goal)
        follows = (goal.ranks <= Rank.UNEDITED) & (goal.ranks[leaders] >= Rank.EARLIER)
        winners = np.where(follows & (leaders != NOBODY), leaders, winners)
    return winners


def _winners(rows: Array, goal: Goal) -> Array:
    winners, said = np.full(len(rows), NOBODY), np.flatnonzero(goal.answers != UNSAID)
    mixers = np.random.default_rng(0).integers(1 << 63, size=rows.shape[1], dtype=np.uint64)
    keys = rows[said].astype(np.uint64) @ (2 * mixers + 1)
    order = np.lexsort((goal.ranks[said], keys))
    keys, said = keys[order], said[order]
    best = said[np.searchsorted(keys, keys, "right") - 1]
    winners[said] = np.where(goal.answers[best] != goal.answers[said], best, NOBODY)
    return winners
