"""The charts against a list of every tree."""

from itertools import product

import pytest

from teacher.trees import Tree

torch = pytest.importorskip("torch", reason="needs PyTorch: see teacher/requirements.txt")

from teacher import charts  # noqa: E402


def all_trees(length):
    choices = product(*(range(index + 1, length) for index in range(length - 1)), [-1])
    return [heads for heads in choices if Tree((), heads, "").is_well_formed()]


@pytest.mark.parametrize("lengths", [[1], [1, 2, 3, 6, 5]])
def test_charts_agree_with_enumeration(lengths):
    torch.manual_seed(0)
    size = max(lengths)
    scores = torch.randn(len(lengths), size, size)
    arguments = scores, torch.tensor(lengths)
    for row, length in enumerate(lengths):
        trees = all_trees(length)
        arcs = torch.zeros(len(trees), size, size)
        for number, heads in enumerate(trees):
            for dependent, head in enumerate(heads[:-1]):
                arcs[number, dependent, head] = 1
        totals = (arcs * scores[row]).sum((1, 2))
        expected = (arcs * totals.softmax(0)[:, None, None]).sum(0)
        torch.testing.assert_close(charts.log_partition(*arguments)[row], totals.logsumexp(0))
        torch.testing.assert_close(charts.marginals(*arguments)[row], expected)
        assert tuple(charts.best_heads(*arguments)[row, :length]) == trees[totals.argmax()]


def test_ties_still_give_one_tree():
    heads = charts.best_heads(torch.zeros(1, 6, 6), torch.tensor([6]))
    assert tuple(heads[0].tolist()) in all_trees(6)
