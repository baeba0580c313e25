"""KyTea's partial annotation, which has a mark between each two characters.

    蔵-前-堂/名詞/くらまえどう|で 買 っ た

`|` is a cut, `-` is none, and a space or `?` leaves it open. Tags follow a word's last character.
"""

import re

from jpsk.formats.readers.draft import Draft, bad_line
from jpsk.formats.readers.wakati import kytea_word
from jpsk.trees.annotation import Annotation

_CHARACTER, _TAGS = r"(?:\\.|[^\\])", r"(?:/(?:\\.|[^\\ |?-])*)?"
_PIECE = re.compile(rf"({_CHARACTER}(?:-{_CHARACTER})*)({_TAGS})([ |?]|$)")
_LINE = re.compile(rf"{_CHARACTER}{_TAGS}(?:[ |?-]{_CHARACTER}{_TAGS})*")
_MARKED = re.compile(r"[^ ][|-][^ ]")


def is_partial(lines: list[str]) -> bool:
    """Whether a file of plain text is in this format."""
    marked = [line for line in lines if _MARKED.search(line)]
    return 2 * sum(bool(_LINE.fullmatch(line.strip())) for line in lines) >= len(lines) and any(
        _LINE.fullmatch(line.strip()) for line in marked
    )


def read_sentence(line: str) -> tuple[Annotation, frozenset[int]]:
    """The sentence, cut wherever it may be, and the offsets of those cuts that are left open."""
    draft, open_gaps, line, place = Draft(), set(), line.lstrip(" "), 0
    while place < len(line):
        if not (piece := _PIECE.match(line, place)):
            raise bad_line("|, - or a space after each character", line[place:])
        characters = re.findall(rf"({_CHARACTER})-?", piece[1])
        surface = "".join(character[-1] for character in characters)
        _, tag, reading = kytea_word(f"_{piece[2]}")
        draft.add_word(surface, tag, reading=reading)
        if piece[3] in (" ", "?"):
            open_gaps.add(draft.words[-1].end)
        place = piece.end()
    return draft.annotation(), frozenset(open_gaps)
