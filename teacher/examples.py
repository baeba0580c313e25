"""Every batch of a training run, in order. The seed fixes them, so a run can resume by number."""

from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from teacher.augmentation import varied
from teacher.features import Reader, Sentence, by_length
from teacher.gold import Gold
from teacher.settings import Settings
from teacher.trees import Tree, laid_over

# WAC has thousands of lone bunsetsu from inside parentheses. They teach little for their cost.
_LONE_BUNSETSU_KEPT = 0.25


class Example(NamedTuple):
    sentence: Sentence
    tree: Tree

    def firsts(self) -> list[int]:
        return [self.sentence.starts.index(start) for start, _ in self.tree.spans()]


def plan(corpus: Sequence[Gold], reader: Reader, settings: Settings) -> list[list[Example]]:
    """Batches of the well-formed trees, varied afresh in each epoch."""
    random = Random(settings.seed)
    corpus = [gold for gold in corpus if gold.tree().is_well_formed()]
    originals = list(_examples([gold.tree() for gold in corpus], reader))
    batches = []
    for epoch in range(ceil(settings.epochs)):
        trees = [varied(gold, settings, random).tree() for gold in corpus]
        examples = []
        for tree, variant, original in zip(trees, _examples(trees, reader), originals, strict=True):
            if len(tree.heads) == 1 and random.random() > _LONE_BUNSETSU_KEPT:
                continue
            # Where jpsk miscuts a variant, it would teach that two bunsetsu are one.
            if variant and variant.tree == tree:
                examples.append(variant)
            elif original:
                examples.append(original)
        random.shuffle(examples)
        del examples[ceil(len(examples) * (settings.epochs - epoch)) :]
        lengths = [len(example.sentence.subwords) for example in examples]
        groups = list(by_length(lengths, settings.batch_subwords))
        random.shuffle(groups)
        batches += [[examples[index] for index in group] for group in groups]
    return batches


def _examples(trees: Sequence[Tree], reader: Reader) -> Iterator[Example | None]:
    for tree, sentence in zip(trees, reader.read([tree.text for tree in trees]), strict=True):
        yield Example(sentence, laid_over(tree, sentence.starts)) if sentence else None
