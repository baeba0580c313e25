"""What the classes that explain the layers that are made on request have in common."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from jpsk.errors import InputError
from jpsk.kernel.scoring.row_models import Explanation
from jpsk.pipeline import Models, Pipeline, bundled_model
from jpsk.trees.batch import Batch


class LayerExplainer[Model](ABC):
    kind: ClassVar[str]

    def __init__(self, model: Models = None, tokenizer: str | None = None) -> None:
        self.pipeline = Pipeline("parser", model, tokenizer=tokenizer)
        self.model: Model = self.pipeline.given.get(self.kind) or bundled_model(self.kind)

    @abstractmethod
    def explain(self, text: str, offset: int) -> list[Explanation]:
        """The model's decisions at text[offset]. Where it made none, an InputError says why."""

    def _sentence_at(self, text: str, offset: int) -> tuple[Batch, int, int]:
        """The sentence of text[offset] as a batch, and that place's offset and token there.

        The text is cut into sentences as `parse` cuts it, so the decisions are those that it made.
        """
        for batch in self.pipeline.batches([text]):
            starts, ends = batch.tokens["start"], batch.tokens["end"]
            place = offset + int(batch.sentences["origin"][0])
            for token in np.flatnonzero((starts <= place) & (place < ends)).tolist():
                row = batch.sentences[batch.sentences["token_stop"].searchsorted(token, "right")]
                start, end = int(starts[row["first_token"]]), int(ends[row["token_stop"] - 1])
                (alone,) = self.pipeline.batches([batch.text[start:end]], split=False)
                place -= start
                return alone, place, int(alone.tokens["end"].searchsorted(place, "right"))
        raise InputError(f"no word is at offset {offset}; the text has {len(text)} characters")
