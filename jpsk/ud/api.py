"""The word-level stage as `jpsk explain` calls it."""

from collections.abc import Iterator

import numpy as np

from jpsk.errors import InputError
from jpsk.explaining import LayerExplainer
from jpsk.jit import Array
from jpsk.kernel.scoring.contests import explained, summed
from jpsk.kernel.scoring.row_models import ExpandedModel, Explanation, Reason
from jpsk.trees.annotation import WordLink
from jpsk.trees.batch import Batch
from jpsk.ud import labels as n
from jpsk.ud.building import Engine, build_trees
from jpsk.ud.examples import Replay, role_rows
from jpsk.ud.features import LINK_FEATURES, ROLE_FEATURES
from jpsk.ud.links import OUTPUTS
from jpsk.ud.model import UdModel
from jpsk.ud.names import describer, names_in
from jpsk.ud.phrases import Tree

# Each choice's score as a sum of its model's outputs.
_ROLE_SCORES = np.eye(n.ROLE_OUTPUTS)[n.ROLE_TABLE[:, [n.MOVE_OUTPUT, n.UPOS_OUTPUT]]].sum(axis=1)
_LINK_SCORES = np.eye(OUTPUTS)[1:]


class WordParser(LayerExplainer[UdModel]):
    """Says why a word has its UPOS, head and relation. For the trees themselves, write CoNLL-U."""

    kind = "ud"

    def explain(self, text: str, offset: int) -> list[Explanation]:
        """All that the model decided about the word at text[offset]: its role, then its link."""
        batch, _, token = self._sentence_at(text, offset)
        trace = _Trace(self.model, batch)
        if not (decisions := [*trace.of_role(token), *trace.of_link(token)]):
            raise InputError(f"the word at offset {offset} left the model no choice")
        return decisions

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The subsets of greatest weight for a link between two phrases of one bunsetsu."""
        return self.model.links.heaviest(count, describer(LINK_FEATURES, self.model.names, {}))


class _Trace:
    """A batch of one sentence, which the stage has decided and `Replay` then goes through."""

    def __init__(self, model: UdModel, batch: Batch) -> None:
        count, self._model, self._names = len(batch.tokens), model, names_in(batch)
        self._words = [batch.text[a:b] for a, b in batch.token_rows(0, None, "start", "end")]
        self._replay, self._engine = Replay(batch), Engine.of(model.roles, model.links, count)
        choices, tree = model.choices(self._replay.seen.tags), Tree(*np.empty((3, count), np.int32))
        build_trees(self._engine, choices, self._replay.source, tree)
        self._table = self._replay.describe(0)

    def of_role(self, token: int) -> Iterator[Explanation]:
        chosen, options = self._engine.chosen
        if int(options[token]).bit_count() < 2:
            return
        model, word, roles = self._model.roles, self._words[token], chosen >> 1
        row = role_rows(self._table, roles)[token]
        describe = describer(ROLE_FEATURES, self._model.names, self._names)
        rival = _runner_up(model, row, _ROLE_SCORES, options[token], roles[token])
        if n.ROLE_TABLE[roles[token : token + 2], n.PLACE].tolist() == [n.BEFORE] * 2:
            yield explained(f"{word} depends on the very next word", model, row, describe)
        question = f"{word} is {n.ROLES[roles[token]]}; not {n.ROLES[rival]}"
        outputs = _ROLE_SCORES[roles[token]] - _ROLE_SCORES[rival]
        yield explained(question, summed(model, outputs), row, describe)

    def of_link(self, token: int) -> Iterator[Explanation]:
        model, phrases = self._model.links, self._engine.phrases
        links, records = [WordLink(None)] * len(self._words), phrases.records
        for record in records[: phrases.owners[-1]]:
            head = int(records[record["target"]]["head"])
            links[record["head"]] = WordLink(head, n.NAMES[record["link"]])
        describe = describer(LINK_FEATURES, self._model.names, self._names)
        for row, made in zip(
            *self._replay.link_rows(self._engine.chosen.roles, links), strict=True
        ):
            if made.token != token:
                continue
            pair = f"{self._words[token]} → {self._words[made.candidate]}"
            if made.is_open:
                yield explained(pair, model, row, describe)
            if made.is_linked and made.allowed.bit_count() > 1:
                rival = _runner_up(model, row, _LINK_SCORES, made.allowed, made.relation)
                question = f"{pair} is {n.LINKS[made.relation]}, not {n.LINKS[rival]}"
                outputs = _LINK_SCORES[made.relation] - _LINK_SCORES[rival]
                yield explained(question, summed(model, outputs), row, describe)


def _runner_up(model: ExpandedModel, row: Array, sums: Array, options: int, chosen: int) -> int:
    scores = sums @ model.exact_scores(row[None])[0]
    others = [other for other in range(len(sums)) if options >> other & 1 and other != chosen]
    return max(others, key=scores.__getitem__)
