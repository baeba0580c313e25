"""Writing CSV and TSV that a spreadsheet opens rightly, with no text taken for a formula."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from jpsk.formats.tables import DELIMITERS
from jpsk.formats.tables.cells import Cells, rows_from
from jpsk.jit import Array, i64, inline, inner, jit_in_place, u32, u64
from jpsk.text.strings import BOM
from jpsk.text.utf8 import LONGEST_UTF8, put_ascii, put_bytes, spell

_MOST_AT_ONCE = 1 << 23  # bytes
_QUOTE, _APOSTROPHE, _SPACE, _TAB, _LINE_FEED, _RETURN, _COMMA = b"\"' \t\n\r,"
_PLUS, _MINUS, _ZERO, _NINE, _POINT, _PERCENT, _SMALL_E, _LARGE_E = b"+-09.%eE"
# Japanese Excel takes ＝ for =. These are as `spell` gives them, which leaves ASCII as it is.
_BEGIN_FORMULAS = tuple(int.from_bytes(mark.encode(), "little") for mark in "=+@＝＋－＠")
_NEEDS_QUOTES = 8  # a flag above a character's size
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


def write_rows(columns: Sequence[Cells], format: str) -> Iterator[memoryview]:
    """In pieces of bounded size, as a long cell may be repeated in very many rows."""
    pools = {id(cells.codes): cells.codes for cells in columns}
    bounds = list(accumulate(map(len, pools.values()), initial=0))
    places, delimiter = dict(zip(pools, bounds, strict=False)), ord(DELIMITERS[format])
    spelt, sizes = np.empty(bounds[-1], np.uint32), np.empty(bounds[-1], np.uint8)
    for codes, place in zip(pools.values(), bounds, strict=False):
        _spell_pool(codes, delimiter, spelt[place:], sizes[place:])
    starts, stops = np.empty((2, len(columns), len(columns[0].starts)), np.int64)
    lengths = np.zeros(starts.shape[1], np.int64)
    for cells, its_starts, its_stops in zip(columns, starts, stops, strict=True):
        np.add(cells.starts, places[id(cells.codes)], its_starts, dtype=np.int64)
        np.add(cells.stops, places[id(cells.codes)], its_stops, dtype=np.int64)
        lengths += its_stops - its_starts
    rooms = np.concatenate([[0], np.cumsum(LONGEST_UTF8 * lengths + _AROUND_CELL * len(columns))])
    first = 0
    while first < len(lengths):
        stop = max(int(np.searchsorted(rooms, rooms[first] + _MOST_AT_ONCE)) - 1, first + 1)
        out = np.empty(rooms[stop] - rooms[first], np.uint8)
        size = _put_rows(spelt, sizes, starts, stops, first, stop, delimiter, out)
        yield out[:size].data
        first = stop


@jit_in_place
def _spell_pool(codes: Array, delimiter: int, spelt: Array, sizes: Array) -> None:
    spell(codes, spelt, sizes)
    for place in range(len(codes)):
        code = codes[place]
        ends_row = (code == _LINE_FEED) | (code == _RETURN)
        sizes[place] |= _NEEDS_QUOTES * (ends_row | (code == u32(delimiter)) | (code == _QUOTE))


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


@inner
def _is_formula(spelt: Array, start: int, stop: int) -> bool:
    while start < stop and spelt[start] <= _SPACE:
        start += 1
    if start == stop:
        return False
    first = i64(spelt[start])
    if first == _MINUS or (first == _PLUS and start + 1 < stop):
        return not _is_number(spelt, start + 1, stop)
    return first in _BEGIN_FORMULAS


@inner
def _put_quoted(out: Array, at: int, spelt: Array, sizes: Array, is_formula: bool) -> int:
    at = put_ascii(out, put_ascii(out, at, _QUOTE, True), _APOSTROPHE, is_formula)
    for place in range(len(spelt)):
        at = put_ascii(out, at, _QUOTE, spelt[place] == _QUOTE)
        put_bytes(out, at, spelt[place])
        at += sizes[place] % _NEEDS_QUOTES
    return put_ascii(out, at, _QUOTE, True)


@inline
def _put_cell(out: Array, at: int, spelt: Array, sizes: Array, start: int, stop: int) -> int:
    may_be_formula = start < stop and _MAY_BE_FORMULA[spelt[u64(start)] & u32(0xFF)]
    is_formula = may_be_formula and _is_formula(spelt, start, stop)
    end, place = put_ascii(out, at, _APOSTROPHE, is_formula), start
    while place < stop:
        its_bytes, its_size = spelt[u64(place)], i64(sizes[u64(place)])
        if its_size > _NEEDS_QUOTES:
            return _put_quoted(out, at, spelt[start:stop], sizes[start:stop], is_formula)
        put_bytes(out, end, its_bytes)
        end, place = end + its_size, place + 1
    return end


@jit_in_place
def _put_rows(
    spelt: Array,
    sizes: Array,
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
            at = _put_cell(out, at, spelt, sizes, starts[column, u64(row)], stops[column, u64(row)])
            at = put_ascii(out, at, delimiter, column + 1 < len(starts))
        at = put_ascii(out, at, _RETURN, delimiter != _TAB)
        at = put_ascii(out, at, _LINE_FEED, True)
    return at
