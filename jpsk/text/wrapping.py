"""Undoing the line breaks that mail and PDFs put inside paragraphs."""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

_BREAK = re.compile("(\r\n|[\n\r\v\x85\u2028])")
_KANA = re.compile("[ぁ-ヿ]")


def unwrap(text: str) -> tuple[str, list[int]]:
    r"""The text less each break between two filled lines, and where each lost character stood.

    >>> unwrap("読\r\nん\nだ\n\n本")
    ('読んだ\n\n本', [1, 1, 2])
    """
    parts = _BREAK.split(text)
    places: list[int] = []
    size, width = 0, None  # of the line before, once a paragraph has shown Japanese
    for at in range(1, len(parts), 2):
        line, following = parts[at - 1], parts[at + 1]
        size += len(line)
        if line.strip() and following.strip():
            # Lines of one length were cut by counting, whatever stood there.
            if _breaks_at_space(line, following) and len(line) != width:
                parts[at] = " " * len(parts[at])
            else:
                places += [size] * len(parts[at])
                parts[at] = ""
            width = len(line) if width or _KANA.search(line) else None
        else:
            width = None
        size += len(parts[at])
    return "".join(parts), places


def rewrapped(breaks: ArrayLike, starts: NDArray, ends: NDArray) -> tuple[NDArray, NDArray]:
    """Spans of an unwrapped text as spans of the original. None begins or ends with a break."""
    return starts + np.searchsorted(breaks, starts, "right"), ends + np.searchsorted(breaks, ends)


def _breaks_at_space(line: str, following: str) -> bool:
    """English is wrapped between words, and loses the space there."""
    return line.isascii() and " " in line.strip() and line[-1] != " " and following[0].isalpha()
