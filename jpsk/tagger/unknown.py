"""The model that guesses the part of speech of a word that the lexicon lacks."""

from typing import NamedTuple

from jpsk.jit import Array, i64, inline, inner
from jpsk.kernel.scoring.rows import RowScorer
from jpsk.text.symbols import symbol_of_codes, symbol_of_key
from jpsk.text.units import FoldedWords

TEMPLATES = (
    "first-char", "last-char", "last-two", "first-type", "last-type", "length",
    "word[-1]", "type[-1]", "word[+1]", "type[+1]", "word[+2]",
)  # fmt: skip
_EDGE = 1


class Guesser(NamedTuple):
    scorer: RowScorer
    code: Array
    row: Array


@inline
def _neighbour(words: FoldedWords, sequence: Array, place: int) -> tuple[int, int]:
    if not 0 <= place < len(sequence):
        return _EDGE, _EDGE
    word = sequence[place]
    return symbol_of_key(words.keys[word]), _EDGE + i64(words.kinds[words.offsets[word]])


@inner
def fill_row(words: FoldedWords, sequence: Array, place: int, row: Array) -> None:
    """The values of TEMPLATES for word sequence[place]."""
    start, stop = words.offsets[sequence[place]], words.offsets[sequence[place] + 1]
    row[0], row[1] = words.codes[start], words.codes[stop - 1]
    row[2] = symbol_of_codes(words.codes[max(start, stop - 2) : stop])
    row[3], row[4], row[5] = words.kinds[start], words.kinds[stop - 1], min(stop - start, 8)
    row[6], row[7] = _neighbour(words, sequence, place - 1)
    row[8], row[9] = _neighbour(words, sequence, place + 1)
    row[10] = _neighbour(words, sequence, place + 2)[0]
