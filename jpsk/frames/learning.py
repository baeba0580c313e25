"""Examples of decisions, from a corpus or from raw text, and learning from them.

A row's targets are whether it is an argument, and if so, whether it has each case.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from jpsk.frames import markers as m
from jpsk.frames import templates as t
from jpsk.frames.attributes import PLAIN
from jpsk.frames.decisions import decisions_in
from jpsk.frames.model import FrameModel
from jpsk.jit import Array
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.learning.distilling import Labelled, joined, mean_scores
from jpsk.kernel.learning.schedules import Schedule
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.sets import Vocabulary
from jpsk.trees.batch import Batch

_OVERT = {"ガ": m.GA, "ヲ": m.WO, "ニ": m.NI, "デ": m.DE}
_SCHEDULE = Schedule(vectors=45_000, passes=3, dropout=0.15)
_UNLIKELY = 0.2  # of what is less likely to be an argument, the case says nothing


def hidden_particles(batch: Batch, model: FrameModel) -> Labelled:
    """Nouns with が, を, に or で, whose case is to be told from the two words alone.

    So the model learns that a cake is baked and does not bake, for where no particle says so.
    """
    rows = decisions_in(batch, model).rows
    shape, marker, label = (
        rows[:, t.TEMPLATES.index(n)] for n in ("shape", "marker", "argument.label")
    )
    kept = (shape == t.OF_CHILD) & (label == PLAIN) & np.isin(marker, list(_OVERT.values()))
    targets = np.full((kept.sum(), 1 + len(model.cases)), np.nan, np.float32)
    for output, case in enumerate(model.cases, 1):
        if case in _OVERT:
            targets[:, output] = marker[kept] == _OVERT[case]
    rows = rows[kept] * np.isin(t.TEMPLATES, t.OF_WORDS)
    rows[:, t.TEMPLATES.index("path")] = t.NO_PATH
    return Labelled(rows, targets)


def verdicts(teachers: Sequence[ExpandedModel], rows: Array) -> Labelled:
    """The rows, with the probabilities that some models together give them."""
    targets = sigmoid(mean_scores(teachers, rows))
    targets[targets[:, 0] < _UNLIKELY, 1:] = np.nan
    return Labelled(rows, targets.astype(np.float32))


def learn(parts: Iterable[Labelled], seed: int, schedule: Schedule = _SCHEDULE) -> ExpandedModel:
    return schedule.train(t.TEMPLATES, *joined(parts), seed, families=t.FAMILIES)


def blank_model(cases: tuple[str, ...], usage: Vocabulary) -> FrameModel:
    """One that finds no argument."""
    any_rows = Labelled(np.ones((2, len(t.TEMPLATES)), np.uint32), np.zeros((2, 1 + len(cases))))
    untrained = learn([any_rows], 0, _SCHEDULE._replace(passes=0))
    return FrameModel(untrained, cases, np.inf, usage, np.zeros(0, np.uint8), {})
