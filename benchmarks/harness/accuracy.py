"""Each tool's accuracy on the test splits, which is printed beside its speed."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from harness.workspace import Workspace, file_name
from jpsk.trees.annotation import Annotation

KYOTO_SPLITS = "wac/test", "kwdlc/test"
Words = list[str]
Tree = list[tuple[str, int]]  # each bunsetsu's text and head


def spans(pieces: Iterable[str]) -> list[tuple[int, int]]:
    """Where each piece lies, counting no white space."""
    return list(pairwise(accumulate((len("".join(each.split())) for each in pieces), initial=0)))


def word_spans(words: Words) -> set[Hashable]:
    return {(start, end) for start, end in spans(words) if start < end}


def arcs(tree: Tree) -> set[Hashable]:
    places = spans(text for text, _ in tree)
    return {(places[index], places[head]) for index, (_, head) in enumerate(tree) if head >= 0}


def gold_tree(gold: Annotation) -> Tree:
    pairs = zip(gold.chunk_spans(), gold.chunks, strict=True)
    return [(gold.text[start:end], chunk.head) for (start, end), chunk in pairs]


def f1(expected: Iterable[set[Hashable]], found: Iterable[set[Hashable]]) -> str:
    pairs = list(zip(expected, found, strict=True))
    shared = sum(len(left & right) for left, right in pairs)
    return f"{200 * shared / sum(len(left) + len(right) for left, right in pairs):.2f}"


def gold_words(gold: Annotation) -> Words:
    return list(gold.surfaces())


class Metric(NamedTuple):
    name: str
    splits: tuple[str, ...]
    answer: Callable[[Annotation], Any]
    items: Callable[[Any], set[Hashable]]  # of an answer, right or not


UNIDIC_WORDS = Metric("UniDic word F1", ("gsd/test",), gold_words, word_spans)
JUMAN_WORDS = Metric("JUMAN word F1", KYOTO_SPLITS, gold_words, word_spans)
DEPENDENCIES = Metric("dependency F1", KYOTO_SPLITS, gold_tree, arcs)


@dataclass(frozen=True)
class Accuracy:
    metric: Metric
    analyze: Callable[[Workspace, list[str]], Iterable[Any]]  # gives an answer for each sentence
    peer: str = ""  # a peer never changes, so its score is kept under this name
    sentences: int | None = None  # of each split, for a slow tool

    def cell(self, workspace: Workspace) -> str:
        if not self.peer:
            return _score(self, workspace)
        name = file_name("accuracy", self.peer)
        kept = workspace.once(name, lambda path: path.write_text(_score(self, workspace)))
        return kept.read_text()


@cache
def _score(accuracy: Accuracy, workspace: Workspace) -> str:
    metric, scores = accuracy.metric, []
    for split in metric.splits:
        gold = workspace.gold(split)[: accuracy.sentences]
        found = accuracy.analyze(workspace, [each.text for each in gold])
        scores.append(f1(map(metric.items, map(metric.answer, gold)), map(metric.items, found)))
    part = f", on {accuracy.sentences} sentences of each" if accuracy.sentences else ""
    return f"{metric.name} {' / '.join(scores)}{part}"
