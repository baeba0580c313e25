"""Floors under the bundled models' scores, a little below what they get."""

import re
import runpy
from itertools import accumulate
from pathlib import Path

import pytest

import jpsk
from jpsk.pipeline import bundled_model
from jpsk.training import evaluate, read_corpus
from jpsk.trees.annotation import Annotation, Chunk, Word


@pytest.mark.parametrize(
    ("analyzer", "corpus", "floors"),
    [
        ("Segmenter", "gsd/dev.conllu.gz", {"word_f1": 98.8}),
        ("Tagger", "gsd/dev.conllu.gz", {"pos_accuracy": 97.5}),
        ("Parser", "wac/dev.knp.gz", {"span_f1": 97, "dependency_f1": 90, "coordination_f1": 92}),
        ("Parser", "kwdlc/dev.knp.gz", {"span_f1": 95, "dependency_f1": 86, "coordination_f1": 83}),
    ],
)
def test_the_public_dev_sets(shared, analyzer, corpus, floors):
    # KWDLC makes a footnote mark a bunsetsu, and mostly the root. jpsk means not to.
    sentences = read_corpus(shared / "corpora" / corpus).sentences
    gold = [each for each in sentences if not re.search("［[０-９]+］", each.text)]
    scores = evaluate(getattr(jpsk, analyzer)(), gold)
    assert {name: scores[name].value for name in floors if scores[name].value < floors[name]} == {}


def test_long_units(shared):
    scores = evaluate(bundled_model("joiner"), read_corpus(shared / "corpora/gsd/dev.conllu.gz"))
    assert scores["word_f1"].value >= 98 and scores["pos_accuracy"].value >= 96.5


def test_fiction_and_text_in_hiragana(shared):
    everyday = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "everyday.py")
    f1, tagger = everyday["f1"], jpsk.Tagger()
    fiction, kana = (everyday[name](shared / "corpora") for name in ("stories", "in_hiragana"))
    assert f1(tagger, fiction) >= 98.5 and f1(tagger, fiction, with_pos=True) >= 97.4
    assert f1(tagger, kana) >= 97


@pytest.mark.parametrize(
    "marked",
    [
        "いぬ が|ほね を|くわえ た 。",
        "ぼく は|がっこう へ|いき まし た 。",
        "この|ケーキ 、|甘 そう だ ね 。",
        "もう|宿題|終わっ た ？",
    ],
)
def test_everyday_words_and_bunsetsu(marked):
    (sentence,) = jpsk.parse(marked.replace(" ", "").replace("|", ""))
    assert "|".join(" ".join(t.text for t in b.tokens) for b in sentence.bunsetsu) == marked


@pytest.mark.parametrize(
    ("text", "head", "label"),
    [("母と電車に乗った。", "乗った。", "D"), ("肉と野菜を買った。", "野菜を", "P")],
)
def test_a_companion_is_told_from_a_list(text, head, label):
    first = jpsk.parse(text)[0].bunsetsu[0]
    assert (first.head.text, first.label) == (head, label)


@pytest.mark.parametrize(
    ("text", "pos"), [("あの山は高い。", "連体詞"), ("あの、すみません。", "感動詞")]
)
def test_context_chooses_among_a_words_entries(text, pos):
    assert jpsk.Tagger().tag(text)[0].pos.startswith(pos)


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
