"""What is known of each bunsetsu: a table of feature values, and the tree that frames walk.

That tree leaves out a bunsetsu that only ends the one before: よって after 彼に, and ない after
丁寧では.
"""

from typing import Any, NamedTuple

import numpy as np

from jpsk.frames import markers as m
from jpsk.frames.extents import CLOSERS, NO_TOKEN, name_start, opener_of
from jpsk.grammar.automata import longest_match, value_of
from jpsk.grammar.negation import Assertions, Source, assertions, depth_at, source_of
from jpsk.grammar.retagging import in_unidic
from jpsk.jit import Array, i64, inline, inner, jit_in_place, specialized, u64
from jpsk.text.symbols import EMPTY, extended
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch

# WORD is the long word's base form, and CORE that of its content token. ENDING is all that
# follows the word, AUXILIARY the first two base forms of that, and PARTICLES the particles that end
# it. CHILDREN has a bit for each of the children's markers.
COLUMNS = (
    "word", "core", "first", "pos", "long-pos", "ending", "auxiliary", "particles", "form", "mark",
    "last-char", "kind", "marker", "voice", "label", "place", "children", "head-marker",
    "as-subject", "as-object", "as-goal",
)  # fmt: skip
WORD, CORE, FIRST, POS, LONG_POS, ENDING, AUXILIARY, PARTICLES, FORM, MARK = range(10)
LAST_CHAR, KIND, MARKER, VOICE, LABEL, PLACE, CHILDREN, HEAD_MARKER = range(10, 18)
AS_SUBJECT, AS_OBJECT, AS_GOAL = range(18, 21)  # `usage.py` fills these in
NOTHING = 1  # makes a feature of there being none; 0 makes no feature
IS_FIRST, IS_ROOT = 1, 2  # PLACE's flags
NO_NODE = -1
PLAIN, CONJUNCT = 1 + LABELS.index("D"), 1 + LABELS.index("P")

# `child` is the nearest, and `sibling` the next before this one. The totals are over the bunsetsu
# before. `start` is that of the word's whole name, and `opener` and `closer` the tokens around a
# title that it ends. `deed_end` is where 卒業 ends in 卒業後, and 0 in other words.
# The search fills in the last five: `case` is this one's for its head, `gap` its head's
# for it, `filled` the cases that it has arguments for, and `last_case` the last that it was given.
NODE = np.dtype(
    [(name, "i4") for name in ("head", "child", "sibling", "commas", "predicates", "topics")]
    + [(name, "i4") for name in ("start", "opener", "closer", "deed_end")]
    + [(name, "?") for name in ("is_predicate", "is_noun", "is_compound", "has_comma", "is_time")]
    + [("subject", "i4")]
    + [(name, "u1") for name in ("case", "gap", "filled", "last_case")],
    align=True,
)
_TE = ord("て"), ord("で")
_MAKE_CLAUSES = sum(1 << marker for marker in (m.GA, m.WO, m.WA))


class Described(NamedTuple):
    source: Source
    asserted: Assertions
    table: Array
    nodes: Array


def describe(batch: Batch) -> Described:
    batch = in_unidic(batch)
    source, count = source_of(batch), len(batch.bunsetsu)
    table, nodes = np.zeros((count, len(COLUMNS)), np.uint32), np.zeros(count, NODE)
    described = Described(source, assertions(batch, source), table, nodes)
    _describe_all(m.markers_for(batch.long_words.batch.tags), described)
    return described


@inner
def _symbol(symbol: int, codes: Array, start: int, stop: int) -> int:
    for place in range(start, stop):
        symbol = extended(symbol, i64(codes[u64(place)]))
    return symbol


@inline
def _base(symbol: int, strings: Array, token: Any) -> int:
    return _symbol(symbol, strings, i64(token["base"]), i64(token["reading"]))


@inner
def _describe_word(markers: m.Markers, of: Described, number: int) -> None:
    source, (words, facts, strings), row = of.source, of.asserted, of.table[u64(number)]
    word, fact = words[u64(number)], facts[u64(number)]
    core = source.tokens[u64(fact["token"])]
    first = source.tokens[u64(source.firsts[u64(source.owners[u64(fact["token"])])])]
    row[WORD], row[CORE] = _base(EMPTY, strings, word), _base(EMPTY, strings, core)
    row[FIRST] = _base(EMPTY, strings, first)
    row[POS] = markers.tags[u64(core["tag"]), m.POS]
    row[LONG_POS] = markers.tags[u64(word["tag"]), m.POS]
    row[KIND] = m.CHANGE if fact["change"] else markers.tags[u64(word["tag"]), m.KIND]
    row[LAST_CHAR] = source.text[u64(max(word["end"] - 1, 0))]
    row[VOICE] = 1 + fact["voice"]
    row[MARK] = row[CHILDREN] = row[HEAD_MARKER] = NOTHING
    node, least = of.nodes[u64(number)], i64(source.bunsetsu[u64(number)]["first_token"])
    node["is_noun"] = m.kind_of(markers, word) == m.NOUN
    node["start"], node["opener"], node["closer"] = word["start"], NO_TOKEN, NO_TOKEN
    if node["is_noun"] and source.tokens[u64(least)]["start"] < word["start"]:
        node["start"] = name_start(markers, source, least, i64(fact["token"]))


@inner
def _describe_time(markers: m.Markers, of: Described, number: int) -> None:
    source, node = of.source, of.nodes[u64(number)]
    last = i64(of.asserted.facts[u64(number)]["stop"]) - 1
    role, start = m.role_of(markers, source, last), source.tokens[u64(last)]["start"]
    node["is_time"] = m.TIME <= role <= m.LATER
    if m.LATER <= role <= m.PHASE and of.asserted.words[u64(number)]["start"] < start:
        is_deed = m.flags_of(markers, source.tokens[u64(last - 1)]) & m.IS_DEED != 0
        node["deed_end"] = start * is_deed
        node["is_time"] |= is_deed or 0 < m.role_of(markers, source, last - 1) <= m.UNIT


@inner
def _describe_ending(markers: m.Markers, of: Described, number: int) -> None:
    source, row, node = of.source, of.table[u64(number)], of.nodes[u64(number)]
    text, tokens, fact = source.text, source.tokens, of.asserted.facts[u64(number)]
    stop = i64(source.bunsetsu[u64(number)]["token_stop"])
    last = min(i64(fact["stop"]), stop) - 1
    ending = auxiliary = particles = EMPTY
    run = count = depth = 0
    for place in range(last + 1, stop):
        token, depth = tokens[u64(place)], depth_at(source, place, depth)
        if depth:
            continue
        flags, start, end = m.flags_of(markers, token), i64(token["start"]), i64(token["end"])
        if flags & m.IS_MARK:
            if node["closer"] == NO_TOKEN and i64(text[u64(start)]) in CLOSERS:
                node["closer"] = place
            row[MARK], node["has_comma"] = _base(EMPTY, source.strings, token), flags & m.IS_COMMA
            continue
        last, ending, count = place, _symbol(ending, text, start, end), count + 1
        if count <= 2:
            auxiliary = _base(auxiliary, source.strings, token)
        run = run + 1 if flags & m.IS_PARTICLE else 0
        particles = _symbol(particles, text, start, end) if run else EMPTY
        node["is_noun"] |= flags & m.NOMINALIZES != 0
        if flags & m.IS_COPULA and row[KIND] < m.VERB:
            row[KIND] = m.COPULA
    token = tokens[u64(last)]
    flags, marker = m.flags_of(markers, token), 0
    row[ENDING], row[AUXILIARY], row[PARTICLES] = ending, auxiliary, particles
    row[FORM] = markers.tags[u64(token["tag"]), m.FORM]
    if flags & m.JOINS_CLAUSES and row[KIND] >= m.VERB:
        marker = m.CONTINUING if text[u64(token["start"])] in _TE else m.CONJUNCTIVE
    elif run:
        for place in range(last + 1 - min(run, 2), last + 1):
            start = tokens[u64(place)]["start"]
            marker = marker or value_of(markers.particles, text, start, token["end"])
        marker = marker or m.OTHER
    elif row[KIND] < m.VERB:
        marker = m.BARE
    row[MARKER] = marker or (m.CONTINUING if flags & m.CONTINUES else m.FINITE)


@inline
def _ends_compound(markers: m.Markers, source: Source, number: int) -> bool:
    """Whether a bunsetsu is the rest of a particle that began in the one before."""
    row = source.bunsetsu[u64(number)]
    first, stop = i64(row["first_token"]), i64(row["token_stop"])
    owner = source.owners[u64(first)]
    if source.firsts[u64(owner)] < first:
        return m.flags_of(markers, source.long_words[u64(owner)]) & m.IS_PARTICLE != 0
    marker, end = longest_match(markers.particles, source.text, source.tokens, first - 1, stop)
    is_whole = end == stop or m.flags_of(markers, source.tokens[u64(end)]) & (
        m.IS_MARK | m.IS_PARTICLE
    )
    return marker == m.COMPOUND and bool(is_whole)


@inline
def _find_head(markers: m.Markers, of: Described, number: int, origin: int, stop: int) -> None:
    """The heads after this bunsetsu are known."""
    source, table, nodes, facts = of.source, of.table, of.nodes, of.asserted.facts
    row, node, given = table[u64(number)], nodes[u64(number)], source.bunsetsu[u64(number)]
    head = origin + i64(given["head"])
    row[LABEL] = 1 + given["label"]
    if not number < head < stop:
        head = NO_NODE
    elif facts[u64(head)]["completes"] and head > number + 1:
        head -= 1
    elif facts[u64(head)]["completes"] or nodes[u64(head)]["is_compound"]:
        rest = table[u64(head)]
        if given["token_stop"] == source.bunsetsu[u64(head)]["first_token"]:
            row[MARK], row[LABEL], row[FORM] = rest[MARK], rest[LABEL], rest[FORM]
            row[MARKER] = m.COMPOUND if nodes[u64(head)]["is_compound"] else rest[MARKER]
            word = of.asserted.words[u64(head)]
            row[PARTICLES] = _symbol(i64(row[PARTICLES]), source.text, word["start"], word["end"])
        head = i64(nodes[u64(head)]["head"])
    node["head"], node["child"], node["subject"] = head, NO_NODE, NO_NODE
    row[PLACE] = 1 + ((number == origin) * IS_FIRST | (head == NO_NODE) * IS_ROOT)
    if head != NO_NODE:
        row[HEAD_MARKER] = table[u64(head), MARKER]
        if number > origin and origin + source.bunsetsu[u64(number - 1)]["head"] == number:
            node["is_compound"] = _ends_compound(markers, source, number)


@inline
def _goes_on_with_time(markers: m.Markers, of: Described, number: int) -> bool:
    """Whether a bunsetsu ends a date or time that the one before is part of: 4月 1日に."""
    nodes, (words, facts, _) = of.nodes, of.asserted
    return bool(
        of.table[u64(number - 1), MARKER] == m.BARE
        and nodes[u64(number - 1)]["head"] == number
        and words[u64(number - 1)]["end"] == nodes[u64(number)]["start"]
        and m.PHASE <= m.role_of(markers, of.source, facts[u64(number)]["stop"] - 1) <= m.UNIT
        and m.TIME <= m.role_of(markers, of.source, facts[u64(number - 1)]["stop"] - 1) <= m.UNIT
    )


@inline
def _link(markers: m.Markers, of: Described, number: int, origin: int) -> None:
    """The children of this bunsetsu are known."""
    table, nodes, fact = of.table, of.nodes, of.asserted.facts[u64(number)]
    row, node = table[u64(number)], nodes[u64(number)]
    if number > origin:
        last = nodes[u64(number - 1)]
        node["commas"] = last["commas"] + last["has_comma"]
        node["predicates"] = last["predicates"] + last["is_predicate"]
        node["topics"] = last["topics"] + (table[u64(number - 1), MARKER] == m.WA)
    if node["is_compound"] or fact["completes"]:
        return
    may_describe = m.flags_of(markers, of.source.tokens[u64(fact["token"])]) & m.MAY_DESCRIBE != 0
    node["is_predicate"] = (
        (row[KIND] >= m.VERB)
        | (node["head"] == NO_NODE)
        | (fact["negated"] and not fact["joins"])  # a noun too, as in 天候に関係なく
        | (row[CHILDREN] & _MAKE_CLAUSES != 0)
        | (may_describe & (row[MARKER] == m.NO))
    )
    if row[KIND] < m.VERB and (node["is_predicate"] or row[MARKER] == m.BARE):
        _describe_time(markers, of, number)
    if number > origin and not node["is_predicate"] and _goes_on_with_time(markers, of, number):
        node["start"] = nodes[u64(number - 1)]["start"]
    if node["head"] != NO_NODE:
        head, its_row = nodes[u64(node["head"])], table[u64(node["head"])]
        node["sibling"], head["child"] = head["child"], number
        if row[MARKER] <= m.NO and row[LABEL] == PLAIN:
            its_row[CHILDREN] |= 1 << row[MARKER]


@specialized
@jit_in_place
def _describe_all(markers: m.Markers, of: Described) -> None:
    for sentence in of.source.sentences:
        origin, stop = i64(sentence["first_bunsetsu"]), i64(sentence["bunsetsu_stop"])
        for number in range(stop - 1, origin - 1, -1):
            _describe_word(markers, of, number)
            _describe_ending(markers, of, number)
            _find_head(markers, of, number, origin, stop)
            node = of.nodes[u64(number)]
            if node["closer"] != NO_TOKEN:
                least = i64(sentence["first_token"])
                node["opener"] = opener_of(of.source, least, i64(node["closer"]))
        for number in range(origin, stop):
            _link(markers, of, number, origin)
