"""Bunsetsu trees as plain values, and how they are laid over tokens."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple


class Tree(NamedTuple):
    bunsetsu: tuple[str, ...]  # without white space
    heads: tuple[int, ...]  # -1 at the root
    labels: str
    probabilities: tuple[float, ...] = ()

    @property
    def text(self) -> str:
        return "".join(self.bunsetsu)

    def spans(self) -> list[tuple[int, int]]:
        ends = list(accumulate(map(len, self.bunsetsu)))
        return list(zip([0, *ends], ends, strict=False))

    def is_well_formed(self) -> bool:
        """Whether every head is to the right, no arcs cross, and the last bunsetsu is the root."""
        arcs = list(enumerate(self.heads[:-1]))
        return self.heads[-1] == -1 and all(
            index < head < len(self.heads) and max(self.heads[index:head]) <= head
            for index, head in arcs
        )

    def row(self) -> str:
        """A line of labelled text, such as "猫が 鳴く<TAB>1D -1D<TAB>0.98 1"."""
        links = (f"{head}{label}" for head, label in zip(self.heads, self.labels, strict=True))
        probabilities = (f"{round(probability, 2):g}" for probability in self.probabilities)
        return "\t".join(map(" ".join, (self.bunsetsu, links, probabilities))) + "\n"


def cut(text: str, starts: Sequence[int]) -> tuple[str, ...]:
    return tuple(text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))


def laid_over(tree: Tree, token_starts: Iterable[int]) -> Tree:
    """The tree with every bunsetsu that ends inside a token joined to the next one."""
    text = tree.text
    edges = {*token_starts, len(text)}
    spans = tree.spans()
    kept = [index for index, (_, end) in enumerate(spans) if end in edges]
    return Tree(
        cut(text, [0, *(spans[index][1] for index in kept[:-1])]),
        (*(bisect_left(kept, tree.heads[index]) for index in kept[:-1]), -1),
        "".join(tree.labels[index] for index in kept),
    )
