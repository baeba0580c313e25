"""Exact sums and maxima over all head-final trees without crossing arcs.

`scores[b, i, j]` scores the arc from bunsetsu i to its head j > i in sentence b.
"""

from collections.abc import Callable

import torch
from torch import Tensor


def log_partition(scores: Tensor, lengths: Tensor) -> Tensor:
    return _inside(scores, lengths, lambda options: options.logsumexp(-1))


def marginals(scores: Tensor, lengths: Tensor) -> Tensor:
    """The probability of each arc, in the shape of `scores`."""
    return _gradient(log_partition, scores, lengths)


def best_heads(scores: Tensor, lengths: Tensor) -> Tensor:
    """The heads in the tree of the highest total, with -1 for the root and for padding."""
    arcs = _gradient(_best_total, scores, lengths)
    return torch.where(arcs.any(-1), arcs.argmax(-1), -1)


def _best_total(scores: Tensor, lengths: Tensor) -> Tensor:
    # Unlike amax, max gives the whole gradient to one of several equal options.
    return _inside(scores, lengths, lambda options: options.max(-1).values)


def _inside(scores: Tensor, lengths: Tensor, combine: Callable[[Tensor], Tensor]) -> Tensor:
    """A subtree over i..j has a leftmost child k: it is one over i..k, k → j, and one over k+1..j.

    For the spans of one width, `left[b, i, k - i]` is the first part and `right` the other two.
    """
    spans = scores.diagonal(0, 1, 2) * 0  # keeps a gradient where no sentence has an arc
    left = right = scores[:, :, :0]
    totals = [spans[:, 0]]
    for width in range(1, scores.shape[1]):
        attached = spans[:, 1:] + scores.diagonal(width, 1, 2)
        left = torch.cat([left, spans[..., None]], -1)[:, :-1]
        right = torch.cat([attached[..., None], right[:, 1:]], -1)
        spans = combine(left + right)
        totals.append(spans[:, 0])
    return torch.stack(totals, 1).gather(1, lengths[:, None] - 1)[:, 0]


def _gradient(total: Callable[[Tensor, Tensor], Tensor], scores: Tensor, lengths: Tensor) -> Tensor:
    with torch.enable_grad():
        scores = scores.detach().requires_grad_()
        return torch.autograd.grad(total(scores, lengths).sum(), scores)[0]
