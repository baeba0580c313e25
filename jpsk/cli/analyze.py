"""`jpsk segment`, `jpsk tag` and `jpsk parse`."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jpsk.cli import options
from jpsk.cli.streaming import Lines, answer_in_order, read_input, write
from jpsk.formats import FORMATS, Writer
from jpsk.lexicon.word_lists import read_user_words

if TYPE_CHECKING:
    from jpsk.pipeline import Pipeline
    from jpsk.trees.batch import Batch

_CABOCHA_FORMATS = {"0": "tree", "1": "cabocha", "2": "cabocha-both"}
_SEGMENT_READ, _PARSE_READ = 3 << 17, 3 << 15  # bytes


@click.command()
@options.files
@options.model
@options.encoding
@options.user_words
@options.threads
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

    _write_batches(pieces, Pipeline("tagger", models, words, tokenizer), True, format, threads)


@click.command()
@options.files
@click.option(
    "-f",
    "--format",
    type=click.Choice([*FORMATS, *_CABOCHA_FORMATS], case_sensitive=False),
    default="tree",
    help="0, 1 and 2 are CaboCha's names for tree, cabocha and both.",
)
@click.option(
    "-I",
    "--input-layer",
    type=click.IntRange(0, 2),
    default=0,
    help="As in CaboCha: 0 is raw text, 1 is MeCab's output, and 2 has bunsetsu too.",
)
@click.option("--no-split", is_flag=True, help="Make one tree of each line.")
@options.model
@options.encoding
@options.user_words
@options.threads
@options.tokenizer
def parse(
    files: tuple[str, ...],
    format: str,
    input_layer: int,
    no_split: bool,
    models: tuple[Path, ...],
    encoding: str,
    user_words: Path | None,
    threads: int,
    tokenizer: str | None,
) -> None:
    """Find bunsetsu and their dependencies. With no FILE, read standard input."""
    if input_layer and (user_words or tokenizer):
        raise click.UsageError("--user-words and --tokenizer apply to raw text only (-I0)")
    pieces = read_input(files, encoding, _PARSE_READ)
    words = read_user_words(user_words, encoding) if user_words else []
    from jpsk.pipeline import Pipeline

    pipeline = Pipeline("parser", models, words, tokenizer)
    format = _CABOCHA_FORMATS.get(format, format)
    if input_layer and set(pipeline.given) - {"parser"}:
        raise click.UsageError("a segmenter or tagger model applies to raw text only (-I0)")
    if input_layer == 0:
        _write_batches(pieces, pipeline, not no_split, format, threads)
        return
    writer = Writer(format)
    write(writer.header())
    for batch in _parse_layer(pipeline, pieces, input_layer):
        write(writer.write(batch))
    write(writer.footer())


def _write_batches(
    pieces: Iterable[Lines],
    pipeline: "Pipeline",
    split: bool,
    format: str,
    threads: int,
) -> None:
    writer = Writer(format)

    def answer(lines: Lines) -> Iterator[bytes]:
        return map(writer.write, pipeline.batches(lines.text[:-1].split("\n"), split, lines.first))

    write(writer.header())
    answer_in_order(pieces, answer, threads)
    write(writer.footer())


def _parse_layer(pipeline: "Pipeline", pieces: Iterable[Lines], layer: int) -> Iterator["Batch"]:
    from jpsk.formats.ipadic import with_unidic_tags
    from jpsk.formats.layers import read_chunked, read_tagged

    unread: deque[str] = deque()
    done = 0

    def lines_of(pieces: Iterable[Lines]) -> Iterator[str]:
        for piece in pieces:
            unread.extend(piece.text[:-1].split("\n"))
            while unread:
                yield unread.popleft()

    def parsed(sentences: list[Any]) -> "Batch":
        nonlocal done
        known = list(map(with_unidic_tags, sentences)) if pipeline.reads_raw_text else sentences
        batch = pipeline.parse_given(known, keep_bunsetsu=layer == 2, shown=sentences)
        batch.sentences["document"] += done
        done += len(sentences)
        return batch

    for source, pieces_of_file in groupby(pieces, lambda piece: piece.source):
        waiting = []
        for sentence in (read_tagged, read_chunked)[layer - 1](lines_of(pieces_of_file), source):
            waiting.append(sentence)
            if len(waiting) == 500 or not unread:  # a pipe may be waiting for the answer
                yield parsed(waiting)
                waiting = []
        if waiting:
            yield parsed(waiting)
