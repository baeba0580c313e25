"""Floors under the bundled models' scores, a little below what they get."""

from itertools import accumulate
from pathlib import Path

import pytest

import jpsk
from jpsk.training import evaluate, read_corpus
from jpsk.trees.annotation import Annotation, Chunk, Word


@pytest.mark.parametrize(
    ("analyzer", "corpus", "floors"),
    [
        ("Segmenter", "gsd/dev.conllu.gz", {"word_f1": 98.7}),
        ("Tagger", "gsd/dev.conllu.gz", {"pos_accuracy": 97.3}),
        ("Parser", "wac/dev.knp.gz", {"span_f1": 97, "dependency_f1": 87, "coordination_f1": 88}),
        ("Parser", "kwdlc/dev.knp.gz", {"span_f1": 95, "dependency_f1": 84, "coordination_f1": 84}),
    ],
)
def test_the_public_dev_sets(shared, analyzer, corpus, floors):
    scores = evaluate(getattr(jpsk, analyzer)(), read_corpus(shared / "corpora" / corpus))
    assert {name: scores[name].value for name in floors if scores[name].value < floors[name]} == {}


def own_sentences():
    for line in Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            marked, heads = line.split("\t")
            bunsetsu = [part.split() for part in marked.split("|")]
            surfaces = [word for part in bunsetsu for word in part]
            bounds = list(accumulate(map(len, surfaces), initial=0))
            firsts = accumulate(map(len, bunsetsu[:-1]), initial=0)
            chunks = map(Chunk, firsts, [*map(int, heads.split()), -1])
            yield Annotation("".join(surfaces), tuple(map(Word, bounds, bounds[1:])), tuple(chunks))


@pytest.mark.parametrize(
    ("analyzer", "measure", "floor"),
    [("Segmenter", "word_f1", 98), ("Parser", "span_f1", 97), ("Parser", "dependency_f1", 93)],
)
def test_our_own_model_labelled_sentences(analyzer, measure, floor):
    assert evaluate(getattr(jpsk, analyzer)(), own_sentences())[measure].value >= floor
