from contextlib import suppress

import pytest

from jpsk.errors import InputError, ModelError
from jpsk.formats import loads, write
from jpsk.kernel.storage import save_model
from jpsk.pipeline import Pipeline
from jpsk.trees.packing import unpack_all
from jpsk.ud.api import WordParser
from jpsk.ud.evaluation import evaluate_ud, score_trees
from jpsk.ud.gold import as_spoken, links_to_learn
from jpsk.ud.training import train_ud

TEXTS = [
    f"{who}が{what}を{verb}。"
    for who in ("猫", "先生", "東京大学")
    for what in ("本", "赤い魚")
    for verb in ("見た", "研究している")
]


def treebank(batch, *replacement):
    return [
        each.annotation() for each in loads(write(batch, "conllu").replace(*replacement), "conllu")
    ]


@pytest.fixture(scope="module")
def corpus(parsed):
    """With a convention of its own."""
    return treebank(parsed(*TEXTS), "\tobj\t", "\tobl\t")


@pytest.fixture(scope="module")
def model(corpus):
    return train_ud(corpus * 8)


def test_a_tiny_corpus_teaches_its_own_convention(corpus, model, tmp_path):
    model.save(tmp_path / "ud.npz")
    assert evaluate_ud(corpus, tmp_path / "ud.npz")["las"].value == 100
    assert evaluate_ud(corpus)["las"].value < 90


def test_one_sentence_makes_a_model_that_parses_any_text(corpus, tmp_path):
    train_ud(corpus[:1]).save(tmp_path / "ud.npz")
    (batch,) = Pipeline("parser", tmp_path / "ud.npz").batches(["ええ、とても静かですね😊"])
    assert (batch.word_trees.heads == -1).sum() == 1


def test_a_corpus_without_word_trees_is_refused(parsed):
    for call in train_ud, evaluate_ud:
        with pytest.raises(InputError, match="has no word-level trees"):
            call(unpack_all(parsed(*TEXTS)))


def test_a_model_with_a_role_out_of_range_is_refused(model, tmp_path):
    parts = {"roles": model.roles.contents(), "links": model.links.contents()}
    save_model(tmp_path / "ud.npz", "ud", {**parts, "roles_of_tags": {"副詞": 1 << 60}})
    with pytest.raises(ModelError, match="the roles"):
        Pipeline("parser", tmp_path / "ud.npz")


def test_a_link_counts_only_with_both_spans_and_without_its_subtype(parsed):
    batch = parsed("象は鼻が長い")
    gold = treebank(batch, "", "")
    assert score_trees(gold, treebank(batch, ":outer", ""))["las"].value == 100
    scores = score_trees(gold, treebank(batch, "\tcase\t", "\tmark\t"))
    assert (scores["uas"].value, scores["las"].value) == (100, 60)


def test_speech_drops_particles_and_keeps_the_tree(parsed):
    (sentence,) = unpack_all(parsed("猫が魚を食べた。"), ["ud"])
    spoken = as_spoken(sentence, kept="が")
    assert spoken.text == "猫が魚食べた"
    assert [link[:2] for link in links_to_learn(spoken)] == [
        *[(3, "nsubj"), (0, "case"), (3, "obj"), (-1, "root"), (3, "aux")]
    ]


def test_plain_rows_give_the_compiled_decisions_and_their_subsets_add_up():
    parser, decisions = WordParser(), []
    text = "でも東京大学の教授と学生は、新型病原体に対して3年研究した（長かった）と言う。"
    for offset in range(len(text)):
        with suppress(InputError):  # some words leave no choice
            decisions += parser.explain(text, offset)
    for question, score, reasons in decisions:
        assert sum(reason.weight for reason in reasons) == pytest.approx(score, abs=0.01)
        assert score > 0 or " not " not in question
    assert len({each.question for each in decisions}) > 15
    assert parser.explain("猫が走る", 0)[-1].question.startswith("猫 → 走る is nsubj, not ")
    assert len(parser.heaviest(5)) == 5 and "#" not in str(parser.heaviest(5))


@pytest.mark.parametrize(("text", "offset"), [("猫だ", 2), ("", 0), ("猫 だ", 1), ("赤い", 0)])
def test_nothing_to_explain(text, offset):
    with pytest.raises(InputError, match=f"offset {offset}"):
        WordParser().explain(text, offset)
