"""`-o FILE`, which takes the place of standard output."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import wraps
from os import stat
from os.path import samestat
from pathlib import Path
from typing import Any, BinaryIO, cast

import click

from jpsk.files import atomic_write

_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1
_GZIP_LEVEL = 1  # higher ones are slower than the analysis


def output_option(command: Callable[..., None]) -> Callable[..., None]:
    """Give `-o` to a command that has `files`, `models` and `user_words`."""

    @click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, writable=True, readable=False, allow_dash=True),
        default="-",
        show_default=False,
        help="Write to this file, which appears only once it is complete.",
    )
    @wraps(command)
    def redirected(output: str, **given: Any) -> None:
        if output == "-":
            return command(**given)
        path = Path(output)
        texts = [_STANDARD_INPUT if name == "-" else name for name in given["files"] or ["-"]]
        inputs = [*texts, *given["models"], *filter(None, [given["user_words"]])]
        if path.is_file() and any(_is_same(path, source) for source in inputs):
            raise click.UsageError(f"{path} is an input, so -o will not replace it")
        if _is_same(path, _STANDARD_OUTPUT):
            return command(**given)
        with _opened(path) as file, io.TextIOWrapper(file, "utf-8") as text, redirect_stdout(text):
            return command(**given)

    return redirected


def _is_same(path: Path, other: Path | str | int) -> bool:
    try:
        return samestat(path.stat(), stat(other))  # noqa: PTH116
    except OSError:
        return False


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():  # a device or a pipe must stay one
        with path.open("wb") as device:
            yield device
        return
    with atomic_write(path.resolve()) as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile(path.name, "wb", _GZIP_LEVEL, file) as packed:
                yield cast(BinaryIO, packed)
        else:
            yield file
