"""A trained model of frames, and its file."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from jpsk.files import StrPath
from jpsk.frames import templates, usage
from jpsk.frames.attributes import Described
from jpsk.frames.search import Engine, Trace, find_frames, new_engine
from jpsk.frames.spelling import Found, case_table
from jpsk.jit import Array
from jpsk.kernel.scoring.items import SLOT
from jpsk.kernel.scoring.pair_models import read_pair_model
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.sets import Vocabulary
from jpsk.kernel.storage import Stored, require, save_model
from jpsk.threads import PerThread
from jpsk.trees.layers import Frames

MOST_CASES = 100
_LONGEST_KEPT = 1024  # bunsetsu; a longer sentence gets scratch space of its own
_NO_TRACE = Trace.with_room(0)


@dataclass(frozen=True, eq=False)
class FrameModel:
    kind: ClassVar[str] = "frames"

    # Pairs alone. The first output says whether a bunsetsu is an argument, and the rest its case.
    decisions: ExpandedModel
    cases: tuple[str, ...]
    threshold: float  # of the first output
    usage: Vocabulary
    names: Array  # of the values in the heaviest subsets, as UTF-8 lines, for explanations
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def frames(self, described: Described, trace: Trace = _NO_TRACE) -> Frames:
        """It uses up `described`, whose nodes it writes its decisions in."""
        rows, out = described.source.sentences, Found.room_for(described, *self._case_table)
        longest = (rows["bunsetsu_stop"] - rows["first_bunsetsu"]).max(initial=0)
        find_frames(self._engine_for(int(longest)), described, out, trace)
        return out.layer()

    @cached_property
    def _case_table(self) -> tuple[Array, Array, int]:
        return case_table(self.cases)

    def _engine_for(self, bunsetsu: int) -> Engine:
        parts = self.decisions, self.usage.table, self.threshold
        engine = self._compiled.get(lambda: new_engine(*parts, _LONGEST_KEPT))
        return (
            engine if SLOT * bunsetsu <= len(engine.scorer.blocks) else new_engine(*parts, bunsetsu)
        )

    def save(self, path: StrPath) -> None:
        contents = {
            "decisions": self.decisions.contents(),
            "cases": list(self.cases),
            "threshold": self.threshold,
            "usage": {"vocabulary": self.usage.table},
            "names": self.names,
            "provenance": self.provenance,
        }
        save_model(path, self.kind, contents)

    @classmethod
    def read(cls, stored: Stored) -> FrameModel:
        cases, part = tuple(stored.strings("cases")), stored.part("decisions")
        require(0 < len(cases) <= MOST_CASES, "the cases")
        decisions = read_pair_model(part, templates.TEMPLATES, templates.FAMILIES, 1 + len(cases))
        counted = Vocabulary.read(stored.part("usage"), usage.LIMIT)
        names, provenance = stored.array("names", np.uint8), stored.value("provenance", dict)
        return cls(decisions, cases, stored.value("threshold", float), counted, names, provenance)
