"""Opening the commands' input files, gzipped or not, and decoding them as they arrive."""

import codecs
import errno
import glob
import io
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from jpsk.errors import InputError
from jpsk.progress import progress
from jpsk.text.lines import refuse_iso_2022

_STANDARD_INPUT = "-"
_GZIP, _ZIP, _OLD_OFFICE = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Source:
    """One open input."""

    def __init__(self, name: str, file: io.BufferedReader, bar: Any) -> None:
        self.name, self.file, self._bar = name, file, bar
        self.suffix = Path(name.lower().removesuffix(".gz")).suffix
        self._start = file.peek(len(_ZIP))
        self.is_workbook = self._start.startswith(_ZIP)
        if self._start.startswith(_OLD_OFFICE):
            raise InputError(f"{name}: save this Office file as .xlsx or CSV, with no password")

    def texts(self, encoding: str, size: int) -> Iterator[str]:
        """The text of each read. All that precedes an undecodable byte comes before the error."""
        decoder = codecs.getincrementaldecoder(encoding)()
        for data in self._reads(size):
            if self._bar is not None:
                self._bar.update(len(data))
            state = decoder.getstate()
            try:
                yield refuse_iso_2022(decoder.decode(data, final=not data))
            except UnicodeDecodeError as error:
                rest = error.object[error.start :]
                decoder.setstate(state)
                yield decoder.decode(data[: -len(rest)])
                raise UnicodeDecodeError(encoding, rest, 0, 1, error.reason) from None

    def _reads(self, size: int) -> Iterator[bytes]:
        """The last is empty. A read returns what a pipe has, without waiting for more."""
        if self._start.startswith(_GZIP):
            yield from _unzipped(self.file, size)
        elif self._start:
            yield from iter(lambda: self.file.read1(size), b"")
        yield b""


def _unzipped(file: io.BufferedReader, size: int) -> Iterator[bytes]:
    import gzip
    import zlib

    try:
        with gzip.open(file) as unzipped:
            yield from iter(lambda: unzipped.read(size), b"")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"damaged gzip file ({error})") from None


def open_sources(files: Sequence[str]) -> Iterator[Source]:
    """Each is open until the next is asked for. A missing file fails at once, before any output."""
    files = list(map(str, files)) or [_STANDARD_INPUT]
    if os.name == "nt":  # where the shell leaves wildcards to the program
        files = [match for name in files for match in sorted(glob.glob(name)) or [name]]  # noqa: PTH207
    if _STANDARD_INPUT in files and sys.stdin is None:
        raise InputError("standard input is closed")
    paths = [Path(name) for name in files if name != _STANDARD_INPUT]
    total = sum(path.stat().st_size for path in paths)
    for path in paths:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    is_known = len(paths) == len(files) and all(path.suffix.lower() != ".gz" for path in paths)
    return _opened(files, total if is_known else None)


def _opened(files: Sequence[str], total: int | None) -> Iterator[Source]:
    # A bar would garble output, or typing, on the same terminal.
    is_typed = _STANDARD_INPUT in files and sys.stdin.isatty()
    shows_bar = sys.stderr.isatty() and not sys.stdout.isatty() and not is_typed
    bar = progress(None, "reading", total=total, unit="B", unit_scale=True) if shows_bar else None
    for name in files:
        is_piped = name == _STANDARD_INPUT
        # Not sys.stdin itself, whose lock a reading thread would hold when the process ends.
        with open(0 if is_piped else name, "rb", closefd=not is_piped) as file:
            yield Source("standard input" if is_piped else name, file, bar)
    if bar is not None:
        bar.close()
