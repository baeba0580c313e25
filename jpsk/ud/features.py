"""The templates of the two decisions: a token's role, and whether a phrase depends on another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.joiner import tokens as t
from jpsk.kernel.scoring.items import ItemScorer, item_scorer
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.scoring.rows import RowScorer
from jpsk.ud import phrases as p
from jpsk.ud import tokens as u


class Judge(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    model: RowScorer
    scorer: ItemScorer
    items: Array  # those of the decision in hand, and its own values
    own: Array


class FeatureSet(NamedTuple):
    """A decision reads columns of some items, which are rows of a table, and values of its own."""

    items: Sequence[str]
    columns: dict[str, tuple[int, Sequence[str]]]  # by name, its number and whose it reads
    own: Sequence[str]
    rare: Sequence[str]  # columns with so many values that they will miss the cache

    def _read(self) -> list[tuple[str, int, str]]:
        return [(name, at, item) for name, (at, items) in self.columns.items() for item in items]

    @property
    def templates(self) -> tuple[str, ...]:
        return *(f"{name}[{item}]" for name, _, item in self._read()), *self.own

    @property
    def families(self) -> tuple[str, ...]:
        return *(name for name, _, _ in self._read()), *self.own

    @property
    def readings(self) -> list[tuple[int, int]]:
        return [(self.items.index(item), column) for _, column, item in self._read()]

    def rows(self, table: Array, items: Array, own: Array) -> Array:
        """The rows of some decisions, from the numbers of their items and their own values."""
        slots, columns = np.array(self.readings).T
        return np.hstack([table[items[:, slots], columns], own], dtype=np.uint32, casting="unsafe")

    def judge(self, model: ExpandedModel, rows: int) -> Judge:
        """With room for a table of so many rows."""
        compiled, rare = model.compiled(), [self.columns[name][0] for name in self.rare]
        scorer = item_scorer(compiled, [*self.readings, *[None] * len(self.own)], rare, rows)
        items, own = np.zeros(len(self.items), np.int64), np.zeros(len(self.own), np.uint32)
        return Judge(compiled, scorer, items, own)


WINDOW_START = -2
_WINDOW = "-2", "-1", "0", "+1", "+2"
ROLE_FEATURES = FeatureSet(
    _WINDOW,
    {
        "word": (t.WORD, _WINDOW),
        "base": (t.BASE, ["0", "+1"]),
        "form": (t.FORM, _WINDOW),
        "shape": (t.SHAPE, ["-1", "0", "+1"]),
        "last-char": (t.LAST_CHAR, ["0"]),
        "after-run": (t.AFTER_RUN, ["0"]),
        "position": (u.POSITION, ["-1", "0", "+1", "+2"]),
        "ending": (u.ENDING, ["0"]),
        "governor": (u.GOVERNOR, ["0"]),
        "incoming": (u.INCOMING, ["0"]),
    },
    own=["role[-1]", "role[head]"],
    rare=["word", "base"],
)

# The phrase that may depend, the one that it may depend on, and the one after that.
DEPENDENT, CANDIDATE, NEXT = range(3)
_BOTH = "dependent", "candidate"
_ALL = *_BOTH, "next"
LINK_FEATURES = FeatureSet(
    _ALL,
    {
        "base": (p.BASE, _BOTH),
        "form": (p.FORM, _BOTH),
        "upos": (p.UPOS, _ALL),
        "first-function": (p.FIRST_FUNCTION, _BOTH),
        "last-word": (p.LAST_WORD, _BOTH),
        "ending": (p.ENDING, _BOTH),
        "last-role": (p.LAST_ROLE, _BOTH),
        "mark": (p.MARK, _BOTH),
        "inside": (p.INSIDE, _BOTH),
    },
    own=[
        *("link", "distance", "children[dependent]", "children[candidate]"),
        *("last-link[dependent]", "last-link[candidate]"),
    ],
    rare=["base"],
)
