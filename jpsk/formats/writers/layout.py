"""Where things go in the pictures of a batch's sentences, in pixels."""

from typing import NamedTuple

import numpy as np

from jpsk.formats.widths import character_widths
from jpsk.jit import Array, jit_in_place
from jpsk.trees.columns import Columns

# The font is monospaced so that a text's width can be known without it.
FONT_SIZE, _NARROW_WIDTH = 16, 10
LABEL_SIZE, _LABEL_LETTER, _LABEL_HEIGHT = 10, 6, 12
_MARGIN, _SPACING, _PADDING = 8, 10, 8
BOX_HEIGHT, _MIN_BOX_WIDTH = 32, 64
LEVEL_HEIGHT = 24
_UNDERLINE_DROP = 4
_LABEL_ROWS = 3  # labels that would collide step down, as those of 日米韓 do


class Underlines(NamedTuple):
    """By entity."""

    lefts: Array
    rights: Array
    tops: Array
    baselines: Array  # of their labels


class Layout:
    """`floors`, `widths` and `heights` are by sentence, and the other arrays by bunsetsu."""

    def __init__(self, columns: Columns) -> None:
        owners, (starts, stops) = columns.sentence_of_bunsetsu, columns.bunsetsu_span
        cells = character_widths(columns.codes[: columns.pool_start]).astype(np.int64)
        self._edges = np.append(
            0, np.cumsum(np.where(cells == 2, FONT_SIZE, cells * _NARROW_WIDTH))
        )
        text_widths = self._edges[stops] - self._edges[starts]
        self.box_widths = np.maximum(text_widths + 2 * _PADDING, _MIN_BOX_WIDTH)
        totals = np.append(0, np.cumsum(self.box_widths + _SPACING))
        firsts, lasts = (
            totals[columns.sentences[at]] for at in ("first_bunsetsu", "bunsetsu_stop")
        )
        self.lefts = _MARGIN + totals[:-1] - firsts[owners]
        self.middles = self.lefts + self.box_widths // 2
        self.levels = np.zeros(len(owners), np.int64)
        _fill_levels(columns.head_row, self.levels)
        self.floors = np.full(len(columns.sentences), 2 * _MARGIN)
        np.maximum.at(self.floors, owners, 2 * _MARGIN + self.levels * LEVEL_HEIGHT)
        self.widths = lasts - firsts - _SPACING + 2 * _MARGIN
        self.heights = self.floors + BOX_HEIGHT + _MARGIN
        self._shifts = self.middles - text_widths // 2 - self._edges[starts]
        self.underlines = self._underlined(columns)

    def _underlined(self, columns: Columns) -> Underlines:
        """Place the entities, and make room for their labels."""
        rows, bounds, labels = columns.batch.entities
        owners, shifts = (
            np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)),
            np.append(0, self._shifts),
        )
        starts = columns.bunsetsu_span[0]
        lefts = self._edges[rows["start"]] + shifts[starts.searchsorted(rows["start"], "right")] + 1
        rights = self._edges[rows["end"]] + shifts[starts.searchsorted(rows["end"])] - 1
        ends = lefts + _LABEL_LETTER * np.array(list(map(len, labels)), np.int64)[rows["label"]]
        collides = (np.diff(owners, prepend=-1) == 0) & (lefts < np.roll(ends, 1) + _LABEL_LETTER)
        numbers = np.arange(len(rows))
        steps = (numbers - np.maximum.accumulate(numbers * ~collides)) % _LABEL_ROWS
        tops = self.floors[owners] + BOX_HEIGHT + _UNDERLINE_DROP
        baselines = tops + (1 + steps) * _LABEL_HEIGHT
        np.maximum.at(self.heights, owners, baselines + _MARGIN)
        np.maximum.at(self.widths, owners, ends + _MARGIN)
        return Underlines(lefts, rights, tops, baselines)


@jit_in_place
def _fill_levels(heads: Array, levels: Array) -> None:
    """Each arc is one level above the highest that it spans. A root is its own head."""
    for row in range(len(heads) - 1, -1, -1):
        inner, highest = row + 1, 0
        while inner < min(heads[row], len(heads)):
            inner, highest = max(heads[inner], inner + 1), max(highest, levels[inner])
        levels[row] = highest + (heads[row] != row)
