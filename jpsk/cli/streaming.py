"""Reading input as it arrives, and answering in order, in bounded memory."""

import codecs
import errno
import glob
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from jpsk.errors import InputError
from jpsk.progress import progress
from jpsk.text.lines import undecodable
from jpsk.text.strings import BOM

MAX_LINE = 30_000_000  # characters
_STANDARD_INPUT = "-"


class Lines(NamedTuple):
    text: str  # whole lines, each ending in a line feed
    first: int  # the number of the first, from 0 and on through all the files
    source: str


def read_input(files: Sequence[str], encoding: str, size: int) -> Iterator[Lines]:
    """The whole lines in each read of up to `size` bytes. A pipe's are not held back."""
    files = files or [_STANDARD_INPUT]
    if os.name == "nt":  # where the shell leaves wildcards to the program
        files = [match for name in files for match in sorted(glob.glob(name)) or [name]]  # noqa: PTH207
    paths = [Path(name) for name in files if name != _STANDARD_INPUT]
    total = sum(path.stat().st_size for path in paths)  # so a missing file fails before any output
    for path in paths:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    return _read_files(files, encoding, size, total if len(paths) == len(files) else None)


def _read_files(
    files: Sequence[str], encoding: str, size: int, total: int | None
) -> Iterator[Lines]:
    # A bar would garble output, or typing, on the same terminal.
    shows_bar = (
        sys.stderr.isatty() and not sys.stdout.isatty() and (total or not sys.stdin.isatty())
    )
    bar = progress(None, "reading", total=total, unit="B", unit_scale=True) if shows_bar else None
    first = 0
    for name in files:
        is_piped = name == _STANDARD_INPUT
        source, first_in_file = "standard input" if is_piped else name, first
        # Unbuffered, a read returns what a pipe has, and holds no lock when the process ends.
        with open(0 if is_piped else name, "rb", buffering=0, closefd=not is_piped) as file:
            try:
                for text in _whole_lines(_decoded(file, encoding, size, bar)):
                    yield Lines(_without_boms(text), first, source)
                    first += text.count("\n")
            except UnicodeDecodeError as error:
                raise undecodable(source, error, encoding, first - first_in_file) from None
            except (UnicodeError, InputError) as error:
                raise InputError(f"{source}:{first - first_in_file + 1}: {error}") from None
    if bar is not None:
        bar.close()


def _without_boms(lines: str) -> str:
    """Joining files leaves their BOMs at the starts of lines."""
    return lines.removeprefix(BOM).replace("\n" + BOM, "\n") if BOM in lines else lines


def _decoded(file: Any, encoding: str, size: int, bar: Any) -> Iterator[str]:
    """The text of each read. All that precedes an undecodable byte comes before the error."""
    decoder = codecs.getincrementaldecoder(encoding)()
    while True:
        data, state = file.read(size), decoder.getstate()
        if bar is not None:
            bar.update(len(data))
        try:
            yield decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            rest = error.object[error.start :]
            decoder.setstate(state)
            yield decoder.decode(data[: -len(rest)])
            raise UnicodeDecodeError(encoding, rest, 0, 1, error.reason) from None
        if not data:
            return


def _whole_lines(texts: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    length, follows_return = 0, False
    for text in texts:
        if text:
            text, follows_return = text.removeprefix("\n" * follows_return), text.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        end = text.rfind("\n") + 1
        if end:
            yield "".join([*unfinished, text[:end]])
            unfinished, length = [], 0
        unfinished.append(text[end:])
        length += len(text) - end
        if length > MAX_LINE:
            raise InputError(f"a line may have at most {MAX_LINE:,} characters")
    if rest := "".join(unfinished):
        yield rest + "\n"


def write(output: bytes) -> None:
    rest = memoryview(output)
    try:
        while rest:  # an unbuffered stream may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from error
        raise


def answer_in_order(
    pieces: Iterable[Lines], answer: Callable[[Lines], Iterable[bytes]], threads: int
) -> None:
    """Write the answer to each piece as soon as it and all before it are ready."""
    if threads == 1:
        for piece in pieces:
            for output in answer(piece):
                write(output)
        return
    answers: queue.Queue[Future[Iterable[bytes]] | BaseException | None] = queue.Queue(2 * threads)

    def work(piece: Lines) -> Iterable[bytes]:
        # The answer to a huge line is made while it is written, so as not to be held whole.
        return answer(piece) if len(piece.text) > 1 << 19 else list(answer(piece))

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
