"""The gaps of a text as rows of features, for training and explaining."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, jit_in_place
from jpsk.segmenter.features import (
    FIRST_GAP,
    KIND,
    NO_RULE,
    RULE,
    Featurizer,
    fill_block,
    fill_row,
)
from jpsk.text.characters import SPACE
from jpsk.text.codes import to_codes
from jpsk.text.units import PADDING
from jpsk.trees.annotation import Annotation


class Gaps(NamedTuple):
    """The gaps that are the model's to decide."""

    rows: Array
    offsets: Array  # of the character after each gap


def gaps_of(featurizer: Featurizer, text: str, *, rules: bool = True) -> Gaps:
    """Without `rules`, as in the paper, every gap but those at white space is the model's."""
    rows = np.empty((len(text), len(featurizer.columns)), np.uint32)
    gaps = Gaps(rows, np.empty(len(text), np.int64))
    count = _collect(featurizer, to_codes(text), rules, gaps)
    return Gaps(gaps.rows[:count], gaps.offsets[:count])


def joined_text(sentences: Sequence[Annotation]) -> str:
    return "\n".join(sentence.text for sentence in sentences)


def word_starts(sentences: Sequence[Annotation]) -> Array:
    """For each offset in `joined_text`, whether a word begins there."""
    starts, origin = np.zeros(sum(len(sentence.text) + 1 for sentence in sentences), bool), 0
    for sentence in sentences:
        starts[[origin + word.start for word in sentence.words]] = True
        origin += len(sentence.text) + 1
    return starts


def labelled_gaps(featurizer: Featurizer, sentences: Sequence[Annotation]) -> tuple[Array, Array]:
    """The rows of gold sentences, and whether a word begins at each."""
    rows, offsets = gaps_of(featurizer, joined_text(sentences))
    return rows, word_starts(sentences)[offsets]


@jit_in_place
def _collect(featurizer: Featurizer, text: Array, rules: bool, gaps: Gaps) -> int:
    kinds, ruled = featurizer.tracks[KIND], featurizer.tracks[RULE]
    start = found = 0
    while start < len(text):
        count, start = fill_block(featurizer, text, start)
        for gap in range(FIRST_GAP, count - PADDING):
            if ruled[gap] == NO_RULE if rules else max(kinds[gap - 1], kinds[gap]) != SPACE:
                fill_row(featurizer, gap, gaps.rows[found])
                gaps.offsets[found] = featurizer.starts[gap]
                found += 1
    return found
