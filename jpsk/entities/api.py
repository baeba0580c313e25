"""The entity model as `jpsk explain` calls it."""

from functools import partial

import numpy as np

from jpsk.entities import gaps, spans
from jpsk.entities import pieces as p
from jpsk.entities.examples import proposals
from jpsk.entities.model import EntityModel
from jpsk.entities.names import piece_name, value_name
from jpsk.explaining import LayerExplainer
from jpsk.jit import Array
from jpsk.kernel.scoring.contests import contest, explained
from jpsk.kernel.scoring.pairs import VALUE_BITS
from jpsk.kernel.scoring.row_models import Explanation, Reason
from jpsk.trees.batch import Batch


class EntityFinder(LayerExplainer[EntityModel]):
    """Says why something is an entity or not. For the entities, read `sentence.entities`."""

    kind = "entities"

    def explain(self, text: str, offset: int) -> list[Explanation]:
        """Why the likeliest span over text[offset] would be an entity, and then have its class.

        Where no span is likely, it says why an entity would begin at that word.
        """
        batch, place, _ = self._sentence_at(text, offset)
        values, width, found = proposals(self.model, batch)
        pos, starts, ends = values[[p.POS, p.START, p.END], :width].astype(np.int64)
        column = int(np.argmax((pos != p.EDGE) & (starts <= place) & (place < ends)))
        found = found[(found["first"] <= column) & (column <= found["last"])]
        if not len(found):
            return [self._beginning(batch, values, column)]
        return self._judgements(batch, values, found)

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The judge's subsets of greatest weight. A positive one speaks for an entity."""

        def describe(template: int, value: int) -> str:
            return self.model.names.get(str(template << VALUE_BITS | value), f"#{value:x}")

        return self.model.spans.heaviest(count, describe)

    def _beginning(self, batch: Batch, values: Array, column: int) -> Explanation:
        features = [
            (template, piece_name(batch, values, track, column + distance))
            for template, (track, distance) in gaps.PLACES.items()
        ]
        subsets = self.model.gaps[gaps.BEGINS].subsets_of(gaps.gap_rows(values, np.array([column])))
        reasons = [Reason(tuple(features[at] for at in each), float(w)) for each, (w,) in subsets]
        reasons.sort(key=lambda reason: -abs(reason.weight))
        word = batch.text[values[p.START, column] : values[p.END, column]]
        return Explanation(f"an entity begins at {word}", sum(r.weight for r in reasons), reasons)

    def _judgements(self, batch: Batch, values: Array, found: Array) -> list[Explanation]:
        judge, rows = self.model.spans, spans.span_rows(batch.codes, values, found)
        scores = judge.exact_scores(rows)
        best = int(scores[:, 0].argmax())
        first, second = np.resize(np.argsort(-scores[best, 1:], kind="stable"), 2).tolist()
        describe, labels = partial(value_name, batch, values, found[best]), self.model.labels
        name = describe(spans.WHOLE, 1)
        questions = {f"{name} is an entity ({labels[first]})": judge}
        if first != second:
            question = f"{name} is {labels[first]} rather than {labels[second]}"
            questions[question] = contest(judge, 1 + first, 1 + second)
        return [explained(*each, rows[best], describe) for each in questions.items()]
