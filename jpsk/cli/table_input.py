"""Reading the commands' input as one table, and refusing a table where lines were expected."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from jpsk.cli.sources import Source
from jpsk.errors import InputError
from jpsk.formats.tables import SUFFIXES
from jpsk.text.lines import count_lines, located

if TYPE_CHECKING:
    from jpsk.formats.tables.cells import Rows, Table


class Block(NamedTuple):
    rows: "Rows"
    first: int  # the number of its first row, from 0 and on through all the files


def read_table(
    sources: Iterator[Source], encoding: str, size: int, column: str, sheet: str | None
) -> tuple["Table", Iterator[Block]]:
    """The first file's table, and the rows of all the files, which must have its headings."""
    tables = ((source, _table(source, encoding, size, column, sheet)) for source in sources)
    first_source, first_table = next(tables)

    def blocks() -> Iterator[Block]:
        first = 0
        for source, table in chain([(first_source, first_table)], tables):
            if table.names != first_table.names:
                raise InputError(f"{source.name} has other headings than {first_source.name}")
            for rows in table.blocks:
                yield Block(rows, first)
                first += rows.height

    return first_table, blocks()


def _table(source: Source, encoding: str, size: int, column: str, sheet: str | None) -> "Table":
    if source.is_workbook:
        from jpsk.formats.tables.workbooks import Workbook

        return Workbook(source.file, source.name).table(column, sheet)
    if sheet is not None:
        raise InputError(f"{source.name} is no Excel workbook, so --sheet does not apply")
    from jpsk.formats.tables.delimited import read_delimited

    return read_delimited(_texts(source, encoding, size), source.name, column, _usual(source))


def _texts(source: Source, encoding: str, size: int) -> Iterator[str]:
    lines = 0
    with located(source.name, encoding, lambda: lines):
        for text in source.texts(encoding, size):
            yield text
            lines += count_lines(text)


def _usual(source: Source) -> str:
    return "\t" if source.suffix in (".tsv", ".txt") else ","


def table_error(source: Source, lines: str = "") -> InputError | None:
    """What to say of a workbook, or of text that begins with these lines if it is a table."""
    if source.is_workbook:
        from jpsk.formats.tables.workbooks import Workbook

        columns = Workbook(source.file, source.name).listed()
        return InputError(f"{source.name} has {columns}; name the text's with --column")
    if source.suffix not in SUFFIXES and "," not in lines.partition("\n")[0]:
        return None
    from jpsk.formats.tables.headings import is_plainly_csv, listed, read_heads

    if source.suffix not in SUFFIXES and not is_plainly_csv(lines):
        return None
    return InputError(
        f"{source.name} is a table with {listed(read_heads(lines, _usual(source))[0].rows)};"
        " name the text's with --column (by its number if those are no headings),"
        " or read whole lines with --as-lines"
    )
