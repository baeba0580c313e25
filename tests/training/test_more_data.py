"""Training on model-labelled data, and the data that training makes for itself."""

import random

import pytest
import tiny_corpus

import jpsk
from jpsk.grammar.inflection import slurred
from jpsk.parser.variants import variants_of
from jpsk.pipeline import Pipeline, tokens_for
from jpsk.segmenter.teaching import teach
from jpsk.tagger.homographs import filler_examples, homograph_examples
from jpsk.training import evaluate, read_corpus, train_parser, train_segmenter, train_tagger
from jpsk.training.answers import with_trees
from jpsk.training.respelling import respelt
from jpsk.trees.annotation import Annotation, Chunk, Word
from jpsk.trees.tags import Tag


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(name, content):
        path = tmp_path_factory.mktemp("corpus") / name
        path.write_text(content, "utf-8")
        return read_corpus(path).sentences

    return read


@pytest.fixture(scope="module")
def gold(read):
    return read("trees.knp", tiny_corpus.knp())


def test_a_segmenter_learns_words_that_only_the_raw_text_has(gold, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("\n".join(tiny_corpus.NOUNS), "utf-8")
    model = train_segmenter(gold, word_list=words, unlabelled=["図書館で新聞を読んだ。"] * 200)
    model.save(tmp_path / "model.npz")
    segmenter = jpsk.Segmenter(tmp_path / "model.npz")
    assert segmenter.wakati("図書館で新聞を読んだ。") == "図書 館 で 新聞 を 読ん だ 。"
    assert (
        segmenter.wakati("としょかんでしんぶんをよんだ。")
        == "としょ かん で しんぶん を よん だ 。"
    )
    assert evaluate(segmenter, gold)["word_f1"].value == 100
    assert model.provenance["learner"] == "expanded" and len(segmenter.heaviest(5)) == 5


@pytest.mark.parametrize("method", ["ovo", "ovr"])
def test_a_parser_learns_links_and_labels_from_a_teacher(gold, read, method, tmp_path):
    taught = read("taught.tsv", "猫と 犬を 見た。\t1P 2D -1D\t0.9 1 1\n" * 50)
    train_parser(gold, model_labelled=taught, label_method=method).save(tmp_path / "model.npz")
    parser = jpsk.Parser(tmp_path / "model.npz")
    first = parser.parse("猫と犬を見た。")[0].bunsetsu[0]
    assert (first.head.text, first.label) == ("犬を", "P")
    assert evaluate(parser, gold)["dependency_f1"].value > 99


def test_a_corpus_of_one_label_needs_no_other(gold):
    parser = jpsk.Parser(train_parser(gold, learner="expanded"))
    assert {b.label for b in parser.parse("猫と犬を見た。")[0].bunsetsu} == {"D"}


@pytest.mark.parametrize("train", [train_segmenter, train_parser])
def test_the_svms_settings_are_refused_for_the_other_learner(gold, train):
    with pytest.raises(jpsk.InputError, match="C is a setting of the svm learner"):
        train(gold, learner="expanded", C=1)


def test_a_tagger_learns_where_to_overrule_the_dictionarys_costs(gold, tmp_path):
    def examples(text, pos):
        return [Annotation(text, (Word(0, 2, Tag(pos)),))] * 20

    taught = examples("あの山は高い。", "連体詞") + examples(
        "あの、すみません。", "感動詞-フィラー"
    )
    train_tagger(gold + taught, C=1).save(tmp_path / "model.npz")
    tagger = jpsk.Tagger(tmp_path / "model.npz")
    assert jpsk.Tagger(train_tagger(gold, C=1)).tag("あの川は広い。")[0].pos == "感動詞-フィラー"
    assert tagger.tag("あの川は広い。")[0].pos == "連体詞"
    assert tagger.tag("あの、質問です。")[0].pos == "感動詞-フィラー"


def test_polite_verbs_become_examples_of_their_homographs():
    lines = ["海へ行きました。", "式を行いましたよ", "本を読みました。", "雨だ。"]
    examples = homograph_examples(lines, Pipeline("tagger"))
    found = [(each.text, each.words[0].base) for each in examples]
    assert found == [("海へ行った。", "行く"), ("式を行ったよ", "行う")]


def test_variants_keep_their_trees(read):
    trees = read("trees.tsv", "妹は、 絵本を 読んだ。\t2D 2D -1D\n" * 300)
    variants = list(variants_of(trees, tokens_for(trees, "jpsk"), seed=0))
    assert {variant.chunks for variant in variants} == {trees[0].chunks}
    assert {" ".join(variant.surfaces()) for variant in variants} > {
        "いもうとは、 えほんを よんだ。",
        "妹は、 絵本 読んだ。",
        "妹は 絵本を 読んだ",
    }


def test_taught_text_marks_where_words_begin():
    ((text, starts),) = teach(["New  Yorkへ行く", ""] + ["ロングシャツが安い"] * 200, seed=0).parts
    marked = "".join(
        "|" * int(start) + character for start, character in zip(starts, text, strict=True)
    )
    assert set(marked.split("\n")) > {"New|  York|へ|行く", "ロング|シャツ|が|やすい"}


def test_only_words_with_kanji_are_respelt():
    found = respelt(["猫", "パン", "食べ", "謎"], ["ネコ", "パン", "タベ", ""], 1, random.Random(0))
    assert found == ["ねこ", "パン", "たべ", "謎"]


def test_slurred_adjectives():
    found = list(map(slurred, ["うまい", "さむい", "すごい", "はやい", "おいしい"]))
    assert found == ["うめー", "さみー", "すげー", "はえー", "おいしい"]


def test_a_filler_is_told_by_its_commas():
    examples = filler_examples(["あの、駅は", "あの駅は", "あのね", "まあの、"])
    assert [example.words[0].tag.pos for example in examples] == ["感動詞-フィラー", "連体詞"]


def test_data_and_methods_that_a_learner_would_ignore_are_refused(gold, read):
    with pytest.raises(jpsk.InputError, match="cannot weigh"):
        train_parser(gold, model_labelled=gold, learner="svm")
    with pytest.raises(jpsk.InputError, match="need the svm"):
        train_parser(gold, learner="expanded", label_method="softmax")
    with pytest.raises(jpsk.InputError, match="hints has no parts of speech"):
        train_tagger(gold, hints=read("words.txt", tiny_corpus.spaced()))


def test_raw_text_is_kept_beside_a_corpus_when_it_is_wanted(tmp_path):
    (tmp_path / "raw.txt").write_text(
        "今日は朝から雨が降っていたので、家で本を読んだ。\n" * 5, "utf-8"
    )
    (tmp_path / "trees.knp").write_text(tiny_corpus.knp(2), "utf-8")
    assert len(read_corpus(tmp_path).sentences) == 2
    assert len(read_corpus(tmp_path, keep_raw=True).sentences) == 7


def test_a_teachers_probabilities_outlive_a_word_of_white_space():
    words, chunks = (Word(0, 2), Word(2, 3), Word(3, 5)), (Chunk(0, 1, "P", 0.6), Chunk(2))
    (tree,) = with_trees([Annotation("猫と　犬だ", words, chunks)])
    assert tree.chunks == (Chunk(0, 1, "P", 0.6), Chunk(1))
