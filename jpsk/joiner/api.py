"""The joiner as `jpsk explain` and `jpsk evaluate` call it."""

import numpy as np

from jpsk.errors import InputError
from jpsk.joiner.gaps import gap_rows
from jpsk.joiner.model import JoinerModel
from jpsk.joiner.names import describer, names_in
from jpsk.joiner.tokens import token_table
from jpsk.kernel.scoring.row_models import Explanation, Reason
from jpsk.pipeline import Models, Pipeline, bundled_model


class Joiner:
    """Says why short units are joined or not. For the words themselves, pass `unit="long"`."""

    def __init__(self, model: Models = None, tokenizer: str = "jpsk") -> None:
        self.pipeline = Pipeline("tagger", model, tokenizer=tokenizer)
        self.model: JoinerModel = self.pipeline.given.get("joiner") or bundled_model("joiner")

    def explain(self, text: str, offset: int) -> Explanation:
        """Why a long word of one sentence would begin, or not begin, at text[offset]."""
        batch = self.pipeline.tagged([text])
        table, starts = token_table(batch), batch.tokens["start"]
        if offset not in starts[1:]:
            offsets = ", ".join(map(str, starts[1:21].tolist())) or "none"
            raise InputError(f"no two short units meet at offset {offset}; they meet at: {offsets}")
        place, token = f"{text[:offset][-8:]}|{text[offset:][:8]}", np.flatnonzero(starts == offset)
        if table.must_begin[token[0]]:
            raise InputError(f"a rule, not the model, decides the boundary {place!r}")
        gaps, rows = self.model.gaps, gap_rows(table, token)
        reasons = gaps.explain(rows[0], describer(self.model.names, names_in(batch, table)))
        return Explanation(f"cut at {place}", float(gaps.exact_scores(rows)[0, 0]), reasons)

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The model's subsets of greatest weight. A positive one speaks for a cut."""
        return self.model.gaps.heaviest(count, describer(self.model.names, {}))
