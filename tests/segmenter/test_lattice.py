"""The dictionary's verdict on each gap, against shortest paths in plain Python."""

from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from jpsk.segmenter import lattice
from jpsk.segmenter.dictionary import WordList, build_dictionary
from jpsk.text.units import read_units

LETTERS = "あいう"
costs_of_words = st.dictionaries(
    st.text(LETTERS, min_size=1, max_size=4), st.integers(1, 60), min_size=1, max_size=20
)


def cheapest(text, costs, unknown):
    best = [0]
    for end in range(1, len(text) + 1):
        prices = {text[end - 1]: unknown} | costs
        best.append(min(best[i] + prices.get(text[i:end], np.inf) for i in range(end)))
    return best[-1]


@given(costs_of_words, st.text(LETTERS, min_size=2, max_size=14), st.integers(1, 60))
def test_a_cut_leads_by_the_difference_of_the_cheapest_paths(costs, text, long_cost):
    if len(text) > 5:
        costs = costs | {text[:-1]: long_cost}
    listed = WordList(list(costs), ["word"] * len(costs), np.array(list(costs.values()), float))
    dictionary, _ = build_dictionary(listed)
    unknown = int(dictionary.unknown[0]) >> lattice.VALUE_COST_SHIFT
    codes, kinds, starts = read_units(text)
    scratch, tracks = lattice.new_lattice(dictionary.trie), np.zeros((4, len(codes)), np.int64)
    # The compiled functions run as Python here, so what they assume can be checked.
    with (
        np.errstate(over="ignore"),
        patch.object(lattice, "assume", np.testing.assert_),
    ):
        long_words = lattice.find_edges(dictionary, codes, kinds, scratch)
        lattice.weigh_gaps(scratch, long_words, *tracks)

    def around(start, end):
        return cheapest(text[:start], costs, unknown) + cheapest(text[end:], costs, unknown)

    for gap in range(1, len(text)):
        across = [
            around(start, end) + costs[text[start:end]]
            for start in range(gap)
            for end in range(gap + 1, len(text) + 1)
            if text[start:end] in costs
        ]
        expected = lattice.UNSPANNED
        if across:
            lead = min(across) - around(gap, gap)
            expected = np.clip(lead, -lattice.MAX_LEAD, lattice.MAX_LEAD) + lattice.MAX_LEAD
        assert tracks[3, starts.tolist().index(gap)] == expected
