"""Writing the frames layer: each predicate's base form and voice, and its arguments in order."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from jpsk.frames import attributes as a
from jpsk.frames import markers as m
from jpsk.frames.extents import NO_TOKEN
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
_TITLE_CLOSER, _ZU, _JI = map(ord, "』ずじ")
_DO, _MODERN = to_codes("する"), to_codes("じる")
_PASSIVE, _EXISTENCE_SIZE = VOICES.index("passive"), len(EXISTENCE)
_CASE = np.dtype([("start", "i4"), ("end", "i4"), ("is_agent", "i4")])
# Those so far. The open frame's arguments begin at `first_argument`.
_SIZES = np.dtype(
    [(name, "i8") for name in ("frames", "arguments", "strings", "first_argument", "agents")]
)


def case_table(cases: Sequence[str]) -> tuple[Array, Array, int]:
    """The cases' names end to end, a record for each, from 1, and the number of 時間, or 0."""
    ends = np.cumsum([0, *map(len, cases)]).tolist()
    rows = [
        (end - len(case), end, case in _AGENTS)
        for case, end in zip(("", *cases), ends, strict=True)
    ]
    time = 1 + cases.index("時間") if "時間" in cases else 0
    return to_codes("".join(cases)), np.array(rows, _CASE), time


class Found(NamedTuple):
    rows: Array
    bounds: Array
    arguments: Array
    strings: Array
    cases: Array
    time_case: int
    sizes: Array

    @classmethod
    def room_for(cls, of: a.Described, names: Array, cases: Array, time_case: int) -> Found:
        count, sizes = len(of.nodes), np.zeros(1, _SIZES)
        room = len(of.source.strings) + len(of.source.text) + _LONGEST_IDIOM * count
        strings = np.empty(len(names) + room, np.uint32)
        strings[: len(names)], sizes["strings"] = names, len(names)
        bounds = np.zeros(len(of.source.sentences) + 1, np.int64)
        arguments = np.empty(MOST_ARGUMENTS * count, ARGUMENT)
        return cls(np.empty(count, FRAME), bounds, arguments, strings, cases, time_case, sizes)

    def layer(self) -> Frames:
        frames, arguments, strings, _, _ = self.sizes.item()
        kept = self.arguments[:arguments].copy(), self.strings[:strings].copy()
        return Frames(self.rows[:frames], self.bounds, *kept)


@inline
def _title(of: a.Described, node: Any) -> tuple[int, int]:
    """What is between the brackets."""
    tokens = of.source.tokens
    return i64(tokens[u64(node["opener"] + 1)]["start"]), i64(
        tokens[u64(node["closer"] - 1)]["end"]
    )


@inner
def put_argument(of: a.Described, predicate: int, number: int, case: int, out: Found) -> None:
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
    node = of.nodes[u64(number)]
    argument["start"], argument["end"], argument["bunsetsu"] = node["start"], word["end"], number
    # To a predicate inside a title, as in 『母が焼いたケーキ』, its last word is only a word.
    is_inside = node["opener"] < of.asserted.facts[u64(predicate)]["token"] < node["closer"]
    if node["opener"] != NO_TOKEN and not is_inside:
        argument["start"], argument["end"] = _title(of, node)
    sizes["arguments"] += 1
    sizes["agents"] += name["is_agent"]


@inline
def _put(out: Found, source: Array, start: int, stop: int) -> None:
    size = out.sizes[0]["strings"]
    # Only a file's own long words, where they span many bunsetsu, can outgrow the room.
    count = max(min(i64(stop) - i64(start), len(out.strings) - size), 0)
    out.sizes[0]["strings"] = copy_run(out.strings, size, source, i64(start), count)


@inline
def _put_base(of: a.Described, word: Any, out: Found) -> None:
    """UniDic has 感じた as a form of the older 感ずる."""
    strings, start, stop = of.asserted.strings, i64(word["base"]), i64(word["reading"])
    stem = stop - start - len(_MODERN)
    is_old = 0 < stem < word["end"] - word["start"] and strings[u64(start + stem)] == _ZU
    if is_old and of.source.text[u64(word["start"] + stem)] == _JI:
        _put(out, strings, start, start + stem)
        _put(out, _MODERN, 0, len(_MODERN))
    else:
        _put(out, strings, start, stop)


@inline
def _put_predicate(of: a.Described, number: int, out: Found) -> None:
    text, tokens, (words, facts, strings) = of.source.text, of.source.tokens, of.asserted
    word, fact, node = words[u64(number)], facts[u64(number)], of.nodes[u64(number)]
    is_root = node["head"] == a.NO_NODE
    # 代表作は『ノルウェイの森』だ. With 「」 it would be a quotation.
    is_title = (
        node["opener"] != NO_TOKEN
        and node["closer"] == fact["stop"]
        and text[u64(tokens[u64(node["closer"])]["start"])] == _TITLE_CLOSER
        and node["is_noun"]
        and (is_root or of.table[u64(number), a.KIND] == m.COPULA)
    )
    if fact["change"]:
        verb = tokens[u64(fact["change"])]
        _put(out, text, node["start"], verb["start"])
        _put_base(of, verb, out)
    elif fact["is_absence"]:
        _put(out, strings, len(of.source.strings), len(of.source.strings) + _EXISTENCE_SIZE)
    elif is_title:
        start, end = _title(of, node)
        _put(out, text, start, end)
    elif node["deed_end"] and not is_root:
        _put(out, text, word["start"], node["deed_end"])
        _put(out, _DO, 0, len(_DO))
    else:
        _put(out, text, node["start"], word["start"])
        _put_base(of, word, out)


@inner
def put_frame(of: a.Described, number: int, out: Found) -> None:
    """Close the open frame. A noun with no copula has one only if it is denied or has arguments."""
    sizes, fact = out.sizes[0], of.asserted.facts[u64(number)]
    frame = out.rows[u64(sizes["frames"])]
    is_sure = of.table[u64(number), a.KIND] >= m.VERB and not fact["joins"]
    if not (is_sure or fact["negated"] or sizes["arguments"] > sizes["first_argument"]):
        return
    frame["predicate"] = sizes["strings"]
    _put_predicate(of, number, out)
    frame["predicate_end"], frame["bunsetsu"] = sizes["strings"], number
    frame["negated"], frame["voice"] = fact["negated"], fact["voice"]
    if fact["may_be_potential"] and not sizes["agents"]:
        frame["voice"] &= ~_PASSIVE
    frame["first_argument"], frame["argument_stop"] = sizes["first_argument"], sizes["arguments"]
    sizes["first_argument"], sizes["agents"] = sizes["arguments"], 0
    sizes["frames"] += 1
