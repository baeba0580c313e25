"""Reading CSV and TSV as a stream."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.tables import scanning
from jpsk.formats.tables.cells import Rows, Table
from jpsk.formats.tables.headings import HEAD_SIZE, find_column, listed, read_heads
from jpsk.text.codes import to_codes
from jpsk.text.lines import count_lines, line_end
from jpsk.text.strings import BOM

_FAULTS = {
    scanning.TOO_WIDE: "this row has more cells than there are headings ({width}); a cell with"
    " {delimiter!r} in it needs quotation marks, and every column a heading",
    scanning.OPEN_QUOTE: 'a quoted cell in this row does not end; a " inside one is written ""',
    scanning.ROWS_IN_QUOTES: 'a " in this row and one further down enclose what look like whole'
    " rows; save the table as CSV, or quote the cells that have the marks",
    scanning.UNFINISHED: f"a cell may have at most {scanning.MAX_CELL:,} characters",
}


def read_delimited(texts: Iterator[str], source: str, column: str, usual: str) -> Table:
    """`texts` are the file's text in pieces of any size, and `usual` its likely delimiter."""
    start = ""
    while len(start) < HEAD_SIZE and (text := next(texts, None)) is not None:
        start += text
    start = start.removeprefix(BOM)
    heads = read_heads(start, usual)
    for head in heads:
        if layout := find_column(head.rows, column):
            place = head.starts[layout.first_row]
            rest, line = chain([start[place:]], texts), count_lines(start[:place]) + 1
            blocks = _blocks(rest, head.delimiter, len(layout.names), source, line)
            format = "tsv" if head.delimiter == "\t" else "csv"
            return Table(layout.names, layout.column, format, blocks)
    raise InputError(f"{source} has no column {column!r}; it has {listed(heads[0].rows)}")


def _blocks(
    texts: Iterator[str], delimiter: str, width: int, source: str, line: int
) -> Iterator[Rows]:
    unread, scanned = "", 0
    for text in chain(texts, [None]):
        unread += text or ""
        if text is not None and len(unread) < 2 * scanned:
            continue  # or a huge row would be scanned again after every read
        fault = scanning.NO_FAULT
        while unread and fault == scanning.NO_FAULT:
            codes, out = to_codes(unread), np.empty(len(unread), np.uint32)
            bounds = np.empty(len(unread) + width + 1, np.int64)
            cells, taken, fault = scanning.scan_rows(
                codes, ord(delimiter), width, text is None, out, bounds
            )
            if cells:
                yield Rows(out[: bounds[cells]], bounds[: cells + 1], width)
            line += int(np.count_nonzero(codes[:taken] == ord(line_end(unread))))
            unread = unread[taken:]
        scanned = len(unread)
        if fault > scanning.UNFINISHED or scanned > 2 * scanning.MAX_CELL:
            cause = _FAULTS[fault].format(width=width, delimiter=delimiter)
            raise InputError(f"{source}:{line}: {cause}")
