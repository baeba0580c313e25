"""Scratch space for the sentence being parsed."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, inline, inner
from jpsk.parser.attributes import COLUMNS, fill_bunsetsu_table, fill_pair
from jpsk.parser.chunker import CHUNK_TEMPLATES
from jpsk.parser.templates import AFTER_HEAD, HEAD, MODIFIER, PAIR, SOURCES
from jpsk.parser.tokens import MARGIN, TOKEN_COLUMNS


class State(NamedTuple):
    size: Array  # its one element is the number of bunsetsu
    tokens: Array  # the token table
    chunk_row: Array
    bounds: Array  # the row of the token table where each bunsetsu begins, and the last ends
    table: Array  # the bunsetsu table; its last row takes the values of a pair
    places: Array  # of the templates
    anchors: Array
    row: Array
    heads: Array
    pending: Array


def new_state(size: int, places: Array) -> State:
    """Room for a sentence of `size` tokens."""
    return State(
        size=np.zeros(1, np.int64),
        tokens=np.empty((size + 2 * MARGIN, TOKEN_COLUMNS), np.uint32),
        chunk_row=np.empty(len(CHUNK_TEMPLATES), np.uint32),
        bounds=np.empty(size + 1, np.int64),
        table=np.empty((size + 2, COLUMNS), np.uint32),
        places=places,
        anchors=np.empty(len(SOURCES), np.uint64),
        row=np.empty(len(places), np.uint32),
        heads=np.empty(size, np.int64),
        pending=np.empty(size, np.int64),
    )


@inline
def describe_bunsetsu(state: State, count: int) -> None:
    state.size[0] = count
    fill_bunsetsu_table(state.tokens, state.bounds[: count + 1], state.table)


@inner
def fill_row(state: State, i: int, j: int) -> None:
    """The features of bunsetsu i as the modifier of j."""
    table, anchors, count = state.table, state.anchors, state.size[0]
    fill_pair(table, count, i, j, table[len(table) - 1])
    anchors[MODIFIER], anchors[HEAD], anchors[AFTER_HEAD], anchors[PAIR] = (
        i,
        j,
        j + 1,
        len(table) - 1,
    )
    for column in range(len(state.places)):
        state.row[column] = table[anchors[state.places[column, 0]], state.places[column, 1]]
