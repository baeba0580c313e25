"""`jpsk segment`, `jpsk tag` and `jpsk parse`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jpsk.cli import options
from jpsk.cli.streaming import Lines, answer_in_order, read_input, write
from jpsk.formats import FORMATS, Writer
from jpsk.lexicon.word_lists import read_user_words

if TYPE_CHECKING:
    from jpsk.parser.api import Parser
    from jpsk.trees.forest import Forest

_CABOCHA_FORMATS = {"0": "tree", "1": "cabocha", "2": "cabocha-both"}
_SEGMENT_READ, _PARSE_READ = 3 << 17, 3 << 15  # bytes


@click.command()
@options.files
@options.model
@options.encoding
@options.user_words
@options.threads
def segment(
    files: tuple[str, ...], model: Path | None, encoding: str, user_words: Path | None, threads: int
) -> None:
    """Put spaces between words, line for line. With no FILE, read standard input."""
    pieces = read_input(files, encoding, _SEGMENT_READ)
    words = read_user_words(user_words, encoding) if user_words else []
    from jpsk.segmenter.api import Segmenter

    segmenter = Segmenter(model, words)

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
    model: Path | None,
    encoding: str,
    user_words: Path | None,
    threads: int,
    tokenizer: str | None,
) -> None:
    """Give each word its part of speech, base form and reading, without parsing."""
    pieces = read_input(files, encoding, _PARSE_READ)
    words = read_user_words(user_words, encoding) if user_words else []
    from jpsk.tagger.api import Tagger

    _write_forests(pieces, Tagger(model, words, tokenizer or "jpsk").forests, True, format, threads)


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
    model: Path | None,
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
    from jpsk.parser.api import Parser

    parser, format = Parser(model, words, tokenizer), _CABOCHA_FORMATS.get(format, format)
    if input_layer == 0:
        _write_forests(pieces, parser.forests, not no_split, format, threads)
        return
    writer = Writer(format)
    write(writer.header())
    for forest in _parse_layer(parser, pieces, input_layer):
        write(writer.write(forest))
    write(writer.footer())


def _write_forests(
    pieces: Iterable[Lines],
    forests: Callable[[list[str], bool, int], Iterable["Forest"]],
    split: bool,
    format: str,
    threads: int,
) -> None:
    writer = Writer(format)

    def answer(lines: Lines) -> Iterator[bytes]:
        return map(writer.write, forests(lines.text[:-1].split("\n"), split, lines.first))

    write(writer.header())
    answer_in_order(pieces, answer, threads)
    write(writer.footer())


def _parse_layer(parser: "Parser", pieces: Iterable[Lines], layer: int) -> Iterator["Forest"]:
    from jpsk.formats.ipadic import with_unidic_tags
    from jpsk.formats.layers import read_chunked, read_tagged

    unread: deque[str] = deque()
    done = 0

    def lines_of(pieces: Iterable[Lines]) -> Iterator[str]:
        for piece in pieces:
            unread.extend(piece.text[:-1].split("\n"))
            while unread:
                yield unread.popleft()

    def parsed(batch: list[Any]) -> "Forest":
        nonlocal done
        known = batch if parser.model.tokens == "gold" else list(map(with_unidic_tags, batch))
        forest = parser.parse_tagged(known, keep_bunsetsu=layer == 2, shown=batch)
        forest.sentences["document"] += done
        done += len(batch)
        return forest

    for source, pieces_of_file in groupby(pieces, lambda piece: piece.source):
        batch = []
        for sentence in (read_tagged, read_chunked)[layer - 1](lines_of(pieces_of_file), source):
            batch.append(sentence)
            if len(batch) == 500 or not unread:  # a pipe may be waiting for the answer
                yield parsed(batch)
                batch = []
        if batch:
            yield parsed(batch)
