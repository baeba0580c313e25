"""A batch as the parts that templates are made of."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Each, Number, Template, Text, decimal
from jpsk.jit import Array
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.columns import Columns

_LABELS = Phrases.of(LABELS)


class Part(NamedTuple):
    """Where a batch lies in a tree that is too long for one. Only CaboCha's formats have such."""

    tokens_before: int = 0
    bunsetsu_before: int = 0
    goes_on: bool = False

    @property
    def is_whole(self) -> bool:
        return not (self.tokens_before or self.goes_on)


WHOLE = Part()


class Fields(Columns):
    def __init__(self, batch: Batch, part: Part = WHOLE) -> None:
        super().__init__(batch)
        self.part = part

    @property
    def number(self) -> Number:
        """Of each bunsetsu in its tree."""
        return Number(self.index + self.part.bunsetsu_before)

    @property
    def link(self) -> Number:
        """The `number` of each bunsetsu's head; -1 at the root."""
        heads = self.bunsetsu["head"]
        return Number(np.where(heads < 0, heads, heads + self.part.bunsetsu_before))

    @property
    def eos(self) -> str:
        return "" if self.part.goes_on else "EOS\n"

    def each_bunsetsu(self, body: Template) -> Each:
        return Each(self.sentences["first_bunsetsu"], self.sentences["bunsetsu_stop"], body)

    def each_token(self, body: Template) -> Each:
        """For the tokens of a sentence."""
        return Each(self.sentences["first_token"], self.sentences["token_stop"], body)

    def before_bunsetsu(self, body: Template) -> Each:
        """Inside `each_token`, for the bunsetsu that begins at the token, if one does."""
        return Each(self.bunsetsu_of_token, self.bunsetsu_of_token + self.begins_bunsetsu, body)

    @property
    def line(self) -> Number:
        return Number(self.sentences["document"] + 1)

    @property
    def sentence_id(self) -> Template:
        """The line and the offset in it, which do not depend on how the input was batched."""
        return [self.line, "-", Number(self.sentence_offsets[0])]

    @property
    def label(self) -> Choice:
        return Choice(_LABELS, self.bunsetsu["label"])

    def probability(self, places: int) -> Number:
        return decimal(self.bunsetsu["probability"], places)

    def word_place(self, role: str) -> Number:
        """The place in its bunsetsu of the "content" or the "function" word."""
        return Number(self.bunsetsu[role] - self.bunsetsu["first_token"])

    def surface(self, style: Style) -> Text:
        return Text(self.start, self.end, style)

    def gap(self, style: Style) -> Text:
        return Text(self.end, self.gap_end, style)

    def base(self, style: Style) -> Text:
        return Text(*self._base_span, style)

    @cached_property
    def _base_span(self) -> tuple[Array, Array]:
        return self._pooled("base", "reading", or_surface=True)

    def reading(self, style: Style, or_surface: bool = False) -> Text:
        return Text(*self._pooled("reading", "lemma", or_surface), style)

    def _pooled(self, first: str, stop: str, or_surface: bool) -> tuple[Array, Array]:
        starts, stops = (self.tokens[name] + np.int64(self.pool_start) for name in (first, stop))
        if or_surface:
            empty = np.flatnonzero(starts == stops)
            starts[empty], stops[empty] = self.start[empty], self.end[empty]
        return starts, stops
