"""The model of frames as `jpsk explain` calls it."""

import numpy as np

from jpsk.errors import InputError
from jpsk.explaining import LayerExplainer
from jpsk.frames.decisions import decisions_in
from jpsk.frames.model import FrameModel
from jpsk.frames.names import describer, names_in
from jpsk.kernel.scoring.contests import contest, explained
from jpsk.kernel.scoring.row_models import Explanation, Reason


class FrameFinder(LayerExplainer[FrameModel]):
    """Says why a bunsetsu is an argument or not. For the frames, read `sentence.frames`."""

    kind = "frames"

    def explain(self, text: str, offset: int) -> list[Explanation]:
        """For each predicate that the bunsetsu at text[offset] was tried with, why it would be its
        argument; and if it is, why it has that case rather than the next best."""
        batch, _, token = self._sentence_at(text, offset)
        number = int(batch.bunsetsu["token_stop"].searchsorted(token, "right"))
        spellings, _ = batch.texts_and_heads(0, len(batch.bunsetsu))
        model, cases = self.model.decisions, self.model.cases
        found = decisions_in(batch, self.model)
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
                f"a rule, not the model, decides whether {spellings[number]!r} is an argument: "
                "it has no noun or particle, or no predicate is near it"
            )
        return explanations

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The model's subsets of greatest weight. A positive one speaks for an argument."""
        return self.model.decisions.heaviest(
            count, describer(self.model.cases, self.model.names, {})
        )
