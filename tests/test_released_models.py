"""Models saved by released versions, which every later version must open whole.

They were trained on tiny_corpus, and on two sets for the kernel's kinds. Never rebuild them: add
a folder for each new format version.
"""

import pickle
from pathlib import Path

import pytest

import jpsk
from jpsk.kernel import PSKB, PSKE, KernelLogisticRegression, KernelSVM, SupportVectors

FOLDERS = sorted(Path(__file__).with_name("released").iterdir())
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
SENTENCE = "ヌゴポスが猫の写真を見た。"


def test_a_segmenter(folder):
    segmenter = jpsk.Segmenter(folder / "segmenter.npz")
    assert segmenter.wakati(SENTENCE) == "ヌゴポス が 猫 の 写真 を 見 た 。"
    assert segmenter.model.provenance["sentences"] > 100 and segmenter.heaviest(1)


def test_a_tagger(folder):
    assert jpsk.Tagger(folder / "tagger.npz").tag(SENTENCE)[0].pos == "名詞-固有名詞-一般"


def test_a_parser(folder):
    parser = jpsk.Parser(folder / "parser.npz")
    links = [(b.text, b.head.index) for b in parser.parse(SENTENCE)[0].bunsetsu[:-1]]
    assert links == [("ヌゴポスが", 3), ("猫の", 2), ("写真を", 3)]
    assert parser.heaviest(1)


def test_the_kernels_own_models(folder):
    sets = [{1, 2}, {1, 3}]
    for classifier in (
        PSKB(SupportVectors.load(folder / "svm.npz")),
        PSKE.load(folder / "pske.npz"),
    ):
        assert classifier.decision_function(sets) == pytest.approx([1, -1], abs=0.01)
    for kind in (KernelSVM, KernelLogisticRegression):
        assert kind.load(folder / f"{kind.__name__}.npz").predict(sets).tolist() == ["a", "b"]


def test_pickled_models(folder):
    saved = pickle.loads((folder / "objects.pickle").read_bytes())
    sets, rows = [{1, 2}, {1, 3}], [[1.0, 0.0], [0.0, 1.0]]
    for name, X in {"sets": sets, "pski": sets, "vectors": rows, "precomputed": rows}.items():
        assert saved[name].predict(X).tolist() == ["a", "b"]
    assert saved["baseline"].predict(sets).tolist() == [1, -1]
    kernel, graph = saved["walks"]
    assert kernel(graph, graph) > 0
    assert saved["tokenizer"]("猫の森へ行く") == ["猫の森"]
    assert saved["segmenter"].segment("猫の森だ") == ["猫の森", "だ"]
    assert saved["parser"].parse("猫の森だ")[0].tokens[0].reading == "ネコノモリ"
    assert (saved["sentence"].start, saved["sentence"].root.text) == (3, "走る。")
