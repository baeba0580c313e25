"""Setting sentences aside, to calibrate on and to be scored on."""

import zlib
from collections.abc import Sequence

_RUN, _EVERY = 10, 20  # neighbours go together, as they often share a document


def with_dev[Item](train: Sequence[Item], dev: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """The training and dev sets. Given no dev set, one twentieth of a large corpus becomes it."""
    if dev:
        return list(train), list(dev)
    parts: tuple[list[Item], list[Item]] = [], []
    for index, item in enumerate(train):
        parts[index // _RUN % _EVERY == _EVERY - 1].append(item)
    return parts


def is_held_out(sentence: str) -> bool:
    """Whether the bundled models leave a sentence of raw text unseen, as they do one in fifty."""
    return zlib.crc32(sentence.encode(errors="replace")) % 50 == 0
