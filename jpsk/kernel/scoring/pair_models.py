"""Reading a model that compiled code scores by its pairs alone."""

from collections.abc import Hashable, Sequence

import numpy as np

from jpsk.kernel.scoring.pairs import numbered_families
from jpsk.kernel.scoring.row_models import ExpandedModel, read_row_model
from jpsk.kernel.storage import Stored, require


def read_pair_model(
    stored: Stored, templates: Sequence[str], families: Sequence[Hashable], outputs: int
) -> ExpandedModel:
    require("pske" not in stored, "the kind of model")
    model = read_row_model(stored, templates, outputs=outputs)
    assert isinstance(model, ExpandedModel)
    has_families = np.array_equal(model.pairs.families, numbered_families(templates, families)[0])
    require(has_families and not len(model.table.conjunctions), "the pairs")
    return model
