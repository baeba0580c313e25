"""The decisions that a model makes in a batch, as whole rows of features."""

from typing import NamedTuple

import numpy as np

from jpsk.frames import templates as t
from jpsk.frames.attributes import describe
from jpsk.frames.model import FrameModel
from jpsk.frames.search import FIRST_OWN, GIVEN, REACH, Trace
from jpsk.jit import Array
from jpsk.trees.batch import Batch


class Decisions(NamedTuple):
    arguments: Array  # bunsetsu, as are the predicates
    predicates: Array
    cases: Array  # those that were given, from 1; 0 for none
    rows: Array


def decisions_in(batch: Batch, model: FrameModel) -> Decisions:
    described = describe(batch)
    # Each link is decided at most twice, and a walk has fewer than REACH steps.
    trace = Trace.with_room(
        2 * len(batch.bunsetsu) + REACH * int(described.nodes["is_predicate"].sum())
    )
    model.frames(described, trace)
    kept = trace.rows[: trace.size[0]]
    arguments, predicates, cases = kept[:, [t.ARGUMENT, t.PREDICATE, GIVEN]].T.astype(np.int64)
    rows = t.rows_from(described.table, kept[:, :GIVEN], kept[:, FIRST_OWN:])
    return Decisions(arguments, predicates, cases, rows)
