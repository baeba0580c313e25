"""Models saved by released versions, which every later version must open whole.

They were trained on tiny_corpus and a few sentences like it, and on two or three examples for the
kernel's kinds. Format 2's have the expanded learner's weights, in small tables, and conventions of
their own, so that no bundled model gives their answers. Never rebuild them: add a folder for each
new format version.
"""

import pickle
from pathlib import Path

import pytest

import jpsk
from jpsk.entities.api import EntityFinder
from jpsk.frames.api import FrameFinder
from jpsk.joiner.api import Joiner
from jpsk.kernel import PSKB, PSKE, Graph, KernelLogisticRegression, KernelSVM, SupportVectors
from jpsk.training import adapt
from jpsk.ud.api import WordParser

FOLDERS = sorted(Path(__file__).with_name("released").iterdir())
SENTENCE = "ヌゴポスが猫の写真を見た。"


def in_folders(folders):
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


every_format, since_format_2 = in_folders(FOLDERS), in_folders(FOLDERS[1:])


@every_format
def test_a_segmenter(folder):
    segmenter = jpsk.Segmenter(folder / "segmenter.npz")
    assert segmenter.wakati(SENTENCE) == "ヌゴポス が 猫 の 写真 を 見 た 。"
    assert segmenter.model.provenance["sentences"] > 100 and segmenter.heaviest(1)


@every_format
def test_a_tagger(folder):
    assert jpsk.Tagger(folder / "tagger.npz").tag(SENTENCE)[0].pos == "名詞-固有名詞-一般"


@every_format
def test_a_parser(folder):
    parser = jpsk.Parser(folder / "parser.npz")
    links = [(b.text, b.head.index) for b in parser.parse(SENTENCE)[0].bunsetsu[:-1]]
    assert links == [("ヌゴポスが", 3), ("猫の", 2), ("写真を", 3)]
    assert parser.heaviest(1)


@since_format_2
def test_a_taggers_readings(folder):
    tokens = jpsk.Tagger(folder / "tagger.npz").tag(
        "ヌゴポスが市場を見た。ヌゴポスの市場で食べた。"
    )
    assert [token.reading for token in tokens if token.text == "市場"] == ["シジョウ", "イチバ"]


@since_format_2
@pytest.mark.parametrize("name", ["parser.npz", "parser-svm.npz"])
def test_a_parsers_labels(folder, name):
    (sentence,) = jpsk.Parser(folder / name).parse(SENTENCE)
    assert [(b.head.index, b.label) for b in sentence.bunsetsu[:2]] == [(3, "D"), (2, "P")]


@since_format_2
def test_a_joiner(folder):
    path, text = folder / "joiner.npz", "野菜パンと犬先生を見た"
    words = jpsk.Tagger(path).tag(text, unit="long")
    assert [word.text for word in words[:4]] == ["野菜", "パン", "と", "犬先生"]
    assert words[3].pos == "名詞-固有名詞-一般"
    assert Joiner(path).explain(text, 2)[0].score > 0 and Joiner(path).heaviest(1)


@since_format_2
def test_a_model_of_entities(folder):
    path = folder / "entities.npz"
    (sentence,) = jpsk.Parser(path).parse(SENTENCE)
    assert [(each.text, each.label) for each in sentence.entities] == [("ヌゴポス", "MONSTER")]
    assert EntityFinder(path).explain(SENTENCE, 0)[0].score > 0 and EntityFinder(path).heaviest(1)


@since_format_2
def test_a_model_of_frames(folder):
    path = folder / "frames.npz"
    (frame,) = jpsk.Parser(path).parse(SENTENCE)[0].frames
    assert [(a.case, a.text) for a in frame.arguments] == [("デ", "ヌゴポス"), ("ヲ", "写真")]
    assert FrameFinder(path).explain(SENTENCE, 0)[0].score > 0 and FrameFinder(path).heaviest(1)


@since_format_2
def test_a_model_of_word_trees(folder):
    path = folder / "ud.npz"
    links = jpsk.Parser(path).parse(SENTENCE)[0].word_links
    assert [link.head for link in links] == [6, 0, 4, 2, 6, 4, -1, 6, 6]
    assert [link.relation for link in links[:5:2]] == ["nsubj", "nmod", "obl"]
    assert WordParser(path).explain(SENTENCE, 7)[-1].score > 0 and WordParser(path).heaviest(1)


@since_format_2
def test_an_adapted_model_keeps_its_corrections_and_takes_more(folder, tmp_path):
    (tmp_path / "more.tsv").write_text("ヌゲピスが パンを 調べた。\t1D 2D -1D\n", "utf-8")
    again = adapt(tmp_path / "more.tsv", folder / "adapted.npz")
    assert again.report.total.held and not again.report.problems and again.report.earlier == (7, 7)
    for parser in jpsk.Parser(folder / "adapted.npz"), jpsk.Parser(again):
        word = parser.parse("月見坂堂で買った")[0].tokens[0]
        assert (word.pos, word.reading) == ("名詞-固有名詞-地名-一般", "ツキミザカドウ")
        assert parser.parse("ヌガポスが犬の手紙を見た。")[0].bunsetsu[1].head.text == "見た。"
        assert [e.text for e in parser.parse("ヌギパスがパンを食べた。")[0].entities] == ["パン"]


@since_format_2
def test_estimators_of_vectors_and_graphs(folder):
    assert KernelSVM.load(folder / "vectors.npz").predict([[2, 0], [0, 2]]).tolist() == ["a", "b"]
    graphs = KernelSVM.load(folder / "graphs.npz")
    assert graphs.predict([Graph(atoms, [(0, 1)]) for atoms in ("CN", "CO")]).tolist() == ["N", "O"]
    assert graphs.get_params()["kernel__decay"] == 0.3


@every_format
def test_the_kernels_own_models(folder):
    sets = [{1, 2}, {1, 3}]
    for classifier in (
        PSKB(SupportVectors.load(folder / "svm.npz")),
        PSKE.load(folder / "pske.npz"),
    ):
        assert classifier.decision_function(sets) == pytest.approx([1, -1], abs=0.01)
    for kind in (KernelSVM, KernelLogisticRegression):
        assert kind.load(folder / f"{kind.__name__}.npz").predict(sets).tolist() == ["a", "b"]


@in_folders([folder for folder in FOLDERS if (folder / "objects.pickle").exists()])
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
