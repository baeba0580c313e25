"""The paper's two tasks, each over a fixed list of sentences."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Protocol

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import RowModel
from jpsk.parser.gold import decisions, predict_heads, project
from jpsk.parser.templates import names_in
from jpsk.pipeline import tokens_for
from jpsk.segmenter.dictionary import WordList, build_dictionary
from jpsk.segmenter.examples import gaps_of, joined_text, word_starts
from jpsk.segmenter.features import FEATURE_SETS, new_featurizer
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch


class Examples(NamedTuple):
    rows: Array
    labels: Array  # +1 or −1
    sentences: Array  # the number of each row's sentence

    def first(self, count: int | None) -> Examples:
        return Examples(*(column[:count] for column in self))


class Task(Protocol):
    templates: ClassVar[tuple[str, ...]]
    examples: Examples
    gold: Array

    def __init__(self, sentences: Sequence[Annotation]) -> None: ...

    def predict(self, model: RowModel) -> Array:
        """What is timed: extracting the features and deciding. It compares with `gold`."""


class Segmentation:
    """JWS: does a word begin at this gap? It sees three characters and types on each side."""

    templates: ClassVar[tuple[str, ...]] = tuple(t.name for t in FEATURE_SETS["paper"])

    def __init__(self, sentences: Sequence[Annotation]) -> None:
        no_words, _ = build_dictionary(WordList([], [], np.zeros(0)))
        self._featurizer = new_featurizer(no_words, FEATURE_SETS["paper"])
        self._text = joined_text(sentences)
        rows, offsets = gaps_of(self._featurizer, self._text, rules=False)
        self.gold = word_starts(sentences)[offsets]
        origins = Batch([sentence.text for sentence in sentences]).documents
        numbers = np.searchsorted(origins, offsets, side="right") - 1
        self.examples = Examples(rows, np.where(self.gold, 1, -1), numbers)

    def predict(self, model: RowModel) -> Array:
        rows = gaps_of(self._featurizer, self._text, rules=False).rows
        return model.exact_scores(rows)[:, 0] > 0


class DependencyParsing:
    """JDP: cascaded chunking, given gold morphemes and bunsetsu."""

    templates: ClassVar[tuple[str, ...]] = names_in("paper")

    def __init__(self, sentences: Sequence[Annotation]) -> None:
        self._tagged = tokens_for(sentences, "gold")
        self._trees = project(sentences, self._tagged)
        self._has_head = self._trees.heads >= 0  # the last bunsetsu does not count
        self.gold = self._trees.heads[self._has_head]
        rows, questions = decisions(self._tagged, self._trees, "cascaded", "paper")
        free = ~questions["is_forced"]
        asked = questions[free]
        numbers = np.searchsorted(self._trees.offsets, asked["modifier"], side="right") - 1
        self.examples = Examples(rows[free], np.where(asked["answer"], 1, -1), numbers)

    def predict(self, model: RowModel) -> Array:
        return predict_heads(model, self._tagged, self._trees, "cascaded", "paper")[self._has_head]


TASKS: dict[str, type[Task]] = {"JWS": Segmentation, "JDP": DependencyParsing}
