"""The stage that gives a batch its word-level trees."""

import numpy as np

from jpsk.trees.batch import Batch
from jpsk.trees.layers import WordTrees
from jpsk.ud.building import build_trees
from jpsk.ud.labels import NAMES, NUMBER
from jpsk.ud.model import UdModel
from jpsk.ud.phrases import Tree
from jpsk.ud.retagging import retagged
from jpsk.ud.tokens import Source


class UdStage:
    Model = UdModel

    def __init__(self, model: UdModel) -> None:
        self.model = model

    def __call__(self, batch: Batch) -> WordTrees:
        count = len(batch.tokens)
        tree = Tree(*np.empty((3, count), np.int32))
        if count:
            seen = retagged(batch)
            engine, choices = self.model.engine_for(count), self.model.choices(seen.tags)
            build_trees(engine, choices, Source.of(batch, seen), tree)
            if seen.untagged:
                guessed = tree.upos[seen.untagged]
                tree.upos[seen.untagged] = np.where(guessed == NUMBER["NOUN"], NUMBER["X"], guessed)
        return WordTrees(*tree, NAMES)
