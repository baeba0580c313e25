"""Reading an Excel workbook as a stream, through openpyxl."""

import datetime
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

from jpsk.errors import InputError, JpskError, import_extra
from jpsk.formats.tables.cells import Rows, Table, rows_from
from jpsk.formats.tables.headings import HEAD_ROWS, extent, find_column, listed

openpyxl = import_extra("openpyxl", "excel")

_BLOCK = 1 << 15  # characters
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")  # such as the CR of a pasted line break


class Workbook:
    def __init__(self, file: BinaryIO, source: str) -> None:
        self._file, self._source = file, source
        if not file.seekable():
            raise InputError(f"{source}: an Excel workbook cannot be read from a pipe")
        self._book = self._opened(data_only=False)
        self._heads = {
            sheet.title: list(islice(self._rows(sheet.title), HEAD_ROWS))
            for sheet in self._book.worksheets
        }

    def listed(self) -> str:
        if len(self._heads) == 1:
            return listed(*self._heads.values())
        return "; ".join(f"{listed(rows)} in sheet {name!r}" for name, rows in self._heads.items())

    def table(self, column: str, sheet: str | None) -> Table:
        """From the named sheet, or else the only one that has the column."""
        if sheet is not None and sheet not in self._heads:
            names = ", ".join(map(repr, self._heads))
            raise InputError(f"{self._source} has no sheet {sheet!r}; it has {names}")
        layouts = {
            name: layout
            for name, rows in self._heads.items()
            if sheet in (None, name) and (layout := find_column(rows, column))
        }
        if not layouts:
            place = f" in sheet {sheet!r}" if sheet else ""
            raise InputError(
                f"{self._source} has no column {column!r}{place}; it has {self.listed()}"
            )
        if len(layouts) > 1:
            raise InputError(
                f"{self._source} has the column {column!r} in the sheets"
                f" {', '.join(map(repr, layouts))}; choose one with --sheet"
            )
        ((name, layout),) = layouts.items()
        width = max(len(layout.names), *map(len, self._heads[name][layout.first_row :]), 0)
        blocks = self._blocks(name, layout.first_row, width)
        return Table(_padded(layout.names, width), layout.column, "csv", blocks)

    def _blocks(self, sheet: str, first_row: int, width: int) -> Iterator[Rows]:
        cells: list[str] = []
        size = 0
        for number, row in islice(enumerate(self._rows(sheet), 1), first_row, None):
            if len(row) > width:
                raise InputError(f"{self._source}: row {number} has a cell under no heading")
            if row:
                cells += _padded(row, width)
                size += width + sum(map(len, row))
            if size > _BLOCK:
                yield rows_from(cells, width)
                cells, size = [], 0
        if cells:
            yield rows_from(cells, width)

    def _rows(self, sheet: str) -> Iterator[list[str]]:
        """A formula gives its last result. Text that a program saved as a formula has none."""
        results: Iterator[tuple[int, Any]] | None = None  # a second pass, so only if needed
        with self._reporting_damage():
            for number, row in enumerate(_values(self._book[sheet])):
                if any(map(_may_be_formula, row)):
                    results = results or enumerate(_values(self._opened(data_only=True)[sheet]))
                    found = next(values for at, values in results if at == number)
                    row = [a if b is None else b for a, b in zip(row, found, strict=True)]
                cells = list(map(_shown, row))
                yield cells[: len(cells) if cells and cells[-1].strip() else extent(cells)]

    def _opened(self, data_only: bool) -> Any:
        # It warns of styles and extensions that it would lose on saving.
        warnings.filterwarnings("ignore", module="openpyxl")
        with self._reporting_damage():
            return openpyxl.load_workbook(self._file, read_only=True, data_only=data_only)

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except JpskError, MemoryError:
            raise
        except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
            raise InputError(f"{self._source}: not a sound .xlsx workbook ({error})") from None


def _values(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the rows short
    return iter(sheet.iter_rows(values_only=True))


def _may_be_formula(value: object) -> bool:
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _shown(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), value)
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # as many digits as Excel keeps
        case datetime.datetime() if value.time() == datetime.time():
            return str(value.date())
    return str(getattr(value, "text", value))  # an array formula has its text


def _padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))
