"""The joiner as `jpsk explain` calls it."""

import numpy as np

from jpsk.errors import InputError
from jpsk.explaining import LayerExplainer
from jpsk.joiner.gaps import gap_rows
from jpsk.joiner.model import JoinerModel
from jpsk.joiner.names import describer, names_in
from jpsk.joiner.tokens import token_table
from jpsk.kernel.scoring.contests import explained
from jpsk.kernel.scoring.row_models import Explanation, Reason


class Joiner(LayerExplainer[JoinerModel]):
    """Says why short units are joined or not. For the words themselves, pass `unit="long"`."""

    kind = "joiner"

    def explain(self, text: str, offset: int) -> list[Explanation]:
        """Why a long word would begin, or not begin, at text[offset]."""
        batch, place, token = self._sentence_at(text, offset)
        table, starts = token_table(batch), batch.tokens["start"] + (offset - place)
        if starts[token] != offset:
            offsets = ", ".join(map(str, starts[1:21].tolist())) or "none"
            raise InputError(f"no two short units meet at offset {offset}; they meet at: {offsets}")
        gap = f"{text[:offset][-8:]}|{text[offset:][:8]}"
        if table.must_begin[token]:
            raise InputError(f"a rule, not the model, decides the boundary {gap!r}")
        (row,) = gap_rows(table, np.array([token]))
        describe = describer(self.model.names, names_in(batch, table))
        return [explained(f"cut at {gap}", self.model.gaps, row, describe)]

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The model's subsets of greatest weight. A positive one speaks for a cut."""
        return self.model.gaps.heaviest(count, describer(self.model.names, {}))
