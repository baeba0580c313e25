"""The model that guesses the part of speech of a word that the lexicon lacks."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array, i64, inline, inner
from jpsk.kernel.scoring.rows import RowModel, RowScorer
from jpsk.kernel.storage import Stored, require, save_model
from jpsk.lexicon import unidic
from jpsk.text.symbols import symbol_of_codes
from jpsk.text.units import FoldedWords
from jpsk.threads import PerThread

TEMPLATES = (
    "first-char", "last-char", "last-two", "first-type", "last-type", "length",
    "word[-1]", "type[-1]", "word[+1]", "type[+1]", "word[+2]",
)  # fmt: skip
_EDGE = 1


class Guesser(NamedTuple):
    scorer: RowScorer
    code: Array
    row: Array


@inline
def _neighbour(words: FoldedWords, sequence: Array, place: int) -> tuple[int, int]:
    if not 0 <= place < len(sequence):
        return _EDGE, _EDGE
    start, stop = words.offsets[sequence[place]], words.offsets[sequence[place] + 1]
    return symbol_of_codes(words.codes[start:stop]), _EDGE + i64(words.kinds[start])


@inner
def fill_row(words: FoldedWords, sequence: Array, place: int, row: Array) -> None:
    """The values of TEMPLATES for word sequence[place]."""
    start, stop = words.offsets[sequence[place]], words.offsets[sequence[place] + 1]
    row[0], row[1] = words.codes[start], words.codes[stop - 1]
    row[2] = symbol_of_codes(words.codes[max(start, stop - 2) : stop])
    row[3], row[4], row[5] = words.kinds[start], words.kinds[stop - 1], min(stop - start, 8)
    row[6], row[7] = _neighbour(words, sequence, place - 1)
    row[8], row[9] = _neighbour(words, sequence, place + 1)
    row[10] = _neighbour(words, sequence, place + 2)[0]


@dataclass(frozen=True, eq=False)
class TaggerModel:
    kind: ClassVar[str] = "tagger"

    guesser: RowModel
    code: Array
    contexts: Array  # the left and right ids of each class
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def compiled(self) -> Guesser:
        """This thread's compiled form of the model."""
        return self._compiled.get(self._new_guesser)

    def _new_guesser(self) -> Guesser:
        row = np.zeros(len(TEMPLATES), np.uint32)
        return Guesser(self.guesser.compiled_expanded(), self.code, row)

    def save(self, path: StrPath) -> None:
        classes = {"code": self.code, "contexts": self.contexts, "provenance": self.provenance}
        save_model(path, self.kind, {"guesser": self.guesser.contents(), **classes})

    @classmethod
    def read(cls, stored: Stored) -> "TaggerModel":
        code, contexts = stored.array("code", np.int8, 2), stored.array("contexts", np.uint16, 2)
        require(contexts.shape == (len(code), 2) and len(code), "the classes")
        require(contexts.max() < len(unidic.context_tags()), "the classes' context ids")
        guesser = RowModel.read(stored.part("guesser"), TEMPLATES, outputs=code.shape[1])
        return cls(guesser, code, contexts, stored.value("provenance", dict))
