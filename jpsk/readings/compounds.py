"""Finding the runs of words that are always read one way, which the choice among rivals misses."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from jpsk.jit import Array
from jpsk.lexicon.entries import unidic_tags
from jpsk.readings.corpora import AGREED, CHECKED, TREEBANK, WORD_LIST
from jpsk.readings.examples import UNLABELLED, Examples
from jpsk.readings.tables import MOST_WORDS, joined_key

_VOTES = {CHECKED: 10, TREEBANK: 2, AGREED: 1, WORD_LIST: 20}
_LEAST_VOTES, _LEAST_SHARE = 2, 0.8
_NEVER_AT_AN_END = "助詞", "助動詞", "補助記号"


def find_compounds(examples: Examples, is_doubtful: Array) -> Iterator[tuple[list[int], list[str]]]:
    """The keys and the readings of the words of each compound that has a doubtful token.

    A compound is two content words, or what some source takes for one word.
    """
    tokens, names = examples.tokens, [tag.pos for tag in unidic_tags().tags]
    is_content = np.array([not pos.startswith(_NEVER_AT_AN_END) for pos in names])[tokens["tag"]]
    is_numeral = np.array([pos == "名詞-数詞" for pos in names])[tokens["tag"]]
    is_labelled, keys = tokens["right"] != UNLABELLED, tokens["key"]
    for length in range(2, min(MOST_WORDS, len(tokens)) + 1):
        keys, firsts = joined_key(keys[:-1], tokens["key"][length - 1 :]), tokens[: 1 - length]
        is_whole = _count(is_labelled, length) == length
        is_whole &= _count(tokens["is_attached"][1:], length - 1) == length - 1
        is_word = firsts["group"] == length
        # Numbers are the rules', except inside a listed word such as 一本気.
        settled = _count(tokens["is_settled"], length)
        is_free = (settled == 0) | (is_word & (firsts["source"] == WORD_LIST) & (settled < length))
        has_ends = is_content[: 1 - length] & (is_content & ~is_numeral)[length - 1 :]
        is_needed = (is_word | (length == 2)) & (_count(is_doubtful, length) > 0)
        wanted = keys[is_whole & is_free & has_ends & is_needed]
        votes: dict[tuple[int, ...], Counter[tuple[int, ...]]] = defaultdict(Counter)
        starts = np.flatnonzero(is_whole & np.isin(keys, wanted))
        for run in sliding_window_view(tokens[["key", "right", "source"]], length)[starts].tolist():
            words, readings, sources = zip(*run, strict=True)
            votes[words][readings] += _VOTES[sources[0]]
        for words, tally in votes.items():
            ((readings, count),) = tally.most_common(1)
            if count >= max(_LEAST_VOTES, _LEAST_SHARE * tally.total()):
                yield list(words), [examples.strings[number] for number in readings]


def _count(flags: Array, length: int) -> Array:
    """How many are set in each run of this length."""
    sums = np.concatenate([[0], np.cumsum(flags, dtype=np.int32)])
    return sums[length:] - sums[:-length]
