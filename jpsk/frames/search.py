"""The compiled loop that finds each predicate's arguments.

It first decides on the bunsetsu that are linked to a predicate. Then it walks outwards from each
predicate, through at most REACH bunsetsu, so a sentence takes linear time. Every decision sees
those before it, such as whether the predicate has a subject yet.
"""

from typing import Any, NamedTuple

import numpy as np

from jpsk.frames import attributes as a
from jpsk.frames import markers as m
from jpsk.frames import templates as t
from jpsk.frames.spelling import Found, put_argument, put_frame
from jpsk.frames.usage import note_usage
from jpsk.jit import Array, i64, inline, inner, jit_in_place, specialized, u64
from jpsk.kernel.scoring.items import ItemScorer, item_scorer, look_up_items, score_items
from jpsk.kernel.scoring.pairs import pair_score
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.scoring.rows import RowScorer
from jpsk.trees.annotation import VOICES

REACH = 24
_PASSIVE = 1 + VOICES.index("passive")
_LONGEST_WALK = 5  # steps, of which a list of conjuncts takes one
SUBJECT, FILLED_CASES = 1, 4  # cases count from 1
# A decision's record: its three bunsetsu, the case that it gave, and then its own values.
GIVEN, FIRST_OWN = 3, 4


class Engine(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    model: RowScorer
    scorer: ItemScorer
    usage: Array
    threshold: float
    steps: Array
    items: Array
    own: Array


def new_engine(model: ExpandedModel, usage: Array, threshold: float, bunsetsu: int) -> Engine:
    """With room for a sentence of so many bunsetsu."""
    compiled = model.compiled()
    scorer = item_scorer(compiled, t.READINGS, t.RARE_COLUMNS, bunsetsu)
    scratch = np.zeros(REACH, t.STEP), np.zeros(3, np.int64), np.zeros(t.OWN_COUNT, np.uint32)
    return Engine(compiled, scorer, usage, threshold, *scratch)


class Trace(NamedTuple):
    """The decisions, for training and explaining. They are recorded while there is room."""

    rows: Array
    size: Array

    @classmethod
    def with_room(cls, decisions: int) -> Trace:
        return cls(np.empty((decisions, FIRST_OWN + t.OWN_COUNT), np.uint32), np.zeros(1, np.int64))


@inner
def _decide(
    engine: Engine, of: a.Described, origin: int, predicate: int, step: Any, trace: Trace
) -> int:
    """The case of the bunsetsu that a step has reached, or 0."""
    number, model, items = i64(step["node"]), engine.model, engine.items
    node, its = of.nodes[u64(number)], of.nodes[u64(predicate)]
    # A clause may be an argument too, with a particle: 高いと 思う.
    is_marked = step["shape"] == t.OF_CHILD and step["marker"] <= m.COMPOUND
    if not (node["is_noun"] or is_marked):
        return 0
    t.fill_own(of.table, of.nodes, predicate, step, engine.own)
    items[t.ARGUMENT], items[t.PREDICATE] = number - origin, predicate - origin
    items[t.VIA] = step["via"] - origin
    case, best = 0, np.float32(0)
    if score_items(model, engine.scorer, items, engine.own) > engine.threshold:
        for output in range(1, len(model.scores)):
            score = pair_score(model.pairs, model.pair_scratch, output)
            if case == 0 or score > best:
                case, best = output, score
        node["last_case"] = case
        its["filled"] |= 1 << case - 1 if case <= FILLED_CASES else 0
        if case == SUBJECT and its["subject"] == a.NO_NODE:
            its["subject"] = number
    if trace.size[0] < len(trace.rows):
        record = trace.rows[trace.size[0]]
        for item in range(len(items)):
            record[item] = origin + items[item]
        for place in range(len(engine.own)):
            record[FIRST_OWN + place] = engine.own[place]
        record[GIVEN] = case
        trace.size[0] += 1
    return case


@inner
def _take_step(table: Array, nodes: Array, last: Any, number: int, step: Any) -> None:
    """Fill in the step after `last` that reaches this bunsetsu."""
    via = i64(last["node"])
    goes_up = number > via
    coordinates = table[u64(min(number, via)), a.LABEL] != a.PLAIN
    digit = t.IS_STEP | goes_up * t.GOES_UP | coordinates * t.COORDINATES
    digit |= nodes[u64(number)]["is_predicate"] * t.TO_PREDICATE
    step["node"], step["via"], step["via_case"], step["case"] = number, via, last["case"], 0
    step["first"] = last["first"] if last["path"] else number
    step["shape"], step["path"] = last["shape"], last["path"]
    is_conjunct = (
        coordinates and not goes_up and nodes[u64(number)]["is_noun"] and last["path"] != 0
    )
    if not (is_conjunct and last["path"] & 15 == digit):
        step["shape"], step["path"] = last["shape"] << 1 | goes_up, last["path"] << 4 | digit
    step["marker"] = last["marker"] if is_conjunct else table[u64(number), a.MARKER]


@inline
def _start_walk(steps: Array, predicate: int) -> None:
    start = steps[0]
    start["node"] = start["via"] = predicate
    start["shape"], start["path"], start["case"] = 1, 0, 0


@inline
def _next_neighbour(nodes: Array, centre: int, last: int) -> int:
    """The children from the nearest, and then the head. `last` is `centre` at first."""
    if last > centre:
        return a.NO_NODE
    child = i64(nodes[u64(last)]["child"] if last == centre else nodes[u64(last)]["sibling"])
    return child if child != a.NO_NODE else i64(nodes[u64(centre)]["head"])


@inline
def _decide_linked(
    engine: Engine, of: a.Described, origin: int, predicate: int, trace: Trace
) -> None:
    nodes, steps = of.nodes, engine.steps
    _start_walk(steps, predicate)
    number = _next_neighbour(nodes, predicate, predicate)
    while number != a.NO_NODE:
        _take_step(of.table, nodes, steps[0], number, steps[1])
        case = _decide(engine, of, origin, predicate, steps[1], trace)
        if number < predicate:
            nodes[u64(number)]["case"] = case
        else:
            nodes[u64(predicate)]["gap"] = case
        number = _next_neighbour(nodes, predicate, number)


@inline
def _is_shared_topic(of: a.Described, predicate: int, clause: int, number: int) -> bool:
    """Whether the subject of the clause next to a passive is its too: 本は 書かれたが 売れない.

    With an active predicate, which may well be the writer's deed, this is more often wrong.
    """
    table, nodes = of.table, of.nodes
    earlier, later = min(predicate, clause), max(predicate, clause)
    return bool(
        nodes[u64(clause)]["subject"] == number < earlier
        and table[u64(number), a.MARKER] == m.WA
        and nodes[u64(predicate)]["subject"] == a.NO_NODE
        and table[u64(predicate), a.VOICE] == table[u64(earlier), a.VOICE] == _PASSIVE
        and not of.asserted.facts[u64(predicate)]["may_be_potential"]
        and nodes[u64(earlier)]["head"] == later
        and table[u64(earlier), a.MARKER] in (m.CONTINUING, m.CONJUNCTIVE)
    )


@inline
def _case_by_rule(of: a.Described, predicate: int, last: Any, number: int, out: Found) -> int:
    """For a bunsetsu that the model gave no case. `last` is the step before its own."""
    centre, node, row = i64(last["node"]), of.nodes[u64(number)], of.table[u64(number)]
    if number > centre:
        return 0
    if centre == predicate:
        # A bare 昨日 is an adverb among long words, so the model is not asked about it.
        return out.time_case if node["is_time"] and row[a.MARKER] == m.BARE else 0
    if row[a.LABEL] == a.CONJUNCT and row[a.MARKER] in (m.TO, m.YA):
        # The model is right about those of the predicate's own children. A clause between two
        # conjuncts is only the later one's.
        is_far = last["shape"] != t.OF_CHILD and not number < predicate < centre
        return i64(last["case"]) if is_far and node["is_noun"] else 0
    if _is_shared_topic(of, predicate, centre, number):
        of.nodes[u64(predicate)]["subject"] = number
        return SUBJECT
    return 0


@inline
def _walk(
    engine: Engine, of: a.Described, origin: int, predicate: int, out: Found, trace: Trace
) -> None:
    """Decide on the other bunsetsu, the nearest in the tree first, and put out every argument."""
    nodes, steps, done, count = of.nodes, engine.steps, 0, 1
    _start_walk(steps, predicate)
    while done < count < REACH:
        last, done = steps[u64(done)], done + 1
        centre = i64(last["node"])
        number = _next_neighbour(nodes, centre, centre)
        while number != a.NO_NODE and count < REACH and last["shape"] >> _LONGEST_WALK == 0:
            if number != last["via"]:
                step, count = steps[u64(count)], count + 1
                _take_step(of.table, nodes, last, number, step)
                if centre != predicate:
                    step["case"] = _decide(engine, of, origin, predicate, step, trace)
                elif number < predicate:
                    step["case"] = nodes[u64(number)]["case"]
                else:
                    step["case"] = nodes[u64(predicate)]["gap"]
                if not step["case"]:
                    step["case"] = _case_by_rule(of, predicate, last, number, out)
                if step["case"]:
                    put_argument(of, predicate, number, i64(step["case"]), out)
            number = _next_neighbour(nodes, centre, number)


@specialized
@jit_in_place
def find_frames(engine: Engine, of: a.Described, out: Found, trace: Trace) -> None:
    for index, sentence in enumerate(of.source.sentences):
        origin, stop = i64(sentence["first_bunsetsu"]), i64(sentence["bunsetsu_stop"])
        note_usage(engine.usage, of.table[origin:stop])
        look_up_items(engine.model.pairs, engine.scorer, of.table[origin:stop])
        for number in range(origin, stop):
            if of.nodes[u64(number)]["is_predicate"]:
                _decide_linked(engine, of, origin, number, trace)
        for number in range(origin, stop):
            if of.nodes[u64(number)]["is_predicate"]:
                _walk(engine, of, origin, number, out, trace)
                put_frame(of, number, out)
        out.bounds[index + 1] = out.sizes[0]["frames"]
