"""Span and dependency F1 from raw text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from teacher.trees import Tree


class Scores(NamedTuple):
    span: float
    dependency: float
    sentences: int

    def __str__(self) -> str:
        return (
            f"span F1 {self.span:.2f}, dependency F1 {self.dependency:.2f}"
            f" ({self.sentences:,} sentences)"
        )


def score(gold: Sequence[Tree], found: Sequence[Tree | None]) -> Scores:
    """A dependency is right if both of its spans are. Roots are left out; None finds nothing."""

    def f1(items: Callable[[Tree], set]) -> float:
        right = total = 0
        for expected, tree in zip(gold, found, strict=True):
            wanted, got = items(expected), items(tree) if tree else set()
            right += len(wanted & got)
            total += len(wanted) + len(got)
        return 200 * right / total if total else 100.0

    return Scores(f1(lambda tree: set(tree.spans())), f1(_arcs), len(gold))


def _arcs(tree: Tree) -> set:
    spans = tree.spans()
    return {
        (span, spans[head])
        for span, head in zip(spans[:-1], tree.heads, strict=False)
        if 0 <= head < len(spans)
    }
