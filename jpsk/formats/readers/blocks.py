"""Cutting a stream of lines into the lines of each sentence."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Block(NamedTuple):
    first_line: int  # counted from 1
    lines: list[str]
    complete: bool = True  # false if the input stops in the middle of the sentence


def _trimmed(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        line = line.removeprefix("\ufeff")
        trimmed = line.rstrip(" \t\r\n")
        # In a line of columns, tabs at the end are empty columns.
        yield number, line.rstrip(" \r\n") if "\t" in trimmed else trimmed


def each_line(lines: Iterable[str]) -> Iterator[Block]:
    return (Block(number, [line]) for number, line in _trimmed(lines) if line)


def each_object(lines: Iterable[str]) -> Iterator[Block]:
    """JSON Lines, of which an editor or `jq` may have indented some over many lines."""
    first = 0
    block: list[str] = []
    for number, line in _trimmed(lines):
        if block or line == "{":
            first = first or number
            block.append(line)
            if line == "}":
                yield Block(first, block)
                first, block = 0, []
        elif line:
            yield Block(number, [line])
    if block:
        yield Block(first, block)


def up_to_eos(lines: Iterable[str]) -> Iterator[Block]:
    """Each block comes as soon as its EOS is read, so a pipe is answered at once."""
    first = 0
    block: list[str] = []
    for number, line in _trimmed(lines):
        if line == "EOS":
            yield Block(first or number, block)
            first, block = 0, []
        elif line:
            first = first or number
            block.append(line)
    if block:
        yield Block(first, block, complete=False)


def numbered_words(lines: Iterable[str]) -> Iterator[Block]:
    """CoNLL-U's sentences. They are told by their numbering, so stray blank lines do no harm."""
    first = 0
    block: list[str] = []
    has_words = False
    for number, line in _trimmed(lines):
        if has_words and line.startswith(("#", "1\t", "1-")):
            yield Block(first, block)
            first, block, has_words = 0, [], False
        if line:
            first = first or number
            block.append(line)
            has_words = has_words or not line.startswith(("#", "0.", "1-"))
    if has_words:
        yield Block(first, block)
