"""Writing CSV and TSV that a spreadsheet opens rightly, with no text taken for a formula."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from jpsk.formats.pieces import Source, encode, encoded_span, source_of
from jpsk.formats.tables import DELIMITERS
from jpsk.formats.tables.cells import Cells, rows_from
from jpsk.jit import Array, i64, inline, jit_in_place, u64
from jpsk.kernel.runs import copy_run
from jpsk.text.codes import code_flags
from jpsk.text.strings import BOM
from jpsk.text.utf8 import LONGEST_UTF8, put_utf8

_MOST_AT_ONCE = 1 << 23  # bytes
_QUOTE, _APOSTROPHE, _SPACE, _TAB, _LINE_FEED, _RETURN, _COMMA = b"\"' \t\n\r,"
_PLUS, _MINUS, _EQUALS, _AT, _ZERO, _NINE, _POINT, _PERCENT, _SMALL_E, _LARGE_E = b"+-=@09.%eE"
_WIDE_SHIFT = 0xFEE0  # Japanese Excel takes ＝ for =
_MAY_BE_FORMULA = np.isin(range(256), [*range(_SPACE + 1), *b"+-=@", "＝".encode()[0]])  # by byte
_AROUND_CELL = 5  # an apostrophe, two quotation marks, and a delimiter or CRLF


def heading_row(own: Sequence[str], added: Sequence[str], format: str) -> bytes:
    """The user's headings and then ours, which give way to theirs."""
    names = list(own)
    for name in added:
        while name in names:
            name = f"jpsk_{name}"
        names.append(name)
    mark = BOM.encode() if format == "csv" else b""  # without which Excel assumes cp932
    return mark + b"".join(write_rows(rows_from(names, len(names)).columns(), format))


@cache
def _needs_quotes(delimiter: int) -> Array:
    return code_flags([delimiter, _QUOTE, _LINE_FEED, _RETURN])


def write_rows(columns: Sequence[Cells], format: str) -> Iterator[memoryview]:
    """In pieces of bounded size, as a long cell may be repeated in very many rows."""
    pools = {id(cells.codes): cells.codes for cells in columns}
    places = dict(zip(pools, np.cumsum([0, *map(len, pools.values())]).tolist(), strict=False))
    codes = np.concatenate(list(pools.values()))
    starts, stops = np.empty((2, len(columns), len(columns[0].starts)), np.int64)
    sizes = np.zeros(starts.shape[1], np.int64)
    for cells, its_starts, its_stops in zip(columns, starts, stops, strict=True):
        np.add(cells.starts, places[id(cells.codes)], its_starts, dtype=np.int64)
        np.add(cells.stops, places[id(cells.codes)], its_stops, dtype=np.int64)
        sizes += its_stops - its_starts
    rooms = np.concatenate([[0], np.cumsum(LONGEST_UTF8 * sizes + _AROUND_CELL * len(columns))])
    first = 0
    delimiter = ord(DELIMITERS[format])
    source = source_of(codes, _needs_quotes(delimiter))
    encode(source)  # once, since the rows repeat much of it
    while first < len(sizes):
        stop = max(int(np.searchsorted(rooms, rooms[first] + _MOST_AT_ONCE)) - 1, first + 1)
        out = np.empty(rooms[stop] - rooms[first], np.uint8)
        size = _put_rows(source, starts, stops, first, stop, delimiter, out)
        yield out[:size].data
        first = stop


@inline
def _is_number(codes: Array, start: int, stop: int) -> bool:
    """Whether what follows a sign is the rest of a number such as -1,200.5, +3% or -1e-05."""
    for place in range(start, stop):
        code, is_exponent = codes[place], codes[place - 1] in (_SMALL_E, _LARGE_E)
        if code in (_SMALL_E, _LARGE_E):  # and no cell's name, as in -E5
            is_right = _ZERO <= codes[place - 1] <= _NINE
        elif code in (_PLUS, _MINUS):
            is_right = is_exponent
        else:
            is_right = _ZERO <= code <= _NINE or code in (_POINT, _COMMA, _PERCENT)
        if not is_right:
            return False
    return True


@inline
def _is_formula(codes: Array, start: int, stop: int) -> bool:
    while start < stop and codes[start] <= _SPACE:
        start += 1
    if start == stop:
        return False
    first = i64(codes[start])
    if first == _MINUS or (first == _PLUS and start + 1 < stop):
        return not _is_number(codes, start + 1, stop)
    return (first if first < _WIDE_SHIFT else first - _WIDE_SHIFT) in (_EQUALS, _PLUS, _MINUS, _AT)


@inline
def _put(out: Array, at: int, byte: int, is_wanted: bool) -> int:
    out[u64(at)] = byte
    return at + is_wanted


@inline
def _put_quoted(out: Array, at: int, codes: Array, is_formula: bool) -> int:
    at = _put(out, _put(out, at, _QUOTE, True), _APOSTROPHE, is_formula)
    for code in codes:
        at = put_utf8(out, _put(out, at, _QUOTE, code == _QUOTE), i64(code))
    return _put(out, at, _QUOTE, True)


@jit_in_place
def _put_rows(
    source: Source,
    starts: Array,
    stops: Array,
    row_start: int,
    row_stop: int,
    delimiter: int,
    out: Array,
) -> int:
    at = i64(0)
    for row in range(row_start, row_stop):
        for column in range(len(starts)):
            start, end = starts[column, row], stops[column, row]
            first, size, needs_quotes = encoded_span(source, start, end)
            may_be_formula = _MAY_BE_FORMULA[source.encoded[u64(first)]]
            is_formula = may_be_formula and _is_formula(source.codes, start, end)
            if needs_quotes:
                at = _put_quoted(out, at, source.codes[start:end], is_formula)
            else:
                at = _put(out, at, _APOSTROPHE, is_formula)
                at = copy_run(out, at, source.encoded, first, size)
            at = _put(out, at, delimiter, column + 1 < len(starts))
        at = _put(out, at, _RETURN, delimiter != _TAB)
        at = _put(out, at, _LINE_FEED, True)
    return at
