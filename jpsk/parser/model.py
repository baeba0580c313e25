"""A trained parser and its file."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from jpsk.bundled import PerThread
from jpsk.errors import InputError
from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.rows import RowModel
from jpsk.kernel.storage import Stored, load_model, require, save_model
from jpsk.parser.algorithms import ALGORITHMS
from jpsk.parser.chunker import CHUNK_TEMPLATES
from jpsk.parser.confidence import PRIOR
from jpsk.parser.judges import LINK, Labelling
from jpsk.parser.parsing import Engine, parse_sentences
from jpsk.parser.state import new_state
from jpsk.parser.templates import FEATURE_SETS, names_in, places_in
from jpsk.parser.tokens import source_of
from jpsk.tagger.tagged import Tagged
from jpsk.trees.annotation import LABELS
from jpsk.trees.forest import BUNSETSU, Forest

KIND = "parser"
# A model of "gold" tokens knows only its corpus's own tags, and cannot parse raw text.
TOKEN_SOURCES = "jpsk", "fugashi", "gold"
_USUAL_SENTENCE = 1024  # tokens; a longer one gets scratch space of its own
_NOT_GIVEN = np.zeros(0, np.bool_)


@dataclass(frozen=True, eq=False)
class ParserModel:
    tokens: str
    algorithm: str
    feature_set: str
    chunker: RowModel
    heads: RowModel
    labeller: RowModel
    code: Array
    labels: Array  # the index in LABELS of each row of the code
    calibration: Array
    words: Array  # those that the features name, as UTF-8 lines, for explanations
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def exact(self) -> "ParserModel":
        """The same model with every decision scored by PSKE."""
        parts = {name: getattr(self, name).exact() for name in ("chunker", "heads", "labeller")}
        return replace(self, **parts)

    def parse(self, tagged: Tagged, begins: Array = _NOT_GIVEN) -> Forest:
        """The trees of a tagged batch. `begins` may mark the tokens that begin a bunsetsu."""
        return self._run(tagged, begins, np.empty((1, len(PRIOR))))

    def parse_with_evidence(self, tagged: Tagged) -> tuple[Forest, Array]:
        evidence = np.zeros((len(tagged.forest.tokens) + 1, len(PRIOR)))
        forest = self._run(tagged, _NOT_GIVEN, evidence)
        return forest, evidence[: len(forest.bunsetsu)]

    def _run(self, tagged: Tagged, begins: Array, evidence: Array) -> Forest:
        forest, _, layout = tagged
        if len(begins) not in (0, len(forest.tokens)) or begins.dtype != np.bool_:
            raise InputError("`begins` needs one boolean for each token")
        longest = len(forest.tokens)
        if longest > _USUAL_SENTENCE:
            longest = int((layout.core_stops - layout.sentences["first_token"]).max())
        if longest > _USUAL_SENTENCE:
            engine = self.engine(longest)
        else:
            engine = self._compiled.get(self.engine)
        out = np.empty(len(forest.tokens), BUNSETSU)
        count = parse_sentences(engine, source_of(tagged), layout, begins, out, evidence)
        parts = forest.text, forest.tags, forest.strings, forest.tokens
        return Forest(*parts, out[:count], layout.sentences)

    def engine(self, size: int = _USUAL_SENTENCE) -> Engine:
        scorers = self.heads.compiled_expanded(), self.labeller.compiled_expanded()
        judge = Labelling(*scorers, self.code, self.labels, np.zeros(size + 1, LINK))
        algorithm, state = (
            ALGORITHMS.index(self.algorithm),
            new_state(size, places_in(self.feature_set)),
        )
        return Engine(algorithm, self.chunker.compiled_expanded(), judge, self.calibration, state)

    def save(self, path: StrPath) -> None:
        contents = {
            name: value.contents() if isinstance(value, RowModel) else value
            for name, value in vars(self).items()
            if name != "_compiled"
        }
        save_model(path, KIND, contents)

    @classmethod
    def read(cls, stored: Stored) -> "ParserModel":
        tokens, algorithm = stored.value("tokens", str), stored.value("algorithm", str)
        feature_set = stored.value("feature_set", str)
        require(tokens in TOKEN_SOURCES and algorithm in ALGORITHMS, "the settings")
        require(feature_set in FEATURE_SETS, "the feature set")
        code, labels = stored.array("code", np.int8, 2), stored.array("labels", np.uint8)
        require(len(code) == len(labels) > 0 and labels.max() < len(LABELS), "the labels")
        calibration = stored.array("calibration", np.float64)
        require(len(calibration) == len(PRIOR) and abs(calibration).max() < 1e6, "the calibration")
        names = names_in(feature_set)
        return cls(
            tokens,
            algorithm,
            feature_set,
            RowModel.read(stored.part("chunker"), CHUNK_TEMPLATES),
            RowModel.read(stored.part("heads"), names),
            RowModel.read(stored.part("labeller"), names, outputs=code.shape[1]),
            code,
            labels,
            calibration,
            stored.array("words", np.uint8),
            stored.value("provenance", dict),
        )

    @staticmethod
    def load(path: StrPath) -> "ParserModel":
        return load_model(path, {KIND: ParserModel.read})
