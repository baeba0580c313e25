"""What `segment`, `tag` and `parse` write as CSV or TSV. Only they import it, when they do."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from jpsk.cli.streaming import answer_in_order, write
from jpsk.cli.table_input import Block
from jpsk.formats.tables import table_of
from jpsk.formats.tables.cells import Cells, Table, cells_from, cells_of_lines
from jpsk.formats.tables.writing import heading_row, write_rows
from jpsk.segmenter.api import Segmenter
from jpsk.text.strings import BOM
from jpsk.trees.batch import Batch


def word_cells(segmenter: Segmenter, texts: Cells, unit: str, join_lines: bool) -> Cells:
    if join_lines:
        found = segmenter.segment_many(texts.strings(), unit=unit, join_lines=True)
        return cells_from([" ".join(words) for words in found])
    lines, ends = texts.joined("\n")
    firsts = np.append(0, ends)[:-1]
    lines[firsts[lines[firsts] == ord(BOM)]] = ord(" ")
    return cells_of_lines(segmenter.cutter(unit).wakati_codes(lines))


def write_back(
    table: Table,
    blocks: Iterable[Block],
    names: Iterable[str],
    added: Callable[[Block], list[Cells]],
    format: str | None,
    threads: int,
) -> None:
    """Write the table with columns added, by default in the format that it came in."""
    chosen = format or table.format
    write(heading_row(table.names, list(names), chosen))
    answer_in_order(
        blocks, lambda block: write_rows([*block.rows.columns(), *added(block)], chosen), threads
    )


def write_findings[Piece](
    name: str,
    table: Table | None,
    pieces: Iterable[Piece],
    batches: Callable[[Piece], Iterable[Batch]],
    format: str,
    threads: int,
) -> None:
    """Write one of TABLES, after the other columns of the `table` that the text is from."""
    headings, fields_of = table_of(name)
    others = [at for at in range(len(table.names)) if at != table.column] if table else []

    def answer(piece: Piece) -> Iterator[memoryview]:
        for documents, fields in fields_of(batches(piece)):
            columns = [field.cells() for field in fields]
            if isinstance(piece, Block):
                columns[:0] = [piece.rows.column(at).take(documents - piece.first) for at in others]
            yield from write_rows(columns, format)

    names = [table.names[at] for at in others] if table else []
    write(heading_row(names, list(headings), format))
    answer_in_order(pieces, answer, threads)
