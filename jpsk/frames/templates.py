"""The features of a decision: is this bunsetsu an argument of that predicate, and in what case?

The walk from the predicate reaches the bunsetsu by way of one more, `via`, which is the predicate
itself if the two are linked.
"""

from typing import Any

import numpy as np

from jpsk.frames import attributes as a
from jpsk.jit import Array, i64, inner, u64
from jpsk.kernel.scoring.items import Reading

ARGUMENT, PREDICATE, VIA = range(3)
_READ = {
    "argument": "word core pos last-char ending particles mark kind marker label place children"
    " head-marker as-subject as-object as-goal",
    "predicate": "word core first long-pos ending auxiliary form mark kind marker voice label place"
    " children head-marker as-subject as-object as-goal",
    "via": "core kind marker particles voice label children",
}
# Those that many words share have one look-up for all three bunsetsu. A word's own has one for
# each, so that no noun holds a predicate's vector.
_APART = ("core",)
RARE_COLUMNS = a.WORD, a.CORE, a.FIRST, a.ENDING

# A walk's latest step. `shape` has a bit for each step, set where it goes up to a head, after a
# leading 1. `path` has a hexadecimal digit for each, of these flags. `marker` is that of the last
# conjunct, `first` the bunsetsu that the first step reached, and `case` what this one was given.
STEP = np.dtype(
    [
        (name, "i4")
        for name in ("node", "via", "first", "shape", "path", "marker", "via_case", "case")
    ]
)
GOES_UP, COORDINATES, TO_PREDICATE, IS_STEP = 1, 2, 4, 8
OF_CHILD, NO_PATH = 0b10, 1  # a shape, and a path that no walk has

# The pair's own values. A case is its number, and `filled` has a bit for each of the first four.
# Each has 1 added, as 0 would make no feature.
OWN = (
    "path", "shape", "distance", "commas", "predicates", "topics", "marker", "filled", "via-filled",
    "link-case", "via-case", "last-case", "shared", "voice", "kind", "as-object",
)  # fmt: skip
_PATH, _SHAPE, _DISTANCE, _COMMAS, _PREDICATES, _TOPICS, _MARKER, _FILLED, _VIA_FILLED = range(9)
_LINK_CASE, _VIA_CASE, _LAST_CASE, _SHARED, _VOICE, _KIND, _AS_OBJECT = range(9, 16)
NO_SUBJECT, OTHER_SUBJECT, SAME_SUBJECT = range(1, 4)  # "shared", of the first bunsetsu on the way
FARTHEST = 8
# Pairs of features do not reach these, so each is one feature, with a byte for each value.
CONJUNCTIONS = (
    "shape marker",
    "shape marker filled",
    "shape filled voice as-object",
    "shape link-case filled",
    "shape shared kind",
)
_PARTS = np.array(
    [
        [OWN.index(name) for name in each.split()] + [-1] * (4 - len(each.split()))
        for each in CONJUNCTIONS
    ]
)
OWN_COUNT = len(OWN) + len(CONJUNCTIONS)

_ITEMS = [(item, name) for item, names in _READ.items() for name in names.split()]
TEMPLATES = (
    *(f"{item}.{name}" for item, name in _ITEMS),
    *OWN,
    *(each.replace(" ", "+") for each in CONJUNCTIONS),
)
# Those that say what the two words are, and nothing of how they stand to each other.
OF_WORDS = (
    *(f"argument.{name}" for name in ["word", "core", "pos", "last-char"]),
    *(
        f"predicate.{name}"
        for name in ["word", "core", "first", "long-pos", "auxiliary", "kind", "voice"]
    ),
    *(name for name in TEMPLATES if ".as-" in name),
)
READINGS: list[Reading] = [
    (list(_READ).index(item), a.COLUMNS.index(name)) for item, name in _ITEMS
]
READINGS += [None] * OWN_COUNT
FAMILIES = (
    *(f"{item}.{name}" if name in _APART else f".{name}" for item, name in _ITEMS),
    *TEMPLATES[len(_ITEMS) :],
)


def rows_from(table: Array, items: Array, own: Array) -> Array:
    """Whole rows, from the three bunsetsu of each decision and its own values."""
    sides, columns = np.array(READINGS[: len(_ITEMS)]).T
    return np.hstack([table[items[:, sides], columns], own])


@inner
def fill_own(table: Array, nodes: Array, predicate: int, step: Any, own: Array) -> None:
    number = i64(step["node"])
    node, via, its = nodes[u64(number)], nodes[u64(step["via"])], nodes[u64(predicate)]
    row, subject = table[u64(predicate)], nodes[u64(step["first"])]["subject"]
    left, right = nodes[u64(min(number, predicate) + 1)], nodes[u64(max(number, predicate))]
    own[_PATH], own[_SHAPE], own[_MARKER] = step["path"], step["shape"], step["marker"]
    own[_DISTANCE] = min(abs(number - predicate), FARTHEST) + FARTHEST * (number > predicate)
    own[_COMMAS] = 1 + min(right["commas"] - left["commas"], 2)
    own[_PREDICATES] = 1 + min(right["predicates"] - left["predicates"], 4)
    own[_TOPICS] = 1 + min(right["topics"] - left["topics"], 2)
    own[_FILLED], own[_VIA_FILLED] = 1 + its["filled"], 1 + via["filled"]
    own[_LINK_CASE] = 1 + (via["gap"] if step["shape"] & GOES_UP else node["case"])
    own[_VIA_CASE], own[_LAST_CASE] = 1 + step["via_case"], 1 + node["last_case"]
    own[_SHARED] = NO_SUBJECT + (subject != a.NO_NODE) + (subject == number)
    own[_VOICE], own[_KIND], own[_AS_OBJECT] = row[a.VOICE], row[a.KIND], row[a.AS_OBJECT]
    for place in range(len(_PARTS)):
        packed = 0
        for part in _PARTS[place]:
            packed = packed << 8 | i64(own[u64(part)]) if part >= 0 else packed
        own[len(OWN) + place] = packed
