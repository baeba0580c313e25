"""A trained joiner and its file."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.joiner import gaps, words
from jpsk.joiner.classes import CLASSES
from jpsk.joiner.joining import Engine, new_engine
from jpsk.kernel.scoring.row_models import ExpandedModel, read_row_model
from jpsk.kernel.storage import Stored, require, save_model
from jpsk.threads import PerThread

_WIDEST_KEPT = 1 << 17  # a wider table gets scratch space of its own


@dataclass(frozen=True, eq=False)
class JoinerModel:
    kind: ClassVar[str] = "joiner"

    gaps: ExpandedModel  # a table alone
    classes: ExpandedModel  # pairs alone, with an output for each of CLASSES
    names: Array  # of the values in the heaviest subsets, as UTF-8 lines, for explanations
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def engine_for(self, width: int) -> Engine:
        """This thread's compiled form of the model, with room for a token table of this width."""
        engine: Engine | None = self._compiled.value
        if engine is None or len(engine.begins) < width:
            engine = new_engine(self.gaps.table, self.classes.pairs, width + width // 4)
            if width <= _WIDEST_KEPT:
                self._compiled.value = engine
        return engine

    def save(self, path: StrPath) -> None:
        parts = {"gaps": self.gaps.contents(), "classes": self.classes.contents()}
        save_model(path, self.kind, {**parts, "names": self.names, "provenance": self.provenance})

    @classmethod
    def read(cls, stored: Stored) -> JoinerModel:
        require("pske" not in stored.part("gaps") and "pske" not in stored.part("classes"), "kinds")
        cuts = read_row_model(stored.part("gaps"), gaps.TEMPLATES)
        classes = read_row_model(stored.part("classes"), words.TEMPLATES, outputs=len(CLASSES))
        assert isinstance(cuts, ExpandedModel) and isinstance(classes, ExpandedModel)
        return cls(cuts, classes, stored.array("names", np.uint8), stored.value("provenance", dict))
