"""A trained tagger and its file."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import RowModel, read_row_model
from jpsk.kernel.storage import Stored, require, save_model
from jpsk.lexicon import unidic
from jpsk.readings.model import Reader, Readings, new_reader
from jpsk.tagger.amending import Amender
from jpsk.tagger.amendments import Amendments
from jpsk.tagger.rivals import Chooser, Rivals, no_rivals
from jpsk.tagger.unknown import TEMPLATES, Guesser
from jpsk.threads import PerThread


@dataclass(frozen=True, eq=False)
class TaggerModel:
    kind: ClassVar[str] = "tagger"

    guesser: RowModel
    code: Array
    contexts: Array  # the left and right ids of each class
    rivals: Rivals | None  # None keeps every choice of UniDic's costs
    provenance: dict[str, Any]
    readings: Readings | None = None  # None leaves them to the lexicon and the rules
    amendments: Amendments | None = None  # from a user's corrections
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def compiled(self) -> tuple[Guesser, Chooser, Reader, Amender | None]:
        """This thread's compiled form of the model."""
        return self._compiled.get(self._compile)

    def _compile(self) -> tuple[Guesser, Chooser, Reader, Amender | None]:
        row = np.zeros(len(TEMPLATES), np.uint32)
        chooser = (self.rivals or no_rivals(self.guesser)).compiled()
        guesser = Guesser(self.guesser.compiled(), self.code, row)
        amender = self.amendments.compiled() if self.amendments else None
        return guesser, chooser, new_reader(self.readings), amender

    def save(self, path: StrPath) -> None:
        classes = {"code": self.code, "contexts": self.contexts, "provenance": self.provenance}
        parts = {n: getattr(self, n) for n in ("guesser", "rivals", "readings", "amendments")}
        contents = {name: part.contents() for name, part in parts.items() if part}
        save_model(path, self.kind, contents | classes)

    @classmethod
    def read(cls, stored: Stored) -> TaggerModel:
        code, contexts = stored.array("code", np.int8, 2), stored.array("contexts", np.uint16, 2)
        require(contexts.shape == (len(code), 2) and len(code), "the classes")
        require(contexts.max() < len(unidic.context_tags()), "the classes' context ids")
        guesser = read_row_model(stored.part("guesser"), TEMPLATES, outputs=code.shape[1])
        rivals = Rivals.read(stored.part("rivals")) if "rivals" in stored else None
        readings = Readings.read(stored.part("readings")) if "readings" in stored else None
        amendments = Amendments.read(stored.part("amendments")) if "amendments" in stored else None
        provenance = stored.value("provenance", dict)
        return cls(guesser, code, contexts, rivals, provenance, readings, amendments)
