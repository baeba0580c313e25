"""Writing the frames layer: each predicate's base form and voice, and its arguments in order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.frames import attributes as a
from jpsk.frames import markers as m
from jpsk.grammar.denials import EXISTENCE
from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.kernel.runs import copy_run
from jpsk.text.codes import to_codes
from jpsk.trees.annotation import VOICES
from jpsk.trees.layers import Frames
from jpsk.trees.records import ARGUMENT, FRAME

MOST_ARGUMENTS = 16  # of one predicate
_AGENTS = "ニ", "ニヨッテ"
_LONGEST_IDIOM = 8
_PASSIVE, _EXISTENCE_SIZE = VOICES.index("passive"), len(EXISTENCE)
_CASE = np.dtype([("start", "i4"), ("end", "i4"), ("is_agent", "i4")])
# Those so far. The open frame's arguments begin at `first_argument`.
_SIZES = np.dtype(
    [(name, "i8") for name in ("frames", "arguments", "strings", "first_argument", "agents")]
)


def case_table(cases: Sequence[str]) -> tuple[Array, Array]:
    """The cases' names end to end, and a record for each, from 1."""
    ends = np.cumsum([0, *map(len, cases)]).tolist()
    rows = [
        (end - len(case), end, case in _AGENTS)
        for case, end in zip(("", *cases), ends, strict=True)
    ]
    return to_codes("".join(cases)), np.array(rows, _CASE)


class Found(NamedTuple):
    rows: Array
    bounds: Array
    arguments: Array
    strings: Array
    cases: Array
    sizes: Array

    @classmethod
    def room_for(cls, of: a.Described, names: Array, cases: Array) -> Found:
        count, sizes = len(of.nodes), np.zeros(1, _SIZES)
        room = len(of.source.strings) + len(of.source.text) + _LONGEST_IDIOM * count
        strings = np.empty(len(names) + room, np.uint32)
        strings[: len(names)], sizes["strings"] = names, len(names)
        bounds = np.zeros(len(of.source.sentences) + 1, np.int64)
        arguments = np.empty(MOST_ARGUMENTS * count, ARGUMENT)
        return cls(np.empty(count, FRAME), bounds, arguments, strings, cases, sizes)

    def layer(self) -> Frames:
        frames, arguments, strings, _, _ = self.sizes.item()
        kept = self.arguments[:arguments].copy(), self.strings[:strings].copy()
        return Frames(self.rows[:frames], self.bounds, *kept)


@inner
def put_argument(of: a.Described, number: int, case: int, out: Found) -> None:
    """Add to the open frame, in the order of the text."""
    sizes, arguments = out.sizes[0], out.arguments
    place = sizes["arguments"]
    if place - sizes["first_argument"] == MOST_ARGUMENTS:
        return
    while place > sizes["first_argument"] and arguments[u64(place - 1)]["bunsetsu"] > number:
        arguments[u64(place)] = arguments[u64(place - 1)]
        place -= 1
    argument, word, name = (
        arguments[u64(place)],
        of.asserted.words[u64(number)],
        out.cases[u64(case)],
    )
    argument["case"], argument["case_end"] = name["start"], name["end"]
    argument["start"], argument["end"], argument["bunsetsu"] = word["start"], word["end"], number
    sizes["arguments"] += 1
    sizes["agents"] += name["is_agent"]


@inline
def _put(out: Found, source: Array, start: int, stop: int) -> None:
    size = out.sizes[0]["strings"]
    # Only a file's own long words, where they span many bunsetsu, can outgrow the room.
    count = max(min(i64(stop) - i64(start), len(out.strings) - size), 0)
    out.sizes[0]["strings"] = copy_run(out.strings, size, source, i64(start), count)


@inner
def put_frame(of: a.Described, number: int, out: Found) -> None:
    """Close the open frame. A noun with no copula has one only if it is denied or has arguments."""
    sizes, (words, facts, strings) = out.sizes[0], of.asserted
    word, fact, frame = words[u64(number)], facts[u64(number)], out.rows[u64(sizes["frames"])]
    is_sure = of.table[u64(number), a.KIND] >= m.VERB and not fact["joins"]
    if not (is_sure or fact["negated"] or sizes["arguments"] > sizes["first_argument"]):
        return
    frame["predicate"] = sizes["strings"]
    start, stop = i64(word["base"]), i64(word["reading"])
    if fact["change"]:
        verb = of.source.tokens[u64(fact["change"])]
        _put(out, of.source.text, word["start"], verb["start"])
        start, stop = i64(verb["base"]), i64(verb["reading"])
    elif fact["is_absence"]:
        start = len(of.source.strings)
        stop = start + _EXISTENCE_SIZE
    _put(out, strings, start, stop)
    frame["predicate_end"], frame["bunsetsu"] = sizes["strings"], number
    frame["negated"], frame["voice"] = fact["negated"], fact["voice"]
    if fact["may_be_potential"] and not sizes["agents"]:
        frame["voice"] &= ~_PASSIVE
    frame["first_argument"], frame["argument_stop"] = sizes["first_argument"], sizes["arguments"]
    sizes["first_argument"], sizes["agents"] = sizes["arguments"], 0
    sizes["frames"] += 1
