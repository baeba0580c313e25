"""Cutting a caller's text into pieces that are worked on one at a time."""

from collections.abc import Iterable, Iterator

BOM = "\ufeff"
PIECE = 1 << 16  # characters; small enough for a piece's arrays to stay in the processor's cache


def checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return text


def without_bom(text: str) -> str:
    """The same text at the same offsets, with a leading BOM turned into white space."""
    return " " + text[1:] if checked(text).startswith(BOM) else text


def whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Pieces that end at a line's end, each with its offset."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + PIECE) + 1 or len(text)
        yield start, text[start:stop]
        start = stop


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """Lists of texts that come to about one piece. A longer text has a list to itself."""
    if isinstance(texts, str):
        raise TypeError("texts must be a list of strings, not one string")
    batch: list[str] = []
    size = 0
    for text in texts:
        size += len(checked(text)) + 1
        if size > PIECE and batch:
            yield batch
            batch, size = [], len(text) + 1
        batch.append(text)
    if batch:
        yield batch
