"""The models of several stages in one file, with the corrections that they have learned."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.storage import Stored, contents_of, require, save_model

if TYPE_CHECKING:
    from jpsk.adapting.report import Report


@dataclass(frozen=True, eq=False)
class Adapted:
    """What `adapt` returns. As `model=`, it replaces each stage that it has."""

    kind: ClassVar[str] = "adapted"

    stages: dict[str, Any]  # the models, by kind
    lessons: Array  # the corrected sentences as UTF-8 JSON, which only adapting again reads
    report: "Report | None" = None  # a file keeps none

    def save(self, path: StrPath) -> None:
        contents: dict[str, Any] = {"stages": list(self.stages), "lessons": self.lessons}
        with TemporaryDirectory() as folder:  # saving is all that every kind of model can do
            for kind, model in self.stages.items():
                model.save(Path(folder, kind))
                contents[kind] = contents_of(Path(folder, kind))
        save_model(path, self.kind, contents)

    @classmethod
    def read(cls, stored: Stored, readers: Mapping[str, Callable[[Stored], Any]]) -> Adapted:
        kinds = stored.strings("stages")
        require(set(kinds) <= readers.keys(), "the stages")
        stages = {kind: readers[kind](stored.part(kind)) for kind in kinds}
        return cls(stages, stored.array("lessons", np.uint8))
