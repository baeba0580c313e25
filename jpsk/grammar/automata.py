"""Small lists of spellings, written as patterns, that compiled code matches against tokens.

A pattern is slots parted by spaces, and a slot is choices parted by bars, one of which may be
empty: "こと は|も| ない" stands for ことはない, こともない and ことない.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, u64

NO_MATCH = 0
_DEAD, _START = 0, 1
_LAST_CODE = 0xFFFF  # stands for all from here on, which no pattern has


class Automaton(NamedTuple):
    letters: Array  # by code point, its column in `steps`
    steps: Array  # by state and letter, the next state
    values: Array  # by state


def automaton(patterns: Iterable[tuple[str, int]]) -> Automaton:
    """From patterns and their values, which are above NO_MATCH. Of two, the later one holds."""
    letters: dict[str, int] = {}
    steps: dict[tuple[int, int], int] = {}
    values: dict[int, int] = {}

    def after(state: int, spelling: str) -> int:
        for character in spelling:
            letter = letters.setdefault(character, len(letters) + 1)
            state = steps.setdefault((state, letter), len(steps) + _START + 1)
        return state

    for pattern, value in patterns:
        states = [_START]
        for slot in pattern.split():
            states = [after(state, choice) for state in states for choice in slot.split("|")]
        values |= dict.fromkeys(states, value)
    count = len(steps) + _START + 1
    made = Automaton(
        np.zeros(_LAST_CODE + 1, np.uint16),
        np.zeros((count, len(letters) + 1), np.uint16),
        np.zeros(count, np.uint8),
    )
    made.letters[list(map(ord, letters))] = list(letters.values())
    made.steps[tuple(np.array(list(steps)).T)] = list(steps.values())
    made.values[list(values)] = list(values.values())
    return made


@inline
def _walk(spellings: Automaton, state: int, codes: Array, start: int, stop: int) -> int:
    while start < stop and state != _DEAD:
        letter = spellings.letters[u64(min(codes[u64(start)], _LAST_CODE))]
        state, start = i64(spellings.steps[u64(state), letter]), start + 1
    return state


@inline
def value_of(spellings: Automaton, codes: Array, start: int, stop: int) -> int:
    """That of the pattern that spells codes[start:stop]."""
    return i64(spellings.values[u64(_walk(spellings, _START, codes, i64(start), i64(stop)))])


@inner
def longest_match(
    spellings: Automaton, text: Array, tokens: Array, first: int, limit: int
) -> tuple[int, int]:
    """The value of the longest pattern that spells tokens[first:stop], and that stop."""
    state, value, stop = _START, NO_MATCH, first
    for number in range(first, limit):
        token = tokens[u64(number)]
        state = _walk(spellings, state, text, i64(token["start"]), i64(token["end"]))
        if state == _DEAD:
            break
        if spellings.values[u64(state)]:
            value, stop = i64(spellings.values[u64(state)]), number + 1
    return value, stop
