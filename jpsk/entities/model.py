"""A trained entity model and its file."""

import re
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from jpsk.entities import gaps, spans
from jpsk.entities.spans import Judge
from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import ExpandedModel, read_row_model
from jpsk.kernel.scoring.table import Table
from jpsk.kernel.sets import Vocabulary
from jpsk.kernel.storage import Stored, require, save_model
from jpsk.threads import PerThread

LABEL = re.compile(r"\w+")  # so that no format has to escape one


@dataclass(frozen=True, eq=False)
class EntityModel:
    kind: ClassVar[str] = "entities"

    labels: tuple[str, ...]
    words: Array  # the table of a `Vocabulary`, from a word to its classes and where it divides
    gaps: tuple[Table, Table, Table]  # one for each of QUESTIONS
    spans: ExpandedModel  # with an output for being an entity, and one for each label
    names: dict[str, str]  # of the features in the heaviest subsets, by their numbers
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    @property
    def judge(self) -> Judge:
        return self._compiled.get(lambda: Judge.of(self.spans, self.labels))

    def save(self, path: StrPath) -> None:
        tables = zip(gaps.QUESTIONS, self.gaps, strict=True)
        contents = {
            "labels": list(self.labels),
            "vocabulary": self.words,
            **{question: table.contents() for question, table in tables},
            "spans": self.spans.contents(),
            "names": self.names,
            "provenance": self.provenance,
        }
        save_model(path, self.kind, contents)

    @classmethod
    def read(cls, stored: Stored) -> EntityModel:
        labels, names = stored.strings("labels"), stored.value("names", dict)
        require(labels and all(map(LABEL.fullmatch, labels)), "the labels")
        require(all(isinstance(name, str) for name in names.values()), "the features' names")
        words = Vocabulary.read(stored, np.iinfo(np.int32).max).table
        begins, ends, goes_on = (
            Table.read(stored.part(question), len(gaps.TEMPLATES)) for question in gaps.QUESTIONS
        )
        require("pske" not in stored.part("spans"), "the kind of weights")
        judge = read_row_model(stored.part("spans"), spans.TEMPLATES, outputs=1 + len(labels))
        assert isinstance(judge, ExpandedModel)
        provenance = stored.value("provenance", dict)
        return cls(tuple(labels), words, (begins, ends, goes_on), judge, names, provenance)
