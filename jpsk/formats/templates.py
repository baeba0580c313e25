"""Templates: a text format declared as literal strings and columns of numbers.

This writes each sentence's words, one a line, and then EOS:

    [Each(first_token, token_stop, [Text(start, end, Style.SHOWN), "\\n"]), "EOS\\n"]

A column has a row for each turn of the `Each` around it. The outermost rows are sentences.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from jpsk.formats import machine
from jpsk.formats.pieces import LONGEST_NUMBER, Phrases, written
from jpsk.formats.styles import IS_SPECIAL, Style
from jpsk.jit import Array
from jpsk.kernel.runs import CHUNK
from jpsk.text.codes import to_codes

_BYTES_PER_CELL = 16  # a first guess at the output's size


class Choice(NamedTuple):
    phrases: Phrases
    numbers: Array


class Text(NamedTuple):
    starts: Array  # in the codes given to `render`
    stops: Array
    style: Style


class Number(NamedTuple):
    values: Array
    places: int = 0  # with 2 places, the value 314 is written 3.14


class Each(NamedTuple):
    starts: Array
    stops: Array
    body: Template


class When(NamedTuple):
    condition: Array
    body: Template


Template = Sequence[str | Choice | Text | Number | Each | When]


def decimal(values: Array, places: int) -> Number:
    finite = np.clip(np.nan_to_num(values.astype(np.float64)), -1e9, 1e9)
    return Number(np.rint(finite * 10**places).astype(np.int64), places)


@lru_cache(maxsize=64)
def _optional(literal: str) -> Phrases:
    return Phrases.of(["", literal])


class _Program:
    def __init__(self) -> None:
        self.steps: list[list[int]] = []
        self.columns: list[Array] = []
        self.pool = bytearray()
        self._places: dict[int, int] = {}  # of the columns in the cells, by identity
        self._cell_count = 0
        self._literal = ""
        self.reserve = CHUNK  # what all the steps together may write, apart from text

    def add(self, template: Template) -> None:
        for part in template:
            match part:
                case str():
                    self._literal += part
                case Choice(phrases, numbers):
                    offset = len(self.pool)
                    self.pool += phrases.encoded.data
                    self.reserve += phrases.longest
                    self._step(machine.CHOOSE, offset, numbers, phrases.bounds)
                case Text(starts, stops, style):
                    self._step(machine.TEXT, style, starts, stops)
                case Number(values, places):
                    self._step(machine.NUMBER, places, values)
                case Each(starts, stops, body):
                    self._enclose(self._step(machine.ENTER, 0, starts, stops), body, machine.REPEAT)
                case When(condition, body) if condition.all():
                    self.add(body)
                case When(condition, [str(literal)]) if condition.any():  # which needs no branch
                    self.add([Choice(_optional(literal), condition)])
                case When(condition, body) if condition.any():
                    self._enclose(self._step(machine.SKIP, 0, condition), body, machine.PASS)

    def _enclose(self, opening: list[int], body: Template, closing_action: int) -> None:
        first_step = len(self.steps)
        self.add(body)
        if closing_action != machine.PASS or self._literal:
            self._step(closing_action, first_step)
        opening[-1] = len(self.steps)

    def _step(self, action: int, option: int, *columns: Array) -> list[int]:
        literal = len(self.pool)
        self.pool += self._literal.encode()
        self.reserve += len(self.pool) - literal + LONGEST_NUMBER
        self._literal = ""
        while len(self.pool) - literal > CHUNK:
            self.steps.append([machine.PASS, literal, CHUNK, 0, 0, 0])
            literal += CHUNK
        places = [0, 0]
        for index, column in enumerate(columns):
            if id(column) not in self._places:
                self._places[id(column)] = self._cell_count
                self._cell_count += len(column)
                self.columns.append(column)
            places[index] = self._places[id(column)]
        self.steps.append([action, literal, len(self.pool) - literal, *places, option])
        return self.steps[-1]


def render(template: Template, sentence_count: int, codes: Array) -> memoryview:
    """The template filled in for every sentence, in UTF-8."""
    program = _Program()
    program.add([Each(np.array([0]), np.array([sentence_count]), template)])
    steps = np.array(program.steps, np.int64).view(machine.STEP).ravel()
    cells = np.concatenate(program.columns, dtype=np.int64)
    pool = np.frombuffer(program.pool + bytes(CHUNK), np.uint8)
    outer_loops = np.empty((len(steps), 2), np.int64)
    fill = partial(machine.run_steps, steps, cells, pool, outer_loops, program.reserve)
    return written(fill, codes, program.reserve + _BYTES_PER_CELL * (len(cells) + len(codes)))


@lru_cache(maxsize=4096)  # the parts of tags repeat
def styled(text: str, style: Style) -> str:
    """One string as a `Text` would write it."""
    if not any(IS_SPECIAL[ord(character)] for character in text):
        return text
    whole = Text(np.array([0]), np.array([len(text)]), style)
    return str(render([whole], 1, to_codes(text)), "utf-8")
