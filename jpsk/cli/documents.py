"""What `segment`, `tag` and `parse` take as one text: a line, a paragraph or a table's cell."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from jpsk.cli.sources import open_sources
from jpsk.cli.streaming import Lines, read_input
from jpsk.cli.table_input import Block, read_table

if TYPE_CHECKING:
    from jpsk.formats.tables.cells import Table
    from jpsk.pipeline import Pipeline
    from jpsk.trees.batch import Batch

_OPTIONS = [
    click.option(
        "--column",
        metavar="NAME",
        help="Read this column of a CSV, TSV or .xlsx file; a number if it has no headings.",
    ),
    click.option("--sheet", metavar="NAME", help="Of a workbook, if several have the column."),
    click.option("--as-lines", is_flag=True, help="Read whole lines even from a table."),
    click.option("--join-lines", is_flag=True, help="Only a blank line ends a paragraph."),
]


def document_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the fields of `Documents` besides `files` and `encoding`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass
class Documents:
    files: tuple[str, ...]
    encoding: str
    column: str | None
    sheet: str | None
    as_lines: bool
    join_lines: bool

    def __post_init__(self) -> None:
        if self.column is None and self.sheet is not None:
            raise click.UsageError("--sheet needs --column")
        if self.column is not None and self.as_lines:
            raise click.UsageError("--column and --as-lines contradict each other")

    def read(self, size: int) -> tuple["Table | None", Iterator[Any]]:
        """A table and its `Block`s; or None, and `Lines`."""
        if self.column is None:
            return None, read_input(
                self.files, self.encoding, size, not self.as_lines, self.join_lines
            )
        return read_table(open_sources(self.files), self.encoding, size, self.column, self.sheet)

    def batches(
        self, pipeline: "Pipeline", table: "Table | None", piece: Lines | Block, split: bool = True
    ) -> Iterator["Batch"]:
        """A document's number is that of its row, or of its first line."""
        if isinstance(piece, Block):
            assert table is not None
            texts = piece.rows.column(table.column).strings()
            return pipeline.batches(texts, split, piece.first, self.join_lines)
        if self.join_lines:
            return _paragraph_batches(pipeline, piece, split)
        return pipeline.batches(piece.text[:-1].split("\n"), split, piece.first)


def _paragraph_batches(pipeline: "Pipeline", lines: Lines, split: bool) -> Iterator["Batch"]:
    texts: list[str] = []
    numbers = [lines.first]
    for is_filled, group in groupby(lines.text[:-1].split("\n"), lambda line: bool(line.strip())):
        for text in ["\n".join(group)] if is_filled else group:
            texts.append(text)
            numbers.append(numbers[-1] + text.count("\n") + 1)
    for batch in pipeline.batches(texts, split, join_lines=True):
        documents = batch.sentences["document"]
        documents[:] = [numbers[document] for document in documents.tolist()]
        yield batch
