"""The one way in which the stages train a model of all pairs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from jpsk.jit import Array
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.scoring.row_models import ExpandedModel


class Schedule(NamedTuple):
    vectors: int  # for this many of the commonest features
    passes: int
    dropout: float

    def train(
        self,
        templates: Sequence[str],
        rows: Array,
        targets: Array,
        seed: int,
        *,
        subsets: Sequence[Sequence[str]] = (),
        families: Sequence[str] = (),
        weights: Array | None = None,
        order: Array | None = None,
        counted: Array | None = None,
    ) -> ExpandedModel:
        """The arguments are `ExpandedLearner`'s. Only the rows in `counted` claim vectors."""
        outputs = math.prod(targets.shape[1:])
        learner = ExpandedLearner(templates, subsets, outputs=outputs, seed=seed)
        learner.pair_features(rows if counted is None else rows[counted], self.vectors, families)
        return learner.learn(
            rows,
            targets,
            weights,
            passes=self.passes,
            rates=(1, 0),
            dropout=self.dropout,
            order=order,
        ).model()
