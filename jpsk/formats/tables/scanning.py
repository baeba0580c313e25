"""The compiled loop that finds the cells of delimited text. Tests hold it to Python's `csv`.

`csv` takes too long for each row beside the segmenter. Arrow's reader refuses short rows, and
silently drops a quotation mark that begins an unquoted cell, or all the rows after it.
"""

from jpsk.jit import Array, i64, inline, jit_in_place, u64

NO_FAULT, UNFINISHED, TOO_WIDE, OPEN_QUOTE, ROWS_IN_QUOTES = range(5)
MAX_CELL = 30_000_000  # characters
_NOT_QUOTED = -1
_QUOTE, _SPACE, _TAB, _LINE_FEED, _RETURN = b'" \t\n\r'
_BOM, _WIDE_SPACE = 0xFEFF, 0x3000


@inline
def _ends_cell(code: int, delimiter: int) -> bool:
    return code == delimiter or (code <= _RETURN and code in (_LINE_FEED, _RETURN))


@inline
def _after_spaces(text: Array, at: int) -> int:
    while at < len(text) and text[at] == _SPACE:
        at += 1
    return at


@inline
def _read_quoted(
    text: Array, at: int, delimiter: int, is_final: bool, out: Array, size: int
) -> tuple[int, int, int]:
    """Copy a cell that is rightly quoted; return where it ends in both arrays, and any fault."""
    opening = _after_spaces(text, at)
    if opening == len(text) or text[opening] != _QUOTE:
        return at, size, _NOT_QUOTED
    place, end, is_closed, spans_cells = opening + 1, size, False, False
    while place < len(text) and not is_closed and end - size <= MAX_CELL:
        code = text[u64(place)]
        place += 1
        if code == _QUOTE:
            is_closed = place == len(text) or text[place] != _QUOTE
            place += not is_closed
        out[u64(end)] = code
        end += not is_closed
        spans_cells |= _ends_cell(code, delimiter)
    place = _after_spaces(text, place)
    if place == len(text) and not is_final:
        return at, size, UNFINISHED
    if is_closed and (place == len(text) or _ends_cell(text[place], delimiter)):
        return place, end, NO_FAULT
    # The mark is the text's own, as is usual in TSV, where many programs quote nothing.
    is_literal = delimiter == _TAB or (is_closed and not spans_cells)
    return at, size, _NOT_QUOTED if is_literal else OPEN_QUOTE


@inline
def _has_whole_rows(codes: Array, start: int, stop: int, width: int) -> bool:
    """Whether a quoted cell of TSV has just the tabs that rows between two stray marks would."""
    tabs = breaks = 0
    for code in codes[start:stop]:
        tabs, breaks = tabs + (code == _TAB), breaks + (code == _LINE_FEED)
    return tabs > 0 and tabs == breaks * (width - 1)


@inline
def _is_blank(codes: Array, start: int, stop: int) -> bool:
    while start < stop and codes[start] in (_SPACE, _TAB, _WIDE_SPACE):
        start += 1
    return start == stop


@jit_in_place
def scan_rows(
    text: Array, delimiter: int, width: int, is_final: bool, out: Array, bounds: Array
) -> tuple[int, int, int]:
    """Fill `out` and `bounds` as in `Rows`, padding short rows and leaving out blank ones.

    Returns the number of cells, where the first row that was not taken begins, and why.
    """
    cells = start = bounds[0] = i64(0)
    while start < len(text) and cells + width < len(bounds):
        at, size, cell = start + (text[start] == _BOM), bounds[cells], 0
        while cell == 0 or (at <= len(text) and text[at - 1] == delimiter):
            at, end, fault = _read_quoted(text, at, delimiter, is_final, out, size)
            if fault == NO_FAULT and delimiter == _TAB and _has_whole_rows(out, size, end, width):
                fault = ROWS_IN_QUOTES
            while fault == _NOT_QUOTED and at < len(text):
                if _ends_cell(text[u64(at)], delimiter):
                    break
                out[u64(end)] = text[u64(at)]
                at, end = at + 1, end + 1
            if fault > NO_FAULT:
                return cells, start, fault
            if at == len(text) and not is_final:
                return cells, start, UNFINISHED
            if cell < width:
                size = bounds[cells + cell + 1] = end
            elif not _is_blank(out, size, end):
                return cells, start, TOO_WIDE
            at, cell = at + 1, cell + 1
        for missing in range(cell, width):
            bounds[cells + missing + 1] = size
        # In a table of one column, "" is how programs write a row whose text is missing.
        if not _is_blank(out, bounds[cells], size) or (width == 1 and text[start] == _QUOTE):
            cells += width
        start = min(at, len(text))
    return cells, start, NO_FAULT
