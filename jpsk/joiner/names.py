"""The joiner's feature values in readable form."""

from itertools import pairwise, product

import numpy as np

from jpsk.jit import Array
from jpsk.joiner import tokens as t
from jpsk.joiner.gaps import PLACES
from jpsk.kernel.scoring.row_models import Describe
from jpsk.text.characters import KIND_NAMES
from jpsk.text.value_names import character_name, namer
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of

_SHAPES = {
    length << 8 | first << 4 | last: f"{length}{'+' * (length == t.LONGEST_SHAPE)} "
    + " to ".join(dict.fromkeys([KIND_NAMES[first], KIND_NAMES[last]]))
    for length in range(1, t.LONGEST_SHAPE + 1)
    for first, last in product(range(len(KIND_NAMES)), repeat=2)
}
_TRACKS = [track for track, _ in PLACES.values()]


def names_in(batch: Batch, table: t.TokenTable) -> dict[int, str]:
    """The string behind each of a batch's hashed values."""
    names: dict[int, str] = {}
    bases = [batch.string_pool[a:b] for a, b in rows_of(batch.tokens, "base", "reading")]
    surfaces = [batch.text[a:b] for a, b in rows_of(batch.tokens, "start", "end")]
    of_tags = list(map(t.tag_strings, batch.tags.tags))
    tags = [of_tags[tag] for tag in batch.tokens["tag"].tolist()]
    has_next = (np.diff(table.columns, append=0) == 1).tolist()
    pairs = zip(pairwise([*bases, ""]), has_next, strict=True)
    for track, strings in {
        t.BASE: bases,
        t.WORD: surfaces,
        t.PAIR: [f"{base}+{after if goes_on else 'edge'}" for (base, after), goes_on in pairs],
        **{track: [tag[track] for tag in tags] for track in (t.MAJOR, t.POS, t.FORM)},
    }.items():
        names.update(zip(table.values[track, table.columns].tolist(), strings, strict=True))
    return names


def describer(packed: Array, more: dict[int, str]) -> Describe:
    name_of = namer(packed, more)

    def describe(column: int, value: int) -> str:
        if value == t.EDGE:
            return "edge"
        if _TRACKS[column] == t.SHAPE:
            return _SHAPES.get(value, str(value))
        if _TRACKS[column] in (t.FIRST_CHAR, t.LAST_CHAR) and value < 0x110000:
            return character_name(value)
        return name_of(value)

    return describe
