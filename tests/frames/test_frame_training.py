from dataclasses import replace
from itertools import product

import pytest

import jpsk
from jpsk.errors import InputError, ModelError
from jpsk.formats.corpus import read_corpus
from jpsk.frames.evaluation import evaluate_frames, score_facts
from jpsk.frames.gold import Fact, facts_in, parsed
from jpsk.frames.training import train_frames
from jpsk.pipeline import Pipeline

# The cases are the wrong way round, so only a model of this corpus gets them.
SENTENCE = """# S-ID:{id}
* 2D
+ 2D
{a} {a} {a} 名詞 6 普通名詞 1 * 0 * 0
が が が 助詞 9 格助詞 1 * 0 * 0
* 2D
+ 2D <rel type="ガ" target="{a}" sid="{id}" id="0"/>
{b} {b} {b} 名詞 6 普通名詞 1 * 0 * 0
を を を 助詞 9 格助詞 1 * 0 * 0
* -1D
+ -1D <rel type="ヲ" target="{a}" sid="{id}" id="0"/>\
<rel type="ガ" target="{b}" sid="{id}" id="1"/>\
<rel type="ニ" target="海" sid="other" id="0"/><rel type="修飾" target="{b}" sid="{id}" id="1"/>
見る 見る 見る 動詞 2 * 0 母音動詞 1 基本形 2
EOS
"""
NOUNS = "猫", "犬", "先生", "学生", "手紙", "写真", "時計", "野菜"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("frames") / "tiny.knp"
    pairs = enumerate(product(NOUNS, repeat=2))
    path.write_text("".join(SENTENCE.format(id=n, a=a, b=b) for n, (a, b) in pairs), "utf-8")
    return read_corpus(path).sentences


@pytest.fixture(scope="module")
def model(corpus):
    return train_frames(corpus)


def test_only_cases_inside_the_sentence_are_facts(corpus):
    assert facts_in(corpus[0]) == ({Fact(2, "ヲ", 0), Fact(2, "ガ", 1)}, {Fact(1, "ガ", 0)})


def test_the_metric_on_a_worked_example(corpus):
    # One is right, one has the wrong case, one is not linked, and one is a noun's own.
    found = [Fact(2, "ヲ", 0), Fact(2, "ニ", 1), Fact(0, "ニ", 1), Fact(1, "ガ", 0)]
    gold = corpus[1:2]
    scores = score_facts(gold, parsed(Pipeline("parser"), gold), lambda _: [found])
    assert (scores["linked_f1"].value, scores["sentence_f1"].value) == (50, 40)


def test_a_model_learns_its_corpus_and_replaces_the_bundled_one(corpus, model, tmp_path):
    model.save(tmp_path / "frames.npz")
    assert evaluate_frames(corpus, tmp_path / "frames.npz")["linked_f1"].value == 100
    (frame,) = jpsk.Parser(model=tmp_path / "frames.npz").parse("鳥が空を見る")[0].frames
    assert [(each.case, each.text) for each in frame.arguments] == [("ヲ", "鳥"), ("ガ", "空")]


def test_one_sentence_and_a_little_raw_text_are_enough(corpus, tmp_path):
    trained = train_frames(corpus[1:2], unlabelled=["猫が魚を食べる。"] * 5 + [""])
    trained.save(tmp_path / "frames.npz")
    assert jpsk.Parser(model=tmp_path / "frames.npz").parse("猫が走る")[0].frames
    assert trained.provenance["unlabelled"] == 6


def test_a_corpus_needs_relations(corpus):
    with pytest.raises(InputError, match="marks no arguments"):
        train_frames([each._replace(phrases=()) for each in corpus])


def test_a_model_must_have_an_output_for_each_case(model, tmp_path):
    replace(model, cases=model.cases[:-1]).save(tmp_path / "frames.npz")
    with pytest.raises(ModelError):
        jpsk.Parser(model=tmp_path / "frames.npz")
