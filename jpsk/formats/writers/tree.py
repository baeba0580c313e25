"""CaboCha's tree for the terminal (-f0), alone or before the lattice (-f2)."""

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Each, Template, Text, When
from jpsk.formats.widths import character_widths
from jpsk.jit import Array

# The drawing grows with the square of the sentence, so past these sizes it is a list.
MAX_BUNSETSU = 100
MAX_WIDTH = 200  # of one bunsetsu, in columns

_CELL_WIDTH = 2
_CELLS = Phrases.of(["  ", "--", " |", "-D"])
_BLANK, _LINE, _BAR, _ARROW = range(4)
_INDENTS = Phrases.of(" " * count for count in range(MAX_WIDTH + _CELL_WIDTH * MAX_BUNSETSU))


def _cells(columns: Fields, counts: Array) -> Each:
    """To the right of each bunsetsu, a cell for each of the `counts` bunsetsu after it."""
    rows = np.arange(len(counts))
    first_child = np.full(len(counts), len(counts))
    np.minimum.at(first_child, columns.head_row, rows)
    stops = np.cumsum(counts)
    starts = stops - counts
    row, head = np.repeat(rows, counts), np.repeat(columns.head_row, counts)
    column = np.arange(len(row)) + np.repeat(rows + 1 - starts, counts)
    shapes = np.where(first_child[column] < row, _BAR, np.where(column < head, _LINE, _BLANK))
    shapes[column == head] = _ARROW
    return Each(starts, stops, [Choice(_CELLS, shapes)])


def _rows(columns: Fields) -> Each:
    starts, stops = columns.bunsetsu_span
    sentence = columns.sentence_of_bunsetsu
    edges = np.zeros(columns.pool_start + 1, np.int64)
    np.cumsum(character_widths(columns.codes[: columns.pool_start]), out=edges[1:])
    widths = edges[stops] - edges[starts]
    widest = np.zeros(len(columns.sentences), np.int64)
    np.maximum.at(widest, sentence, widths)
    drawn = ((columns.bunsetsu_count <= MAX_BUNSETSU) & (widest <= MAX_WIDTH))[sentence]
    drawn &= columns.part.is_whole
    later = columns.bunsetsu_count[sentence] - columns.index - 1
    indents = widest[sentence] - widths + _CELL_WIDTH * columns.index
    # The one-word sentence "EOS" must not pass for the end mark.
    indents += columns.spells(starts, stops, "EOS") & (later == 0) & (indents == 0)
    text = Text(starts, stops, Style.SHOWN)
    drawing: Template = []
    if drawn.any():  # a part's last head lies outside the batch
        drawing = [Choice(_INDENTS, indents * drawn), text, _cells(columns, later * drawn)]
    listing: Template = [columns.number, "\t", columns.link, "D\t", text]
    return columns.each_bunsetsu([When(drawn, drawing), When(~drawn, listing), "\n"])


def template(columns: Fields) -> Template:
    return [_rows(columns), columns.eos]
