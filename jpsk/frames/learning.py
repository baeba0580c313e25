"""Examples of decisions, from a corpus or from raw text, and learning from them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.frames import markers as m
from jpsk.frames import templates as t
from jpsk.frames.attributes import PLAIN
from jpsk.frames.decisions import decisions_in
from jpsk.frames.model import FrameModel
from jpsk.jit import Array
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.sets import Vocabulary
from jpsk.trees.batch import Batch

_OVERT = {"ガ": m.GA, "ヲ": m.WO, "ニ": m.NI, "デ": m.DE}
_VECTORS, _PASSES, _DROPOUT = 45_000, 3, 0.15
_UNLIKELY = 0.2  # of what is less likely to be an argument, the case says nothing


class Examples(NamedTuple):
    rows: Array
    targets: Array  # whether each is an argument, and if so, whether it has each case


def joined(parts: Iterable[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def hidden_particles(batch: Batch, model: FrameModel) -> Examples:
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
    return Examples(rows, targets)


def verdicts(teachers: Sequence[ExpandedModel], rows: Array) -> Examples:
    """The rows, with the probabilities that some models together give them."""
    targets = sigmoid(np.mean([teacher.exact_scores(rows) for teacher in teachers], axis=0))
    targets[targets[:, 0] < _UNLIKELY, 1:] = np.nan
    return Examples(rows, targets.astype(np.float32))


def _learner(rows: Array, outputs: int, seed: int) -> ExpandedLearner:
    learner = ExpandedLearner(t.TEMPLATES, outputs=outputs, seed=seed)
    return learner.pair_features(rows, _VECTORS, families=t.FAMILIES)


def learn(parts: Iterable[Examples], seed: int) -> ExpandedModel:
    rows, targets = joined(parts)
    learner = _learner(rows, targets.shape[1], seed)
    return learner.learn(rows, targets, passes=_PASSES, rates=(1, 0), dropout=_DROPOUT).model()


def blank_model(cases: tuple[str, ...], usage: Vocabulary) -> FrameModel:
    """One that finds no argument."""
    learner = _learner(np.ones((2, len(t.TEMPLATES)), np.uint32), 1 + len(cases), 0)
    return FrameModel(learner.model(), cases, np.inf, usage, np.zeros(0, np.uint8), {})
