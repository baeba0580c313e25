"""The model of frames as `jpsk explain` and `jpsk evaluate` call it."""

import numpy as np

from jpsk.errors import InputError
from jpsk.frames.decisions import decisions_in
from jpsk.frames.model import FrameModel
from jpsk.frames.names import describer, names_in
from jpsk.kernel.scoring.contests import contest, explained
from jpsk.kernel.scoring.row_models import Explanation, Reason
from jpsk.pipeline import Models, Pipeline, bundled_model
from jpsk.trees.batch import Batch
from jpsk.trees.columns import Columns


class FrameFinder:
    """Says why a bunsetsu is an argument or not. For the frames, read `sentence.frames`."""

    def __init__(self, model: Models = None, tokenizer: str | None = None) -> None:
        self.pipeline = Pipeline("parser", model, tokenizer=tokenizer)
        self.model: FrameModel = self.pipeline.given.get("frames") or bundled_model("frames")

    def explain(self, text: str, offset: int) -> list[Explanation]:
        """For each predicate that the bunsetsu at text[offset] was tried with, why it would be its
        argument; and if it is, why it has that case rather than the next best."""
        (batch,) = self.pipeline.batches([text], split=False)
        number, spellings = _bunsetsu_at(batch, offset)
        model, cases, found = (
            self.model.decisions,
            self.model.cases,
            decisions_in(batch, self.model),
        )
        describe = describer(cases, self.model.names, names_in(batch))
        explanations: list[Explanation] = []
        for decision in np.flatnonzero(found.arguments == number):
            row, case = found.rows[decision], int(found.cases[decision])
            argument, predicate = spellings[number], spellings[found.predicates[decision]]
            questions = {f"{argument} is an argument of {predicate}": model}
            if case and len(cases) > 1:
                scores = model.exact_scores(row[None])[0]
                rival = max({*range(1, len(scores))} - {case}, key=lambda output: scores[output])
                question = f"its case is {cases[case - 1]} rather than {cases[rival - 1]}"
                questions[question] = contest(model, case, rival)
            explanations += (explained(*each, row, describe) for each in questions.items())
        if not explanations:
            raise InputError(
                f"a rule, not the model, decides that {spellings[number]!r} is no argument: "
                "it has no noun or particle, or no predicate is near it"
            )
        return explanations

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The model's subsets of greatest weight. A positive one speaks for an argument."""
        return self.model.decisions.heaviest(
            count, describer(self.model.cases, self.model.names, {})
        )


def _bunsetsu_at(batch: Batch, offset: int) -> tuple[int, list[str]]:
    """Its number, and the text of every bunsetsu."""
    starts, ends = Columns(batch).bunsetsu_span
    found = np.flatnonzero((starts <= offset) & (offset < ends))
    if not len(found):
        raise InputError(f"no bunsetsu is at offset {offset} of the {len(batch.text)} characters")
    return int(found[0]), batch.texts_and_heads(0, len(starts))[0]
