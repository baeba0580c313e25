from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import jpsk
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.lexicon.word_rows import ListedWord
from jpsk.segmenter.examples import gaps_of
from jpsk.training import read_corpus, train_segmenter


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("猫が走る。", "猫 が 走る 。"),
        ("\ufeff 猫が\u3000\t走る \n", "猫 が 走る\n"),
        ("猫が\r\n\r\n走る\r犬", "猫 が\n\n走る\n犬"),
    ],
)
def test_wakati_answers_line_for_line(text, expected):
    assert jpsk.Segmenter().wakati(text) == expected


def test_wakati_keeps_the_lines_of_a_long_text():
    assert jpsk.Segmenter().wakati("猫が走る。\r\n\n" * 20_000) == "猫 が 走る 。\n\n" * 20_000


def test_an_explanation_adds_up_to_the_score_that_decides():
    segmenter, text = jpsk.Segmenter(), "新しい図書館で本を借りた"
    starts = {start for start, _ in segmenter.spans(text)}
    for offset in range(1, len(text)):
        _, score, reasons = segmenter.explain(text, offset)
        assert sum(reason.weight for reason in reasons) == pytest.approx(score, abs=1e-3)
        assert (score > 0) == (offset in starts)


@pytest.mark.parametrize(("offset", "cause"), [(0, "from 1 to 2"), (3, "from 1"), (2, "a rule")])
def test_only_the_models_decisions_are_explained(offset, cause):
    with pytest.raises(jpsk.InputError, match=cause):
        jpsk.Segmenter().explain("猫だ。", offset)


def test_boundary_probabilities_follow_the_model_the_rules_and_the_user():
    plain = jpsk.Segmenter().boundary_probabilities("学校へ。")
    assert [round(p) for p in plain] == [0, 1, 1]
    assert plain[2] == 1
    assert jpsk.Segmenter(user_words=["学校へ"]).boundary_probabilities("学校へ。")[1] == 0


@pytest.mark.parametrize(
    "model", [None, Path(__file__).parents[1] / "released/format-1/segmenter.npz"]
)
def test_boundary_probabilities_are_those_of_each_gaps_own_row(model):
    segmenter = jpsk.Segmenter(model)
    text = " 「新しい図書館」で  本を借りた👨‍👩‍👧。\nhttps://example.com/ か\u3099いい！また" * 200
    expected = np.zeros(len(text) + 1)
    expected[np.array(segmenter.spans(text))] = 1
    rows, offsets = gaps_of(segmenter.model.featurizer(), text)
    slope, intercept = segmenter.model.calibration
    expected[offsets] = sigmoid(slope * segmenter.model.gaps.exact_scores(rows)[:, 0] + intercept)
    assert segmenter.boundary_probabilities(text) == pytest.approx(expected[1:-1].tolist())


@pytest.mark.parametrize(
    "before",
    ["終わり。", "終わり！", "終わり？！", "「終わり。」", "終わり．", "終わり。……", '"終わり。"']
    + [f"終わり{mark}" for mark in "♪☆❤😊🌡‼"],
)
def test_a_sentence_is_scored_alike_after_any_other(before):
    segmenter = jpsk.Segmenter()
    for text in ("陰士は来ない。", "はたして本当か。", "Aさんだ。", "1つ目だ。", "・まず寝る。"):
        after = segmenter.boundary_probabilities(before + text)[len(before) - 1 :]
        assert after == [1, *segmenter.boundary_probabilities(text)]
        assert segmenter.segment(before + text) == jpsk.segment(before) + jpsk.segment(text)


def test_cutting_a_block_at_once_equals_scoring_each_gap(raw_lines):
    text, segmenter = "\n".join(raw_lines), jpsk.Segmenter(jpsk.Segmenter().model.exact())
    rows, offsets = gaps_of(segmenter.model.featurizer(), text)
    is_cut = np.isin(offsets, np.array(segmenter.spans(text))[:, 0])
    assert (is_cut == (segmenter.model.gaps.exact_scores(rows)[:, 0] > 0)).all()


@pytest.mark.parametrize("repeats", [1, 40])
def test_gaps_that_the_screen_leaves_get_the_tables_own_answer(repeats):
    model, text = jpsk.Segmenter().model, "すもももももももものうち、ここではきものをぬぐ。"
    for length in (6, len(text)):  # a few are scored one by one, and more together
        never_sure = replace(model, gaps=replace(model.gaps, threshold=1e6))
        found, exact = (
            jpsk.Segmenter(each).wakati(text[:length] * repeats)
            for each in (never_sure, model.exact())
        )
        assert found == exact


def test_the_bundled_screens_seldom_change_a_decision(raw_lines):
    def starts(*models):
        batches = list(jpsk.Parser(models).pipeline.batches(raw_lines))
        words = [(n, batch.tokens["start"]) for n, batch in enumerate(batches)]
        chunks = [(n, found[batches[n].bunsetsu["first_token"]]) for n, found in words]
        return [{(n, at) for n, found in each for at in found.tolist()} for each in (words, chunks)]

    words, chunks = starts()
    assert 0 < len(words ^ starts(jpsk.Segmenter().model.exact())[0]) < 0.001 * len(words)
    assert 0 < len(chunks ^ starts(jpsk.Parser().model.exact())[1]) < 0.002 * len(chunks)


def test_an_svms_screen_seldom_changes_a_decision(shared, raw_lines):
    train, dev = (read_corpus(shared / "corpora" / f"gsd/{s}.conllu.gz") for s in ("train", "dev"))
    words = [ListedWord(word) for sentence in train.sentences for word in sentence.surfaces()]
    model = train_segmenter(train.sentences[:1500], dev=dev, word_list=list(set(words)))
    assert model.gaps.threshold < 2
    text, screened = "\n".join(raw_lines), jpsk.Segmenter(model)
    exact = jpsk.Segmenter(model.exact())
    cuts = [np.array(segmenter.spans(text))[:, 0] for segmenter in (screened, exact)]
    assert len(np.setxor1d(*cuts)) <= 0.002 * len(text)


@pytest.mark.parametrize("sign", "<>#$%&*@^_`|\\'→★※¥")
def test_a_sign_is_cut_from_the_kana_or_kanji_beside_it(sign):
    words = "お腹", "円", "が", "私", "ケーキ"
    lines = [f"{before}{sign}{after}が痛い" for before in words for after in (*words, "b", "1")]
    for found in jpsk.Segmenter().segment_many(lines):
        assert all(word.strip("b1") == sign for word in found if sign in word)


def test_a_listed_word_keeps_its_sign():
    assert "ほし☆のこ" in jpsk.Segmenter(user_words=["ほし☆のこ"]).segment("ほし☆のこを見た")


@pytest.mark.parametrize("run", ["iPhone", "ＹｏｕＴｕｂｅ", "University", "MAX", "JV", "20240401"])
def test_a_run_of_letters_or_digits_is_one_word(run):
    assert jpsk.segment(f"{run}の話") == [run, "の", "話"]
    assert not any(jpsk.Segmenter().boundary_probabilities(run))
