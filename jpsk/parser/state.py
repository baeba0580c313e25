"""Scratch space for the sentence being parsed."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline
from jpsk.kernel.bits import assume
from jpsk.parser import attributes as a
from jpsk.parser.attributes import COLUMNS, fill_bunsetsu_table, fill_pair
from jpsk.parser.chunker import chunk_places_in
from jpsk.parser.templates import (
    AFTER_HEAD,
    BEFORE_HEAD,
    HEAD,
    LAST,
    MODIFIER,
    NEXT_PREDICATE,
    NOWHERE,
    PAIR,
    SECOND_AFTER_HEAD,
    SOURCES,
    WAITING,
    changing_places_in,
    conjoined,
    places_in,
)
from jpsk.parser.tokens import MARGIN, TOKEN_COLUMNS


class State(NamedTuple):
    size: Array  # its one element is the number of bunsetsu
    tokens: Array  # the token table
    token_cells: Array  # the same, flattened
    chunk_places: Array
    chunk_row: Array
    bounds: Array  # the row of the token table where each bunsetsu begins, and the last ends
    table: Array  # the bunsetsu table; its last row takes the values of a pair
    places: Array  # of the templates
    changing_places: Array
    anchors: Array  # the row of the table for each of the templates' sources
    row: Array
    heads: Array
    pending: Array


def new_state(size: int, feature_set: str) -> State:
    """Room for a sentence of `size` tokens."""
    places, chunk_places = places_in(feature_set), chunk_places_in(feature_set)
    tokens = np.empty((size + 2 * MARGIN, TOKEN_COLUMNS), np.uint32)
    return State(
        size=np.zeros(1, np.int64),
        tokens=tokens,
        token_cells=tokens.reshape(-1),
        chunk_places=chunk_places,
        chunk_row=np.empty(len(chunk_places), np.uint32),
        bounds=np.empty(size + 1, np.int64),
        table=np.empty((size + 2, COLUMNS), np.uint32),
        places=places,
        changing_places=changing_places_in(feature_set),
        anchors=np.empty(len(SOURCES), np.uint64),
        row=np.empty(len(places), np.uint32),
        heads=np.empty(size, np.int64),
        pending=np.empty(size, np.int64),
    )


@inline
def describe_bunsetsu(state: State, count: int) -> None:
    state.size[0] = count
    fill_bunsetsu_table(state.tokens, state.bounds[: count + 1], state.table)


@inline
def consider(state: State, i: int, j: int, waiting: int) -> None:
    """Turn to bunsetsu i as the modifier of j. `waiting` is −1 if none is."""
    table, anchors, edge = state.table, state.anchors, state.size[0]
    anchors[MODIFIER], anchors[HEAD], anchors[PAIR] = i, j, len(table) - 1
    anchors[BEFORE_HEAD], anchors[AFTER_HEAD] = j - 1 if j > i + 1 else edge, j + 1
    anchors[SECOND_AFTER_HEAD], anchors[LAST] = min(j + 2, edge), edge - 1
    anchors[NEXT_PREDICATE] = table[j, a.NEXT_PREDICATE]
    anchors[WAITING] = waiting if waiting >= 0 else edge
    fill_pair(table, edge, i, j, table[anchors[PAIR]])


@inline
def fill_row(state: State, places: Array) -> None:
    """The values at these places for the pair that is being considered."""
    table, anchors = state.table, state.anchors
    assume((table.shape[1] == COLUMNS) & (places.shape[1] == 4))
    for column in range(len(places)):
        place = places[column]
        value = i64(table[anchors[place[0]], place[1]])
        if place[2] != NOWHERE:
            value = conjoined(value, i64(table[anchors[place[2]], place[3]]))
        state.row[column] = value
