"""Reading input as it arrives, and answering in order, in bounded memory."""

import errno
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from jpsk.cli.sources import Source, open_sources
from jpsk.cli.table_input import table_error
from jpsk.errors import InputError
from jpsk.formats.writer import Output
from jpsk.text.lines import count_lines, located, without_boms

MAX_LINE = 30_000_000  # characters
_MOST_HELD = 1 << 23  # bytes of one answer
_KEPT_MEMORY = 24 << 20


class Lines(NamedTuple):
    text: str  # whole lines, each ending in a line feed
    first: int  # the number of the first, from 0 and on through all the files
    source: str


def read_input(
    files: Sequence[str],
    encoding: str,
    size: int,
    refuse_tables: bool = False,
    paragraphs: bool = False,
) -> Iterator[Lines]:
    """The whole lines, or paragraphs, in each read of up to `size` bytes. None is held back."""
    return _read_sources(open_sources(files), encoding, size, refuse_tables, paragraphs)


def _read_sources(
    sources: Iterable[Source], encoding: str, size: int, refuse_tables: bool, paragraphs: bool
) -> Iterator[Lines]:
    first = 0
    for source in sources:
        texts = _lines_of(source, encoding, size)
        start = ("", 0) if source.is_workbook else next(texts, ("", 0))
        if (refuse_tables or source.is_workbook) and (error := table_error(source, start[0])):
            raise error
        texts = chain([start] if start[0] else [], texts)
        if paragraphs:
            lines = (text for text, _ in texts)
            texts = _counted(_whole(lines, _last_paragraph_end, f"a paragraph of {source.name}"))
        for text, count in texts:
            yield Lines(text, first, source.name)
            first += count


def _counted(texts: Iterable[str]) -> Iterator[tuple[str, int]]:
    return ((text, count_lines(text)) for text in texts)


def _lines_of(source: Source, encoding: str, size: int) -> Iterator[tuple[str, int]]:
    """Whole lines, and how many."""
    count = 0
    with located(source.name, encoding, lambda: count):
        texts = _with_line_feeds(source.texts(encoding, size))
        for text, lines in _counted(_whole(texts, _last_line_end, "a line")):
            yield without_boms(text), lines
            count += lines


def _with_line_feeds(texts: Iterable[str]) -> Iterator[str]:
    follows_return = False
    for text in texts:
        if text:
            text, follows_return = text.removeprefix("\n" * follows_return), text.endswith("\r")
        yield text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _whole(texts: Iterable[str], last_end: Callable[[str], int], name: str) -> Iterator[str]:
    """The same text in pieces that end where a line or a paragraph does."""
    unfinished: list[str] = []
    length = 0
    for text in texts:
        if end := last_end(text):
            yield "".join([*unfinished, text[:end]])
            unfinished, length = [], 0
        unfinished.append(text[end:])
        length += len(text) - end
        if length > MAX_LINE:
            raise InputError(f"{name} may have at most {MAX_LINE:,} characters")
    if rest := "".join(unfinished):
        yield rest.removesuffix("\n") + "\n"


def _last_line_end(text: str) -> int:
    return text.rfind("\n") + 1


def _last_paragraph_end(lines: str) -> int:
    end = len(lines)
    while end and lines[(start := lines.rfind("\n", 0, end - 1) + 1) : end].strip():
        end = start
    return end


def write(output: Output) -> None:
    rest = memoryview(output)
    try:
        while rest:  # an unbuffered stream may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from error
        raise


def answer_in_order[Piece](
    pieces: Iterable[Piece], answer: Callable[[Piece], Iterable[Output]], threads: int
) -> None:
    """Write the answer to each piece as soon as it and all before it are ready."""
    # Freeing one large block makes glibc keep the memory that each answer needs, which it would
    # otherwise hand back to the system and have cleared again.
    bytes(_KEPT_MEMORY)
    if threads == 1:
        for piece in pieces:
            for output in answer(piece):
                write(output)
        return
    answers: queue.Queue[Future[Iterable[Output]] | BaseException | None] = queue.Queue(2 * threads)

    def work(piece: Piece) -> Iterable[Output]:
        """The rest of a huge answer is made while it is written, so as not to be held whole."""
        outputs, ready, size = iter(answer(piece)), [], 0
        for output in outputs:
            ready.append(output)
            size += len(output)
            if size > _MOST_HELD:
                break
        return chain(ready, outputs)

    def feed(pool: ThreadPoolExecutor) -> None:
        try:
            for piece in pieces:
                answers.put(pool.submit(work, piece))
            answers.put(None)
        except Exception as error:
            answers.put(error)

    threading.Thread(target=feed, args=[ThreadPoolExecutor(threads)], daemon=True).start()
    while (ready := answers.get()) is not None:
        if isinstance(ready, BaseException):
            raise ready
        for output in ready.result():
            write(output)
