"""Finding a table's delimiter, its headings and the wanted column, from its first rows."""

import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from jpsk.errors import InputError

HEAD_ROWS, HEAD_SIZE = 100, 1 << 16  # how far the headings are looked for, in rows and characters
_LONGEST_NAME = 30
# Not a number, a sentence, or a phrase that ends in a particle or an inflection.
_LIKE_A_HEADING = re.compile(rf"(?![\d\W]+$)[^。、!?！？]{{,{_LONGEST_NAME}}}(?<![ぁ-ん.])")
_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


class Layout(NamedTuple):
    names: list[str]
    column: int  # the one that holds the text
    first_row: int  # of the data: any titles and the headings come before it


def find_column(rows: list[list[str]], column: str) -> Layout | None:
    """A number names a column of a table that has no headings."""
    width = max(map(len, rows), default=0)
    if column.isdecimal() and 1 <= int(column) <= width:
        return Layout([str(number + 1) for number in range(width)], int(column) - 1, 0)
    key = _key(column)
    candidates = [number for number, row in enumerate(rows) if key in map(_key, row) and any(row)]
    if not candidates:
        return None
    number = _first_full(rows, candidates)
    names = rows[number]
    places = [at for at, name in enumerate(names) if name == column]
    places = places or [at for at, name in enumerate(names) if _key(name) == key]
    if len(places) > 1:
        raise InputError(f"{len(places)} columns are headed {column!r}; rename all but one")
    return Layout(names, places[0], number + 1)


def listed(rows: list[list[str]]) -> str:
    """The likely headings, for a message."""
    filled = [number for number, row in enumerate(rows) if extent(row)]
    if not filled:
        return "no columns"
    names = [name for name in rows[_first_full(rows, filled)] if name.strip()]
    return "the columns " + ", ".join(repr(name[:_LONGEST_NAME]) for name in names)


def extent(row: list[str]) -> int:
    """The length of a row without the blank cells at its end."""
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _first_full(rows: list[list[str]], candidates: list[int]) -> int:
    """A title is shorter than the rows under it."""
    extents = list(map(extent, rows))
    for number in candidates:
        if extents[number] >= median_low([size for size in extents[number + 1 :] if size] or [0]):
            return number
    return candidates[0]


class Head(NamedTuple):
    """The first rows of delimited text."""

    delimiter: str
    rows: list[list[str]]
    starts: list[int]  # where each row begins in the text, and the next would

    def regularity(self) -> int:
        """How many rows share one length above 1."""
        lengths = Counter(len(row) for row in self.rows if len(row) > 1)
        return max(lengths.values(), default=0)


def read_head(text: str, delimiter: str) -> Head:
    stream = io.StringIO(text[:HEAD_SIZE], newline="")
    head = Head(delimiter, [], [0])
    for row in islice(csv.reader(stream, delimiter=delimiter, skipinitialspace=True), HEAD_ROWS):
        head.rows.append(row)
        head.starts.append(stream.tell())
    return head


def read_heads(text: str, usual: str) -> list[Head]:
    """The first rows under each delimiter that may part them, the likeliest first."""
    heads = [read_head(text, delimiter) for delimiter in dict.fromkeys(usual + "\t,;|")]
    heads = [head for head in heads if head.delimiter == usual or head.regularity()]
    return sorted(heads, key=lambda head: -head.regularity())


def is_plainly_csv(lines: str) -> bool:
    """Whether the start of a file that has no telling name is headings over rows of Japanese."""
    names, *rows = [row for row in read_head(lines, ",").rows if row] or [[]]
    return (
        len(names) > 1
        and all(map(_LIKE_A_HEADING.fullmatch, names))
        and all(len(row) == len(names) for row in rows[:-1] or rows)  # the last may be cut short
        and any(_JAPANESE.search(cell) for row in rows for cell in row)
    )
