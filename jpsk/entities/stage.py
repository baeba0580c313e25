"""The stage that finds a tagged batch's entities."""

import numpy as np

from jpsk.entities.gaps import gap_scores, likely_spans
from jpsk.entities.listed import in_sentences
from jpsk.entities.model import EntityModel
from jpsk.entities.pieces import pieces_of
from jpsk.entities.ratios import without_ratios
from jpsk.entities.spans import choose_entities
from jpsk.trees.batch import Batch
from jpsk.trees.layers import Entities
from jpsk.trees.records import ENTITY


class EntityStage:
    Model = EntityModel

    def __init__(self, model: EntityModel) -> None:
        self.model = model

    def __call__(self, batch: Batch) -> Entities:
        model = self.model
        values, width = pieces_of(batch, model.words)
        spans = likely_spans(values, gap_scores(model.gaps, values, width))
        scratch = np.zeros(width, np.int64), np.zeros((width, 2), np.int32)
        rows = np.empty(width, ENTITY)
        count = choose_entities(model.judge, batch.codes, values, spans, *scratch, rows)
        return in_sentences(batch, without_ratios(batch.text, rows[:count].copy()), model.labels)
