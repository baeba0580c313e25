"""A trained parser and its file."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import ExpandedModel, RowModel, read_row_model
from jpsk.kernel.storage import Stored, require, save_model
from jpsk.parser.algorithms import ALGORITHMS
from jpsk.parser.chunker import chunk_names_in
from jpsk.parser.confidence import PRIOR
from jpsk.parser.judges import LINK, Labelling
from jpsk.parser.parsing import Engine
from jpsk.parser.state import new_state
from jpsk.parser.templates import FEATURE_SETS, bunsetsu_scorer, names_in
from jpsk.threads import PerThread
from jpsk.trees.annotation import LABELS

# A model of "gold" tokens knows only its corpus's own tags, and cannot parse raw text.
TOKEN_SOURCES = "jpsk", "fugashi", "gold"
_LOG_ODDS_SCALE = 0.25  # log-odds of 4 are about as sure as an SVM's score of 1
USUAL_SENTENCE = 1024  # tokens; a longer one gets scratch space of its own


@dataclass(frozen=True, eq=False)
class ParserModel:
    kind: ClassVar[str] = "parser"

    tokens: str
    algorithm: str
    feature_set: str
    chunker: RowModel
    heads: RowModel
    labeller: RowModel | None  # None where the labels' outputs follow the heads' own
    code: Array
    labels: Array  # the index in LABELS of each row of the code
    calibration: Array
    words: Array  # those that the features name, as UTF-8 lines, for explanations
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def exact(self) -> ParserModel:
        """The same model with no screens."""
        labeller = self.labeller and self.labeller.exact()
        return replace(
            self, chunker=self.chunker.exact(), heads=self.heads.exact(), labeller=labeller
        )

    def engine_for(self, longest: int) -> Engine:
        """This thread's compiled form of the model, with room for a sentence of so many tokens."""
        if longest > USUAL_SENTENCE:
            return self._new_engine(longest)
        return self._compiled.get(self._new_engine)

    def _new_engine(self, size: int = USUAL_SENTENCE) -> Engine:
        scorer, chunker = self.heads.compiled(), self.chunker.compiled()
        state = new_state(size, self.feature_set)
        labeller = self.labeller.compiled() if self.labeller else scorer
        judge = Labelling(
            scorer=scorer,
            bunsetsu=bunsetsu_scorer(scorer, self.feature_set, len(state.table)),
            scale=_LOG_ODDS_SCALE if scorer.is_expanded else 1.0,
            labeller=labeller,
            label_scores=labeller.scores if self.labeller else scorer.scores[1:],
            has_labeller=self.labeller is not None,
            code=self.code,
            labels=self.labels,
            links=np.zeros(size + 1, LINK),
        )
        buckets = np.empty(size * len(chunker.screen.conjunctions), np.uint32)
        guesses, algorithm = np.empty(size, np.int32), ALGORITHMS.index(self.algorithm)
        return Engine(algorithm, chunker, guesses, buckets, judge, self.calibration, state)

    def save(self, path: StrPath) -> None:
        contents = {
            name: value.contents() if isinstance(value, RowModel) else value
            for name, value in vars(self).items()
            if name != "_compiled" and value is not None
        }
        save_model(path, self.kind, contents)

    @classmethod
    def read(cls, stored: Stored) -> ParserModel:
        tokens, algorithm = stored.value("tokens", str), stored.value("algorithm", str)
        feature_set = stored.value("feature_set", str)
        require(tokens in TOKEN_SOURCES and algorithm in ALGORITHMS, "the settings")
        require(feature_set in FEATURE_SETS, "the feature set")
        code, labels = stored.array("code", np.int8, 2), stored.array("labels", np.uint8)
        require(len(code) == len(labels) > 0 and labels.max() < len(LABELS), "the labels")
        calibration = stored.array("calibration", np.float64)
        require(len(calibration) == len(PRIOR) and abs(calibration).max() < 1e6, "the calibration")
        names, labeller, outputs = names_in(feature_set), None, 1 + code.shape[1]
        if "labeller" in stored:
            labeller = read_row_model(stored.part("labeller"), names, outputs=code.shape[1])
        heads = read_row_model(stored.part("heads"), names, outputs=1 if labeller else outputs)
        require(labeller or isinstance(heads, ExpandedModel), "the labeller")
        return cls(
            tokens,
            algorithm,
            feature_set,
            read_row_model(stored.part("chunker"), chunk_names_in(feature_set)),
            heads,
            labeller,
            code,
            labels,
            calibration,
            stored.array("words", np.uint8),
            stored.value("provenance", dict),
        )
