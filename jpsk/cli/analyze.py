"""`jpsk segment`, `jpsk tag` and `jpsk parse`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jpsk.cli import cabocha_options, options
from jpsk.cli.cabocha_input import layer_batches
from jpsk.cli.output_file import output_option
from jpsk.cli.streaming import Lines, answer_in_order, read_input, write
from jpsk.formats import Writer
from jpsk.lexicon.word_lists import read_user_words

if TYPE_CHECKING:
    from jpsk.pipeline import Pipeline

_SEGMENT_READ, _PARSE_READ = 3 << 17, 3 << 15  # bytes


@click.command()
@options.files
@options.model
@options.encoding
@options.user_words
@options.threads
@output_option
def segment(
    files: tuple[str, ...],
    models: tuple[Path, ...],
    encoding: str,
    user_words: Path | None,
    threads: int,
) -> None:
    """Put spaces between words, line for line. With no FILE, read standard input."""
    pieces = read_input(files, encoding, _SEGMENT_READ)
    words = read_user_words(user_words, encoding) if user_words else []
    from jpsk.segmenter.api import Segmenter

    segmenter = Segmenter(models, words)

    def answer(lines: Lines) -> Iterator[bytes]:
        yield segmenter.wakati(lines.text).encode(errors="backslashreplace")

    answer_in_order(pieces, answer, threads)


@click.command()
@options.files
@click.option("-f", "--format", type=click.Choice(["mecab", "jsonl"]), default="mecab")
@options.model
@options.encoding
@options.user_words
@options.threads
@options.tokenizer
@output_option
def tag(
    files: tuple[str, ...],
    format: str,
    models: tuple[Path, ...],
    encoding: str,
    user_words: Path | None,
    threads: int,
    tokenizer: str | None,
) -> None:
    """Give each word its part of speech, base form and reading, without parsing."""
    pieces = read_input(files, encoding, _PARSE_READ)
    words = read_user_words(user_words, encoding) if user_words else []
    from jpsk.pipeline import Pipeline

    pipeline = Pipeline("tagger", models, words, tokenizer)
    _write_batches(pieces, pipeline, True, Writer(format), threads)


@click.command()
@options.files
@cabocha_options.format_option()
@cabocha_options.layer_options
@click.option("--no-split", is_flag=True, help="Parse each line as one sentence.")
@options.model
@options.encoding
@options.user_words
@options.threads
@options.tokenizer
@output_option
def parse(
    files: tuple[str, ...],
    format: str,
    input_layer: int,
    output_layer: int,
    no_split: bool,
    models: tuple[Path, ...],
    encoding: str,
    user_words: Path | None,
    threads: int,
    tokenizer: str | None,
) -> None:
    """Find bunsetsu and their dependencies. With no FILE, read standard input."""
    writer = cabocha_options.writer_for(format, output_layer)
    pieces = read_input(files, encoding, _PARSE_READ)
    words = read_user_words(user_words, encoding) if user_words else []
    pipeline = cabocha_options.pipeline_for(input_layer, output_layer, models, words, tokenizer)
    if input_layer == 0:
        _write_batches(pieces, pipeline, not no_split, writer, threads)
        return
    write(writer.header())
    for batch in layer_batches(pipeline, pieces, input_layer):
        write(writer.write(batch))
    write(writer.footer())


def _write_batches(
    pieces: Iterable[Lines],
    pipeline: "Pipeline",
    split: bool,
    writer: Writer,
    threads: int,
) -> None:
    def answer(lines: Lines) -> Iterator[bytes]:
        return writer.write_all(pipeline.batches(lines.text[:-1].split("\n"), split, lines.first))

    write(writer.header())
    answer_in_order(pieces, answer, threads)
    write(writer.footer())
