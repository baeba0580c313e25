"""The segmenter as users call it."""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from jpsk.errors import InputError
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import Explanation, Reason
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import PIECE, Models, Pipeline, grouped, whole_lines
from jpsk.segmenter.model import SegmenterModel
from jpsk.segmenter.stage import SegmenterStage
from jpsk.text.lines import split_lines
from jpsk.text.strings import BOM, checked, without_bom
from jpsk.text.wrapping import rewrapped, unwrap
from jpsk.trees.batch import Batch
from jpsk.trees.units import is_long

if TYPE_CHECKING:
    from jpsk.joiner.wakati import LongCutter


class Segmenter:
    """Cuts text into words. It is safe to share between threads, and pickles small.

    `model` is a file from `jpsk train segmenter`; the bundled one cuts UniDic's short units.
    `user_words` is a list of words, or the path of a file of them, that stay one token.
    With `unit="long"` a call gives UniDic's long units, for which `model` may hold a joiner too.

    >>> Segmenter().segment("太郎は本を読んだ。")
    ['太郎', 'は', '本', 'を', '読ん', 'だ', '。']
    """

    def __init__(self, model: Models = None, user_words: UserWordsLike = ()) -> None:
        self.pipeline = Pipeline("segmenter", model, user_words)
        self.model: SegmenterModel = self.pipeline.models["segmenter"]
        self.stage = cast(SegmenterStage, self.pipeline.stages["segmenter"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Segmenter, (self.pipeline.sources, self.pipeline.user_words.words)

    @cached_property
    def _long_cutter(self) -> "LongCutter":
        from jpsk.joiner.wakati import LongCutter

        models, user_words = self.pipeline.sources, self.pipeline.user_words.words
        return LongCutter(Pipeline("tagger", models, user_words))

    def cutter(self, unit: str) -> "SegmenterStage | LongCutter":
        return self._long_cutter if is_long(unit) else self.stage

    def segment(self, text: str, *, unit: str = "short", join_lines: bool = False) -> list[str]:
        """The words of a text. White space belongs to none.

        With `join_lines`, a word may span a line break, which is left out of it.
        """
        if not join_lines and type(text) is str and BOM not in text:
            if unit == "short":
                return self.stage.wakati(text).split()  # the usual call, with nothing in its way
            if unit == "long" and "\n" not in text and "\r" not in text:
                return self._long_cutter.words_of_line(text)
        return self.wakati(text, unit=unit, join_lines=join_lines).split()

    def segment_many(
        self, texts: Iterable[str], *, unit: str = "short", join_lines: bool = False
    ) -> list[list[str]]:
        """`segment` for each text, faster than a loop."""
        words, cutter = [], self.cutter(unit)
        for batch in grouped(texts):
            if join_lines:
                batch = [unwrap(without_bom(text))[0] for text in batch]
            joined = "\n".join(batch)
            if joined.count("\n") >= len(batch) or "\r" in joined or BOM in joined:
                texts_lines = [split_lines(without_bom(text)) for text in batch]
                cut = iter(cutter.wakati("\n".join(chain(*texts_lines))).split("\n"))
                words += [" ".join(islice(cut, len(lines))).split() for lines in texts_lines]
            else:
                words += [line.split() for line in cutter.wakati(joined).split("\n")]
        return words

    def wakati(self, text: str, *, unit: str = "short", join_lines: bool = False) -> str:
        """The text line for line, with one space between words. Every line end becomes "\\n"."""
        text = checked(text).removeprefix(BOM)
        if join_lines:
            text = unwrap(text)[0]
        cutter = self.stage if unit == "short" else self.cutter(unit)
        if len(text) <= PIECE:
            return cutter.wakati(text)
        return "".join([cutter.wakati(piece) for _, piece in whole_lines(text)])

    def spans(
        self, text: str, *, unit: str = "short", join_lines: bool = False
    ) -> list[tuple[int, int]]:
        """Each word's start and end in `text`."""
        spans: list[tuple[int, int]] = []
        text, bounds = (
            without_bom(text),
            self._long_cutter.bounds if is_long(unit) else self._bounds,
        )
        if join_lines:
            text, places = unwrap(text)
            breaks = np.array(places)
        for origin, piece in whole_lines(text):
            starts, ends = bounds(piece)
            starts, ends = starts + origin, ends + origin
            if join_lines:
                starts, ends = rewrapped(breaks, starts, ends)
            spans += zip(starts.tolist(), ends.tolist(), strict=True)
        return spans

    def _bounds(self, lines: str) -> tuple[Array, Array]:
        words = self.stage(Batch([lines])).words
        return words.starts, words.ends

    def boundary_probabilities(self, text: str) -> list[float]:
        """For each i, the probability that a word ends between text[i] and text[i + 1].

        It is 0 or 1 where a rule or a user word overrides the model.
        """
        from jpsk.segmenter.probabilities import cut_probabilities

        text = without_bom(text)
        probabilities = np.zeros(len(text) + 1)
        plain = Segmenter(self.model) if self.stage.user_words.words else None
        for origin, piece in whole_lines(text):
            own = probabilities[origin : origin + len(piece) + 1]
            own[:] = cut_probabilities(self.model.cutter(), piece)
            if plain:
                cuts = self._cuts(piece)
                np.copyto(own, cuts, where=cuts != plain._cuts(piece))
        return probabilities[1:-1].tolist()

    def _cuts(self, lines: str) -> Array:
        cuts, (starts, ends) = np.zeros(len(lines) + 1, bool), self._bounds(lines)
        cuts[starts] = cuts[ends] = True
        return cuts

    def explain(self, text: str, offset: int) -> Explanation:
        """Why the model would cut, or not cut, just before text[offset]."""
        from jpsk.segmenter.examples import gaps_of

        if not 0 < offset < len(text):
            raise InputError(f"a boundary's offset must be from 1 to {len(text) - 1}, not {offset}")
        rows, offsets = gaps_of(self.model.cutter().featurizer, without_bom(text))
        place = f"{text[:offset][-8:]}|{text[offset:][:8]}"
        if offset not in offsets:
            raise InputError(f"a rule, not the model, decides the boundary {place!r}")
        row = rows[offsets == offset]
        reasons = self.model.gaps.explain(row[0], self.model.describe)
        return Explanation(
            f"cut at {place}", float(self.model.gaps.exact_scores(row)[0, 0]), reasons
        )

    def heaviest(self, count: int = 20) -> list[Reason]:
        """The model's subsets of greatest weight. A positive one speaks for a cut."""
        return self.model.gaps.heaviest(count, self.model.describe)


@cache
def _default() -> Segmenter:
    return Segmenter()


def segment(text: str, *, unit: str = "short", join_lines: bool = False) -> list[str]:
    """The words of a text, by the bundled model."""
    return _default().segment(text, unit=unit, join_lines=join_lines)
