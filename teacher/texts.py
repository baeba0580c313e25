"""Reading raw text, one sentence a line."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from jpsk.errors import InputError

_GZIP_MAGIC = b"\x1f\x8b"


def read_lines(paths: Sequence[Path]) -> Iterator[str | None]:
    """The lines of the files without the white space around them. None is a line not in UTF-8."""
    for path in paths:
        with path.open("rb") as file:
            try:
                is_gzipped = file.peek(2).startswith(_GZIP_MAGIC)
                for line in gzip.GzipFile(fileobj=file) if is_gzipped else file:
                    yield _decoded(line)
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise InputError(f"{path}: damaged gzip file ({error})") from error


def _decoded(line: bytes) -> str | None:
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return None
