"""`jpsk segment`, `jpsk tag` and `jpsk parse`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jpsk.cli import cabocha_options, options
from jpsk.cli.cabocha_input import layer_batches
from jpsk.cli.choices import asked_format, check_models, check_unit
from jpsk.cli.documents import Documents, document_options
from jpsk.cli.output_file import output_option
from jpsk.cli.streaming import Lines, answer_in_order, write
from jpsk.formats import FORMATS, Writer, writing
from jpsk.formats.line_writer import OUTPUT_DEP, LineWriter
from jpsk.formats.tables import DELIMITERS, TABLES
from jpsk.formats.writer import TOKEN_FORMATS
from jpsk.lexicon.word_lists import read_user_words

if TYPE_CHECKING:
    from jpsk.trees.batch import Batch

_SEGMENT_READ, _PARSE_READ = 3 << 17, 5 << 15  # bytes


@click.command()
@options.files
@click.option(
    "-f",
    "--format",
    type=click.Choice([*DELIMITERS]),
    help="Of the table that --column writes back.  [default: as it came]",
)
@options.unit
@document_options
@options.model
@options.encoding
@options.user_words
@options.threads
@output_option
def segment(
    format: str | None,
    unit: str,
    models: tuple[Path, ...],
    user_words: Path | None,
    threads: int,
    **reading: Any,
) -> None:
    """Put spaces between words, line for line. With no FILE, read standard input."""
    documents = Documents(**reading)
    format, join_lines = _format_of_words(documents), documents.join_lines
    table, pieces = documents.read(_SEGMENT_READ)
    words = read_user_words(user_words, documents.encoding) if user_words else []
    from jpsk.pipeline import whole_lines
    from jpsk.segmenter.api import Segmenter
    from jpsk.text.codes import to_codes
    from jpsk.text.utf8 import to_utf8
    from jpsk.text.wrapping import unwrap

    segmenter = Segmenter(models, words)
    check_models(segmenter.pipeline, unit)
    if table:
        from jpsk.cli.table_output import word_cells, write_back

        def added(block: Any) -> list[Any]:
            return [word_cells(segmenter, block.rows.column(table.column), unit, join_lines)]

        return write_back(table, pieces, ["words"], added, format, threads)

    cutter = segmenter.cutter(unit)

    def answer(lines: Lines) -> Iterator[memoryview]:
        text = unwrap(lines.text)[0] if join_lines else lines.text
        return (to_utf8(cutter.wakati_codes(to_codes(piece))) for _, piece in whole_lines(text))

    answer_in_order(pieces, answer, threads)


@click.command()
@options.files
@click.option(
    "-f",
    "--format",
    type=click.Choice([*TOKEN_FORMATS, *DELIMITERS]),
    help="yomi is the text in katakana, and ruby a page with furigana.  [default: by the name of"
    " the -o file; else mecab, or with --column the table as it came]",
)
@options.unit
@document_options
@options.model
@options.encoding
@options.user_words
@options.threads
@options.tokenizer
@output_option
def tag(
    format: str | None,
    unit: str,
    models: tuple[Path, ...],
    user_words: Path | None,
    threads: int,
    tokenizer: str | None,
    **reading: Any,
) -> None:
    """Give each word its part of speech, base form, reading and lemma, without parsing."""
    documents = Documents(**reading)
    format = _format_of_words(documents, *TOKEN_FORMATS)
    check_unit(unit, format or "mecab")
    table, pieces = documents.read(_PARSE_READ)
    words = read_user_words(user_words, documents.encoding) if user_words else []
    from jpsk.pipeline import Pipeline
    from jpsk.trees.units import in_long_units

    pipeline = Pipeline("tagger", models, words, tokenizer)
    check_models(pipeline, unit)

    def batches(piece: Any) -> Iterable["Batch"]:
        tagged = documents.batches(pipeline, table, piece)
        return map(in_long_units, tagged) if unit == "long" else tagged

    if table and format in (None, *DELIMITERS):
        from jpsk.cli.table_output import write_back
        from jpsk.formats.tables.tokens import TOKEN_COLUMNS, token_columns

        return write_back(
            table, pieces, TOKEN_COLUMNS, lambda rows: token_columns(batches(rows)), format, threads
        )
    _write_batches(pieces, batches, Writer(format or "mecab"), threads)


@click.command()
@options.files
@cabocha_options.format_option(*DELIMITERS)
@cabocha_options.layer_options
@click.option("--no-split", is_flag=True, help="Parse each line as one sentence.")
@click.option(
    "--table",
    "rows",
    type=click.Choice([*TABLES]),
    help="What the rows of CSV or TSV are.  [default: dependencies]",
)
@click.option(
    "--least-sure",
    type=click.IntRange(1),
    metavar="N",
    help="Write only the N sentences that are most worth correcting, for `jpsk adapt`.",
)
@options.layers
@options.unit
@document_options
@options.model
@options.encoding
@options.user_words
@options.threads
@options.tokenizer
@output_option
def parse(
    format: str,
    input_layer: int,
    output_layer: int,
    no_split: bool,
    rows: str | None,
    least_sure: int | None,
    layers: tuple[str, ...],
    unit: str,
    models: tuple[Path, ...],
    user_words: Path | None,
    threads: int,
    tokenizer: str | None,
    **reading: Any,
) -> None:
    """Find bunsetsu and their dependencies. With no FILE, read standard input."""
    documents = Documents(**reading)
    usual = "csv" if rows else "jsonl" if layers else "cabocha" if unit == "long" else format
    format = asked_format([*FORMATS, *DELIMITERS]) or usual
    writer = cabocha_options.writer_for(format, output_layer)
    if rows and writer:
        raise click.UsageError(f"--table writes CSV or TSV, not {format}; JSON Lines has --with")
    if least_sure and (not writer or output_layer != OUTPUT_DEP):
        raise click.UsageError("--least-sure writes whole trees, in a format such as -f cabocha")
    if least_sure and unit == "long":
        raise click.UsageError("--least-sure is for `jpsk adapt`, which learns no long units")
    if layers and format != "jsonl":
        raise click.UsageError(
            f"--with adds to jsonl, not to {format}; CSV and TSV have --table, and CaboCha's"
            " formats -n1"
        )
    rows = rows or "dependencies"
    check_unit(unit, writer.format if writer else rows)
    if input_layer and (documents.column is not None or documents.join_lines):
        raise click.UsageError("--column and --join-lines apply to raw text only (-I0)")
    documents.as_lines |= input_layer > 0
    table, pieces = documents.read(_PARSE_READ)
    words = read_user_words(user_words, documents.encoding) if user_words else []
    pipeline = cabocha_options.pipeline_for(input_layer, output_layer, models, words, tokenizer)
    check_models(pipeline, unit, writer or rows, layers)
    batches: Callable[[Any], Iterable[Batch]]
    if input_layer:
        pieces, threads = layer_batches(pipeline, pieces, input_layer), 1
        batches = lambda batch: [batch]  # noqa: E731
    else:
        batches = partial(documents.batches, pipeline, table, split=not no_split)
    if least_sure:
        from jpsk.adapting import choosing

        chosen = choosing.least_sure(chain.from_iterable(map(batches, pieces)), least_sure)
        if isinstance(writer, LineWriter):  # which would join the sentences of a line
            chosen.sentences["document"] = range(len(chosen.sentences))
        pieces, batches = iter([chosen][: len(chosen.sentences)]), lambda batch: [batch]
    if writer:
        return _write_batches(pieces, batches, writer, threads, unit, layers)
    from jpsk.cli.table_output import write_findings

    write_findings(rows, table, pieces, batches, format, threads)


def _format_of_words(documents: Documents, *offered: str) -> str | None:
    format = asked_format([*offered, *DELIMITERS])
    if format in DELIMITERS and documents.column is None:
        raise click.UsageError(f"{format} output is a table written back, so it needs --column")
    return format


def _write_batches(
    pieces: Iterable[Any],
    batches: Callable[[Any], Iterable["Batch"]],
    writer: Writer,
    threads: int,
    unit: str = "short",
    layers: tuple[str, ...] = (),
) -> None:
    write_all = writing(writer, unit, layers)
    write(writer.header())
    answer_in_order(pieces, lambda piece: write_all(batches(piece)), threads)
    write(writer.footer())
