"""The layers beyond the tree, as arrays for a whole batch. `Batch.layer` makes each on request.

Each gives one sentence's share as plain values (`plain`), and can be made from those (`of`).
Plain values count offsets from the sentence's origin, and bunsetsu from its first.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.text.codes import from_codes, to_codes
from jpsk.trees.annotation import VOICES, Argument, Entity, Frame, WordLink
from jpsk.trees.records import ARGUMENT, ENTITY, FRAME, rows_of

if TYPE_CHECKING:
    from jpsk.trees.batch import Batch

NO_LINK = -2  # a head that a corpus does not give


def _bounds(shares: Sequence[Sequence[object]]) -> Array:
    return np.array(list(accumulate(map(len, shares), initial=0)), np.int64)


class Entities(NamedTuple):
    """Sentence i has rows[bounds[i]:bounds[i + 1]], in the order of the text."""

    rows: Array
    bounds: Array
    labels: tuple[str, ...]

    def plain(self, batch: "Batch", number: int, origin: int) -> tuple[Entity, ...]:
        rows = self.rows[self.bounds[number] : self.bounds[number + 1]]
        return tuple(
            Entity(start - origin, end - origin, self.labels[label])
            for start, end, label in rows_of(rows, "start", "end", "label")
        )

    @classmethod
    def of(cls, batch: "Batch", shares: Sequence[Sequence[Entity]]) -> Entities:
        labels: dict[str, int] = {}
        rows = [
            (origin + start, origin + end, labels.setdefault(label, len(labels)))
            for origin, share in zip(batch.documents.tolist(), shares, strict=False)
            for start, end, label in share
        ]
        return cls(np.array(rows, ENTITY), _bounds(shares), tuple(labels))


class Frames(NamedTuple):
    """Sentence i has rows[bounds[i]:bounds[i + 1]], in the order of the text."""

    rows: Array
    bounds: Array
    arguments: Array
    strings: Array  # code points

    def plain(self, batch: "Batch", number: int, origin: int) -> tuple[Frame, ...]:
        rows = self.rows[self.bounds[number] : self.bounds[number + 1]]
        first = int(batch.sentences["first_bunsetsu"][number])
        return tuple(
            Frame(
                from_codes(self.strings[start:end]),
                bunsetsu - first,
                bool(negated),
                VOICES[voice],
                self._arguments(self.arguments[first_argument:stop], origin, first),
            )
            for start, end, bunsetsu, negated, voice, first_argument, stop in rows_of(
                rows, *FRAME.names or ()
            )
        )

    def _arguments(self, rows: Array, origin: int, first: int) -> tuple[Argument, ...]:
        return tuple(
            Argument(from_codes(self.strings[a:b]), start - origin, end - origin, bunsetsu - first)
            for a, b, start, end, bunsetsu in rows_of(rows, *ARGUMENT.names or ())
        )

    @classmethod
    def of(cls, batch: "Batch", shares: Sequence[Sequence[Frame]]) -> Frames:
        rows, codes = [], list[int]()
        arguments: list[tuple[int, ...]] = []

        def put(string: str) -> tuple[int, int]:
            codes.extend(to_codes(string).tolist())
            return len(codes) - len(string), len(codes)

        origins, firsts = batch.documents.tolist(), batch.sentences["first_bunsetsu"].tolist()
        for origin, first, share in zip(origins, firsts, shares, strict=False):
            for frame in share:
                places = len(arguments), len(arguments) + len(frame.arguments)
                facts = first + frame.bunsetsu, frame.negated, VOICES.index(frame.voice)
                rows.append((*put(frame.predicate), *facts, *places))
                arguments += (
                    (*put(each.case), origin + each.start, origin + each.end, first + each.bunsetsu)
                    for each in frame.arguments
                )
        strings = np.array(codes, np.uint32)
        return cls(np.array(rows, FRAME), _bounds(shares), np.array(arguments, ARGUMENT), strings)


class WordTrees(NamedTuple):
    """Universal Dependencies, by token. All three arrays are int32."""

    heads: Array  # counted from the sentence's first token; -1 at the root, or NO_LINK
    relations: Array  # these two index `names`
    upos: Array
    names: tuple[str, ...]

    def plain(self, batch: "Batch", number: int, origin: int) -> tuple[WordLink, ...]:
        sentence, names = batch.sentences[number], self.names
        span = slice(sentence["first_token"], sentence["token_stop"])
        columns = (column[span].tolist() for column in (self.heads, self.relations, self.upos))
        return tuple(
            WordLink(None if head == NO_LINK else head, names[relation], names[upos])
            for head, relation, upos in zip(*columns, strict=True)
        )

    @classmethod
    def of(cls, batch: "Batch", shares: Sequence[Sequence[WordLink]]) -> WordTrees:
        names: dict[str, int] = {}
        rows = [
            (NO_LINK if head is None else head, *(names.setdefault(n, len(names)) for n in named))
            for share in shares
            for head, *named in share
        ]
        heads, relations, upos = np.array(rows, np.int32).reshape(-1, 3).T.copy()
        return cls(heads, relations, upos, tuple(names))


LAYERS: dict[str, type[Entities | Frames | WordTrees]] = {
    "entities": Entities,
    "frames": Frames,
    "ud": WordTrees,
}
