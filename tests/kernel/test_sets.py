import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jpsk.errors import InputError
from jpsk.kernel.scoring.double_array import FREE, pack_tree
from jpsk.kernel.sets import Sets, Vocabulary, as_sets, invert

batches = st.lists(st.lists(st.integers(-3, 9) | st.integers(-(2**63), 2**63 - 1), max_size=8))


@given(batches, batches)
def test_numbering_sorts_and_drops_repeats_and_unknown_features(known, other):
    vocabulary = Vocabulary.by_frequency(as_sets(known))
    numbers = {feature: number for number, feature in enumerate(vocabulary.features().tolist())}
    assert numbers.keys() == set().union(*known)
    expected = [sorted({numbers[f] for f in row if f in numbers}) for row in known + other]
    assert vocabulary.number(as_sets(known + other)).to_lists() == expected


def test_the_inverted_index_lists_the_holders_of_each_feature():
    sets = Vocabulary.of(np.arange(4)).number(as_sets([[0, 2], [], [2, 3]]))
    assert invert(sets, 4).to_lists() == [[0], [], [0, 2], [2]]


@pytest.mark.parametrize(
    "sets", [[["a"]], [[0.5]], [[2**70]], Sets(np.arange(3), np.array([0, 2, 1, 3]))]
)
def test_what_is_not_sets_of_integers_is_refused(sets):
    with pytest.raises(InputError):
        as_sets(sets)


@given(st.lists(st.lists(st.integers(0, 3) | st.integers(0, 149), max_size=5), max_size=60))
def test_the_double_array_answers_like_a_dict(paths):
    children = {}
    for path in paths:
        node = 0
        for label in path:
            node = children.setdefault((node, label), len(children) + 1)
    parents, labels = np.array([(0, 0), *children]).T
    (base, check), cells = pack_tree(parents, labels, 150)
    found = {
        (node, label): base[cell] + label
        for node, cell in enumerate(cells)
        for label in np.flatnonzero(check[base[cell] + np.arange(150)] == np.arange(150))
    }
    assert found == {key: cells[child] for key, child in children.items()}
    assert np.count_nonzero(check != FREE) == len(children)


def test_large_sets_are_numbered_like_small_ones():
    vocabulary = Vocabulary.of(np.arange(3000)[::-1].copy())
    lists = [list(range(-50, 5000, 3)) * 2, [], [7, 7, 9999]]
    expected = [sorted({2999 - f for f in members if 0 <= f < 3000}) for members in lists]
    assert vocabulary.number(as_sets(lists)).to_lists() == expected
