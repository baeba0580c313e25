"""Rows and columns of strings as ranges of code points, so that no Python runs for each row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, jit_in_place, u64
from jpsk.text.codes import from_codes, to_codes

_SPACE, _LINE_FEED, _RETURN, _ZERO, _POINT = b" \n\r0."
_LONGEST_NUMBER = 20


class Cells(NamedTuple):
    """A column. Cell i is codes[starts[i]:stops[i]]."""

    codes: Array
    starts: Array
    stops: Array

    def take(self, rows: Array) -> Cells:
        return Cells(self.codes, self.starts.take(rows), self.stops.take(rows))

    def strings(self) -> list[str]:
        text = from_codes(self.codes)
        bounds = zip(self.starts.tolist(), self.stops.tolist(), strict=True)
        return [text[start:stop] for start, stop in bounds]

    def joined(self, separator: str) -> tuple[Array, Array]:
        """Each cell on one line with the separator after it, and where each of those ends."""
        starts, stops = (np.ascontiguousarray(each, np.int64) for each in self[1:])
        ends = np.cumsum(stops - starts + 1)
        out = np.empty(ends[-1] if len(ends) else 0, np.uint32)
        _join(self.codes, starts, stops, ord(separator), ends, out)
        return out, ends


class Rows(NamedTuple):
    """A block of a table. Its cells lie end to end, row by row, between the `bounds`."""

    codes: Array
    bounds: Array
    width: int

    @property
    def height(self) -> int:
        return (len(self.bounds) - 1) // self.width

    def column(self, number: int) -> Cells:
        starts, stops = self.bounds[:-1], self.bounds[1:]
        return Cells(self.codes, starts[number :: self.width], stops[number :: self.width])

    def columns(self) -> list[Cells]:
        return [self.column(number) for number in range(self.width)]


class Table(NamedTuple):
    names: list[str]
    column: int  # the one that holds the text
    format: str  # the one of DELIMITERS that is most like its own
    blocks: Iterator[Rows]


def rows_from(strings: Sequence[str], width: int) -> Rows:
    bounds = np.cumsum([0, *map(len, strings)], dtype=np.int64)
    return Rows(to_codes("".join(strings)).copy(), bounds, width)


def cells_from(strings: Sequence[str]) -> Cells:
    return rows_from(strings, 1).column(0)


def cells_of_lines(codes: Array) -> Cells:
    stops = np.flatnonzero(codes == _LINE_FEED)
    return Cells(codes, np.concatenate([[0], stops[:-1] + 1]), stops)


def cells_of_numbers(values: Array, places: int = 0) -> Cells:
    """Numbers that are not negative, with so many decimal places."""
    scaled = np.rint(values * 10.0**places) if places else values
    codes = np.empty(_LONGEST_NUMBER * len(values), np.uint32)
    bounds = np.empty(len(values) + 1, np.int64)
    start = _spell(scaled.astype(np.int64), places, codes, bounds)
    bounds -= start
    return Cells(codes[start:], bounds[1:], bounds[:-1])


@jit_in_place
def _join(
    codes: Array, starts: Array, stops: Array, separator: int, ends: Array, out: Array
) -> None:
    for cell in range(len(starts)):
        shift = ends[cell] - 1 - stops[cell]
        for place in range(starts[cell], stops[cell]):
            code = codes[u64(place)]
            out[u64(place + shift)] = _SPACE if code in (_LINE_FEED, _RETURN) else code
        out[ends[cell] - 1] = separator


@jit_in_place
def _spell(values: Array, places: int, out: Array, bounds: Array) -> int:
    """Digits come last first, so the codes are filled from their end, and the bounds fall."""
    bounds[0] = at = len(out)
    for cell, value in enumerate(values):
        digits = 0
        while value > 0 or digits <= places:
            if digits == places > 0:
                at -= 1
                out[at] = _POINT
            at, digits = at - 1, digits + 1
            out[at] = _ZERO + value % 10
            value //= 10
        bounds[cell + 1] = at
    return at
