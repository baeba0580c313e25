"""A trained segmenter and its file."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import RowModel, read_row_model
from jpsk.kernel.storage import Contents, Stored, require, save_model
from jpsk.lexicon.trie import read_trie
from jpsk.segmenter.cutter import Cutter, new_cutter
from jpsk.segmenter.features import (
    FEATURE_SETS,
    SCREEN_EXTRAS,
    Featurizer,
    describe,
    new_featurizer,
)
from jpsk.segmenter.lattice import Dictionary
from jpsk.text.characters import FIELD_MASK, KATAKANA
from jpsk.threads import PerThread


@dataclass(frozen=True, eq=False)
class SegmenterModel:
    kind: ClassVar[str] = "segmenter"

    feature_set: str
    dictionary: Dictionary
    class_names: list[str]
    gaps: RowModel
    calibration: Array  # the slope and intercept that turn a score into log-odds
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def cutter(self) -> Cutter:
        """This thread's compiled form of the model."""
        return self._compiled.get(self._new_cutter)

    def _new_cutter(self) -> Cutter:
        return new_cutter(self.featurizer(), self.gaps, self.calibration)

    def featurizer(self) -> Featurizer:
        return new_featurizer(self.dictionary, FEATURE_SETS[self.feature_set])

    def exact(self) -> SegmenterModel:
        """The same model with every gap scored by PSKE."""
        return replace(self, gaps=self.gaps.exact())

    def describe(self, column: int, value: int) -> str:
        return describe(FEATURE_SETS[self.feature_set][column], value, self.class_names)

    def contents(self) -> Contents:
        trie, unknown, runs = self.dictionary
        return {
            "feature_set": self.feature_set,
            "dictionary": {**trie._asdict(), "unknown": unknown, "runs": runs},
            "class_names": self.class_names,
            "gaps": self.gaps.contents(),
            "calibration": self.calibration,
            "provenance": self.provenance,
        }

    @classmethod
    def read(cls, stored: Stored) -> SegmenterModel:
        feature_set, words = stored.value("feature_set", str), stored.part("dictionary")
        require(feature_set in FEATURE_SETS, "the feature set")
        unknown, runs = words.array("unknown", np.uint32), words.array("runs", np.uint32)
        require((len(unknown), len(runs)) == (FIELD_MASK + 1, KATAKANA + 1), "unknown words")
        names = [template.name for template in FEATURE_SETS[feature_set]]
        calibration = stored.array("calibration", np.float64)
        require(len(calibration) == 2, "the calibration")
        return cls(
            feature_set,
            Dictionary(read_trie(words), unknown, runs),
            stored.strings("class_names"),
            read_row_model(stored.part("gaps"), names, extra_columns=len(SCREEN_EXTRAS)),
            calibration,
            stored.value("provenance", dict),
        )

    def save(self, path: StrPath) -> None:
        save_model(path, self.kind, self.contents())
