"""Label raw text with the readings on which Open JTalk and Sudachi agree, as ｜漢字《カンジ》."""

import gzip
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from jpsk.files import atomic_write
from jpsk.grammar.inflection import to_katakana
from jpsk.readings.corpora import AGREED_HEADER, KANA, KANJI, Span
from jpsk.text.lines import read_lines
from jpsk.training.holdout import is_held_out

Reader = Callable[[str], list[tuple[str, str]]]  # a line's words, each with its reading


@cache
def sudachi() -> Reader:
    from sudachipy import Dictionary, SplitMode

    tokenize = Dictionary(dict="core").tokenizer(SplitMode.C).tokenize
    return lambda line: [(word.surface(), word.reading_form()) for word in tokenize(line)]


@cache
def open_jtalk() -> Reader:
    from pyopenjtalk import run_frontend

    return lambda line: [
        (word["string"], word["read"]) for word in run_frontend(line, use_vanilla=True)
    ]


def placed(line: str, words: Iterable[tuple[str, str]]) -> Iterator[Span]:
    """The words that are found in the line. Open JTalk respells numbers, which are then not."""
    at = 0
    for surface, reading in words:
        start = line.find(surface, at) if surface else -1
        if start >= 0 and not any(map(_is_japanese, line[at:start])):
            at = start + len(surface)
            yield Span(start, at, to_katakana(reading))


def _is_japanese(character: str) -> bool:
    return unicodedata.category(character) == "Lo"


def agreed(first: list[Span], second: list[Span]) -> Iterator[Span]:
    """The shortest stretches that both cut out, where they read them alike."""
    cuts = [{cut for span in spans for cut in span[:2]} for spans in (first, second)]
    starting = [{span.start: span for span in spans} for spans in (first, second)]
    for start, end in pairwise(sorted(cuts[0] & cuts[1])):
        one, other = (_joined(spans, start, end) for spans in starting)
        if one == other and KANA.fullmatch(one):
            yield Span(start, end, one)


def _joined(starting: dict[int, Span], start: int, end: int) -> str:
    reading = ""
    while start < end and start in starting:
        reading, start = reading + starting[start].reading, starting[start].end
    return reading if start == end else ""


def labelled(line: str) -> str:
    """IPADIC has no vote, since Open JTalk's dictionary comes from it and shares its errors."""
    parts, at = [], 0
    for start, end, reading in agreed(
        *(list(placed(line, read()(line))) for read in (open_jtalk, sudachi))
    ):
        if KANJI.search(line, start, end):
            parts.append(f"{line[at:start]}｜{line[start:end]}《{reading}》")
            at = end
    return "".join(parts) + line[at:]


def write_agreed(texts: Iterable[Path], output: Path, most: int) -> None:
    """The first `most` lines of each text, less those that are held out or too long."""
    with atomic_write(output) as file, gzip.GzipFile(output.name, "wb", fileobj=file) as rows:
        rows.write(f"{AGREED_HEADER}\n".encode())
        for path in texts:
            for line in read_lines(path, "utf-8")[:most]:
                if not (is_held_out(line) or set(line) & set("｜《》")) and 0 < len(line) < 300:
                    rows.write(f"{labelled(line)}\n".encode())
