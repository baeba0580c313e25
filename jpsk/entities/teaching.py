"""The spans that are proposed in raw text, with the answers that a student should give."""

from collections.abc import Iterable, Sequence

import numpy as np

from jpsk.entities import pieces as p
from jpsk.entities import spans
from jpsk.entities.examples import proposals
from jpsk.entities.model import EntityModel
from jpsk.entities.well_known import WELL_KNOWN
from jpsk.jit import Array
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.learning.distilling import Labelled, joined, mean_scores
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.lexicon.word_rows import ENTITY_CLASSES
from jpsk.trees.batch import Batch

_LISTED = 0.8  # the part of an answer that comes from the list of well-known names


def taught_examples(
    model: EntityModel, teachers: Sequence[ExpandedModel], batches: Iterable[Batch]
) -> Labelled:
    lists = WELL_KNOWN if model.labels == ENTITY_CLASSES else {}
    known = {name: label for label, names in lists.items() for name in names}
    parts = []
    for batch in batches:
        values, width, found = proposals(model, batch)
        rows = spans.span_rows(batch.codes, values, found)
        answers = sigmoid(mean_scores(teachers, rows))
        bounds = values[p.START, found["first"]].tolist(), values[p.END, found["last"]].tolist()
        for number in np.flatnonzero(_stands_alone(values[:, :width], found)).tolist():
            label = known.get(batch.text[bounds[0][number] : bounds[1][number]])
            if label is not None:
                listed = [label in model.labels, *(label == each for each in model.labels)]
                answers[number] += _LISTED * (listed - answers[number])
        parts.append((rows, answers.clip(0, 1).astype(np.float32)))
    rows, targets = joined(parts)
    targets[targets[:, 0] < spans.THRESHOLD / 2, 1:] = np.nan
    return Labelled(rows, targets)


def _stands_alone(values: Array, found: Array) -> Array:
    """Which spans are no part of a longer compound, or of a name such as ジョン・スミス."""
    binds = (values[p.IN_RUN] != 0) & (values[p.POS] != p.EDGE) | (values[p.LAST_CHAR] == ord("・"))
    is_alone: Array = ~(binds[found["first"] - 1] | binds[found["last"] + 1])
    return is_alone
